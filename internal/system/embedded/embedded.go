// Package embedded lets esbuild bundle TypeScript that is embedded in the binary.
package embedded

import (
	"io/fs"
	"path"

	"github.com/evanw/esbuild/pkg/api"
)

// Plugin serves every import from files, and entry points from its folder root. An import names a
// module without ".ts", or a folder with an index.ts.
func Plugin(files fs.FS, root string) api.Plugin {
	return api.Plugin{Name: "embedded", Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			module := path.Join(path.Dir(args.Importer), args.Path)
			if args.Kind == api.ResolveEntryPoint {
				module = path.Join(root, args.Path)
			}
			if info, err := fs.Stat(files, module); err == nil && info.IsDir() {
				module += "/index"
			}
			return api.OnResolveResult{Path: module + ".ts", Namespace: "embedded"}, nil
		})
		build.OnLoad(api.OnLoadOptions{Filter: "."}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			source, err := fs.ReadFile(files, args.Path)
			return api.OnLoadResult{Contents: new(string(source)), Loader: api.LoaderTS}, err
		})
	}}
}
