package golang

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"

	"example.com/framestep/internal/host/child"
	"example.com/framestep/internal/verdict"
)

var (
	errNoGo = verdict.Inconclusivef("Go is not installed: there is no go on the PATH. Get it from https://go.dev/dl")
	// machineFault finds what the go command prints when it is not the source that is wrong.
	machineFault = regexp.MustCompile(`no space left on device|signal: killed|dial tcp|i/o timeout|GOPROXY=off|reading https?:\S+ (403|429|5\d\d)|toolchain not available|GOTOOLCHAIN=local` +
		`|build cache is required|failed to initialize build cache|module cache not found|could not create module cache|creating work dir|(mkdir|open) .*: (read-only file system|permission denied)`)
	// sourceFault finds a compiler's message, which may quote any of those words from the source.
	sourceFault = regexp.MustCompile(`(?m)^# .*\n.*\.go:\d+`)
)

// Probe gives the version and path of the go command.
func Probe(ctx context.Context) (string, error) {
	command := exec.CommandContext(ctx, "go", "env", "GOVERSION")
	version, err := command.Output()
	if errors.Is(err, exec.ErrNotFound) {
		return "", errNoGo
	}
	return strings.TrimSpace(string(version)) + " at " + command.Path, err
}

// goCommand runs the go command for the main package in folder.
type goCommand struct {
	life    context.Context
	folder  string
	offline bool
	path    string // if it is not the one on the PATH
	env     []string
}

// compile brings the program at path up to date.
func (g goCommand) compile(path string) error {
	return g.build(path, "-tags", tag, "-mod", moduleMode(g.folder))
}

// build puts its work files beside path.
func (g goCommand) build(path string, flags ...string) error {
	g.env = append(slices.Clip(g.env), "GOTMPDIR="+filepath.Dir(path))
	_, err := g.run(slices.Concat([]string{"build"}, flags, []string{"-buildvcs=false", "-ldflags=-w", "-o", path, "."})...)
	return err
}

func (g goCommand) run(arguments ...string) ([]byte, error) {
	command := exec.CommandContext(g.life, cmp.Or(g.path, "go"), arguments...)
	command.Dir = g.folder
	command.Env = slices.Concat(command.Environ(), []string{"GOOS=" + runtime.GOOS, "GOARCH=" + runtime.GOARCH}, g.env)
	if g.offline {
		command.Env = append(command.Env, "GOPROXY=off")
	}
	child.Isolate(command)
	printed, err := child.CombinedOutput(command)
	message := strings.TrimSpace(string(printed))
	switch {
	case err == nil:
		return printed, nil
	case errors.Is(err, exec.ErrNotFound):
		return nil, errNoGo
	case command.ProcessState == nil, child.WasKilled(command.ProcessState), machineFault.Match(printed) && !sourceFault.Match(printed):
		if g.offline && strings.Contains(message, "GOPROXY=off") {
			message += "\nRun once without --offline, to download the modules"
		}
		return nil, verdict.Inconclusivef("go %s could not do its work (%w):\n%s", arguments[0], err, message)
	}
	return nil, fmt.Errorf("the game does not build:\n%s", message)
}

// moduleMode gives what go build would choose by itself, so that -mod=mod in GOFLAGS cannot make it edit go.mod.
func moduleMode(folder string) string {
	for !exists(folder, "go.mod") && folder != filepath.Dir(folder) {
		folder = filepath.Dir(folder)
	}
	if exists(folder, "vendor", "modules.txt") {
		return "vendor"
	}
	return "readonly"
}

func exists(path ...string) bool {
	_, err := os.Stat(filepath.Join(path...))
	return err == nil
}
