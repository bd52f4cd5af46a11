package bundle

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

const emptyNamespace = "empty"

var nodeModule = regexp.MustCompile(`^(node:.*|(assert|buffer|child_process|crypto|events|fs|http|https|module|net|os|path|` +
	`perf_hooks|process|stream|tls|url|util|vm|worker_threads|zlib)(/.*)?)$`)

// ownResolution marks a call to esbuild's resolver, which calls the plugin again.
type ownResolution struct{}

func (b *builder) setUp(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		return b.resolve(build, args)
	})
	build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: "file"}, b.load)
	build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: emptyNamespace}, func(api.OnLoadArgs) (api.OnLoadResult, error) {
		return api.OnLoadResult{Contents: new("module.exports = {};")}, nil
	})
}

// resolve gives an empty result for an import that esbuild is to resolve, or to report, by itself.
func (b *builder) resolve(build api.PluginBuild, args api.OnResolveArgs) (api.OnResolveResult, error) {
	specifier, query := splitQuery(args.Path)
	isStyleURL := args.Kind == api.ResolveCSSURLToken
	_, importerInside := b.Files.Name(args.Importer)
	isProjectPath := pathLike.MatchString(specifier) && importerInside && !isDependency(args.Importer)
	switch {
	case args.PluginData == ownResolution{}:
		return api.OnResolveResult{}, nil
	case b.isExternal(args.Path) || isStyleURL && strings.HasPrefix(specifier, "#"):
		return api.OnResolveResult{External: true}, nil
	case !isProjectPath && !isStyleURL && query == "" && args.With["type"] != "css" && !nodeModule.MatchString(specifier):
		return api.OnResolveResult{}, nil
	}

	path, byEsbuild := b.find(build, specifier, args)
	found := path != ""
	switch {
	case !found && isStyleURL:
		return api.OnResolveResult{External: true}, nil // the browser asks for it, and it is logged as missing
	case !found && nodeModule.MatchString(specifier):
		return api.OnResolveResult{Path: specifier, Namespace: emptyNamespace}, nil
	case !found && strings.HasPrefix(specifier, "/"):
		// esbuild would take it from the root of the disk.
		return api.OnResolveResult{}, fmt.Errorf("%q is neither in the served folder nor in its public folder", args.Path)
	case !found:
		return api.OnResolveResult{}, nil
	}
	// A package is reached by its name, and may be anywhere. A path must stay within what is served.
	if _, inside := b.Files.Name(path); (isProjectPath || inside) && !isDependency(path) {
		if !inside {
			return api.OnResolveResult{}, b.Files.AboveRoot(path)
		}
		if err := b.Files.Check(path); err != nil {
			return api.OnResolveResult{}, fmt.Errorf("%q: %w", args.Path, err)
		}
	}
	if isStyleURL || args.With["type"] == "css" {
		address, err := b.address(path)
		return api.OnResolveResult{Path: address + query, External: true}, err
	}
	if byEsbuild && query == "" {
		return api.OnResolveResult{}, nil // esbuild then also applies tsconfig.json and package.json to the file
	}
	return api.OnResolveResult{Path: path, Suffix: query}, nil
}

// find gives the file that specifier names, or "", and whether esbuild finds it with no help.
func (b *builder) find(build api.PluginBuild, specifier string, args api.OnResolveArgs) (path string, byEsbuild bool) {
	if !strings.HasPrefix(specifier, "/") {
		resolved := build.Resolve(specifier, api.ResolveOptions{
			Importer: args.Importer, ResolveDir: args.ResolveDir, Kind: args.Kind, PluginData: ownResolution{},
		})
		if resolved.Path != "" || !pathLike.MatchString(specifier) {
			return resolved.Path, true
		}
	}
	name, _ := b.Files.Name(b.join(args.ResolveDir, specifier))
	places := []string{name}
	if strings.HasPrefix(specifier, "/") {
		places = b.Home.Places(name)
	}
	for _, place := range places {
		if completed, found := b.complete(place); found {
			return filepath.Join(b.Files.Path(), completed), false
		}
	}
	return "", false
}

// complete gives the served file that name stands for when its ending is left out or is that of its output.
func (b *builder) complete(name string) (string, bool) {
	stem := strings.TrimSuffix(name, ".js")
	candidates := []string{name, stem + ".ts", stem + ".tsx"}
	for _, ending := range []string{".js", ".mjs", ".jsx", ".json", "/index.js", "/index.ts"} {
		candidates = append(candidates, name+ending)
	}
	for _, candidate := range candidates {
		if found, err := b.Files.Find(candidate); err == nil {
			return found, true
		}
	}
	return "", false
}

// join gives the path that specifier names from directory. One that starts with a slash is taken from the root.
func (b *builder) join(directory, specifier string) string {
	if strings.HasPrefix(specifier, "/") {
		directory = b.Files.Path()
	}
	return filepath.Join(directory, specifier)
}

// splitQuery parts a specifier from its query or fragment. A # at its start belongs to the name.
func splitQuery(specifier string) (name, query string) {
	if specifier != "" {
		if mark := strings.IndexAny(specifier[1:], "?#"); mark >= 0 {
			return specifier[:mark+1], specifier[mark+1:]
		}
	}
	return specifier, ""
}

func isDependency(path string) bool {
	return strings.Contains(filepath.ToSlash(path), "/node_modules/")
}
