package bundle

import (
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"example.com/framestep/internal/host/web/site/folder"
	"example.com/framestep/internal/host/web/site/rewrite"
	"example.com/framestep/internal/system/textfile"
)

var (
	viteMeta     = regexp.MustCompile(`(import\.meta)\.(?:env|glob)\b`)
	staticImport = regexp.MustCompile(`import(?:\s*[{*"']|\s+[\w$]+\s*(?:,|from\b)|\.meta\.(?:env|glob))`)
	absoluteURL  = regexp.MustCompile(`(?i)^([a-z][a-z0-9+.-]*:|//)`)
	pathLike     = regexp.MustCompile(`^(\.\.?(/|$)|/)`)
)

// MayNeed is a quick test that rules out most scripts that are no modules.
func MayNeed(source []byte) bool { return staticImport.Match(textfile.Decode(source)) }

// scanner follows imports as a browser would, to learn whether a browser could.
type scanner struct {
	*builder

	mutex   sync.Mutex
	needed  bool
	modules []string
	above   []error
}

// scan gives the names of the modules that it reached, and whether they need bundling. A syntax error or a
// missing file is left for the browser to report.
func (b *builder) scan() (modules []string, needed bool, err error) {
	if slices.ContainsFunc(b.Scripts, func(script Script) bool { return NeedsCompiling(script.Name) }) {
		return nil, true, nil
	}
	s := &scanner{builder: b}
	api.Build(b.options(api.Plugin{Name: "scan", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "."}, s.resolve)
		build.OnLoad(api.OnLoadOptions{Filter: "."}, s.load)
	}}))
	if len(s.above) > 0 && !s.needed {
		return nil, false, slices.MinFunc(s.above, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
	}
	return s.modules, s.needed, nil
}

func (s *scanner) resolve(args api.OnResolveArgs) (api.OnResolveResult, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	skip := api.OnResolveResult{External: true}
	isStatic := args.Kind == api.ResolveJSImportStatement
	switch {
	case s.needed || !isStatic && args.Kind != api.ResolveJSDynamicImport || s.isBrowsers(args):
		return skip, nil
	case !pathLike.MatchString(args.Path):
		// A script that also runs on Node may hold a dynamic import that a browser never reaches.
		s.needed = isStatic || isInstalled(args.Path, args.ResolveDir)
		return skip, nil
	}

	specifier, query := splitQuery(args.Path)
	if decoded, err := url.PathUnescape(specifier); err == nil {
		specifier = decoded
	}
	path := s.join(args.ResolveDir, specifier)
	name, inside := s.Files.Name(path)
	if !inside {
		if _, err := os.Stat(path); err == nil {
			s.above = append(s.above, s.Files.AboveRoot(path))
		}
		return skip, nil
	}
	found, err := s.Files.Find(name)
	if err != nil {
		s.stamps.add(filepath.Dir(path))
		_, completed := s.complete(name)
		s.needed = completed && (errors.Is(err, folder.ErrMissing) || errors.Is(err, folder.ErrFolder))
		return skip, nil
	}
	if codeLoaders[extension(found)] != api.LoaderJS || queryKind(query) != "" {
		s.needed = true
		return skip, nil
	}
	// Its imports are relative to the URL that it was asked for by, which a link does not change.
	return api.OnResolveResult{Path: filepath.Join(s.Files.Path(), found), PluginData: filepath.Dir(path)}, nil
}

func (s *scanner) load(args api.OnLoadArgs) (api.OnLoadResult, error) {
	s.stamps.add(args.Path)
	source, _, err := s.readCode(args)
	usesVite := !isDependency(args.Path) && len(rewrite.Expressions(source, viteMeta, api.LoaderJS)) > 0
	directory, linked := args.PluginData.(string)
	if !linked {
		directory = filepath.Dir(args.Path)
	}
	name, _ := s.Files.Name(args.Path)

	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.needed = s.needed || usesVite
	s.modules = append(s.modules, name)
	return api.OnLoadResult{Contents: new(string(source)), ResolveDir: directory, Loader: api.LoaderJS}, err
}

// isBrowsers reports whether an import is one that the browser resolves with no help.
func (b *builder) isBrowsers(args api.OnResolveArgs) bool {
	return b.isExternal(args.Path) || args.With["type"] != "" && pathLike.MatchString(args.Path)
}

// isExternal reports whether specifier is a URL, or is covered by an import map.
func (b *builder) isExternal(specifier string) bool {
	return absoluteURL.MatchString(specifier) && !strings.HasPrefix(specifier, "node:") && !strings.HasPrefix(specifier, "virtual:") ||
		slices.ContainsFunc(b.Mapped, func(key string) bool {
			return specifier == key || strings.HasSuffix(key, "/") && strings.HasPrefix(specifier, key)
		})
}

// isInstalled reports whether the package of a bare specifier is in a node_modules at or above directory.
func isInstalled(specifier, directory string) bool {
	name, _, _ := strings.Cut(specifier, "/")
	for ; directory != filepath.Dir(directory); directory = filepath.Dir(directory) {
		if _, err := os.Stat(filepath.Join(directory, "node_modules", name)); err == nil {
			return true
		}
	}
	return false
}
