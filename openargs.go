package framestep

import (
	"path/filepath"
	"strings"

	"example.com/framestep/internal/host/mailbox"
	"example.com/framestep/internal/value"
)

// OpenArgs writes the arguments with which a play file in the folder dir opens the same game as
// Open does with target and options. They name the seed, so that --seed does not change the run.
// It serves framestep's own commands, and may change.
func OpenArgs(target string, options Options, dir string) (string, error) {
	target, err := ResolveTarget(target, options.Dir)
	if err != nil {
		return "", err
	}
	dir = absolute(dir, "")
	fromDir := func(path string) string {
		if path == "" {
			return ""
		}
		return relative(absolute(path, options.Dir), dir)
	}
	routes := map[string]string{}
	for prefix, path := range options.Routes {
		routes[prefix] = fromDir(path)
	}
	if options.Routes != nil {
		options.Routes = routes
	}
	options.Seed, options.Root, options.Cwd = new(options.seed()), fromDir(options.Root), fromDir(options.Cwd)
	folder, isLive := strings.CutPrefix(target, mailbox.Scheme)
	if isLive && options.Launch != nil && options.Cwd == "" {
		options.Cwd = relative(absolute(options.LaunchDir, options.Dir), dir)
	}
	if options.Build = fromDir(options.Build); options.Offline {
		options.Network = Network{"none"}
	}
	if isLive {
		target = mailbox.Scheme + relative(folder, dir)
	} else if filepath.IsAbs(target) {
		target = relative(target, dir)
	}
	plain, err := value.From(options)
	return value.Literal(target) + ", " + value.Literal(plain), err
}

// relative writes an absolute path as a play file in dir would.
func relative(path, dir string) string {
	way, err := filepath.Rel(dir, path)
	if err != nil {
		return path // it is on another drive
	}
	if way = filepath.ToSlash(way); way == "." || way == ".." || strings.HasPrefix(way, "../") {
		return way
	}
	return "./" + way
}
