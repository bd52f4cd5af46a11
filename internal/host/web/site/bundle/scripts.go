package bundle

import (
	"path/filepath"
	"strconv"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"example.com/framestep/internal/system/textfile"
)

const (
	scriptPrefix = "framestep-script:"
	inlineSuffix = "?inline-script="
)

var codeLoaders = map[string]api.Loader{
	".js": api.LoaderJS, ".mjs": api.LoaderJS, ".cjs": api.LoaderJS,
	".ts": api.LoaderTS, ".mts": api.LoaderTS, ".cts": api.LoaderTS,
	".jsx": api.LoaderJSX, ".tsx": api.LoaderTSX,
}

// NeedsCompiling reports whether the file called name is code that no browser runs as it is.
func NeedsCompiling(name string) bool {
	loader, isCode := codeLoaders[extension(name)]
	return isCode && loader != api.LoaderJS
}

func extension(name string) string { return strings.ToLower(filepath.Ext(name)) }

// setUpScripts resolves the imports of the generated entry point to the entry's scripts.
func (b *builder) setUpScripts(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: "^" + scriptPrefix}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		index, err := strconv.Atoi(strings.TrimPrefix(args.Path, scriptPrefix))
		if err != nil || index < 0 || index >= len(b.Scripts) {
			return api.OnResolveResult{}, nil
		}
		script := b.Scripts[index]
		result := api.OnResolveResult{Path: filepath.Join(b.Files.Path(), script.Name)}
		if script.Text != "" {
			result.Suffix, result.PluginData = inlineSuffix+strconv.Itoa(index), script
		}
		return result, nil
	})
}

// readCode gives the source of a module, or api.LoaderNone if the file is not code.
func (b *builder) readCode(args api.OnLoadArgs) ([]byte, api.Loader, error) {
	if script, inline := args.PluginData.(Script); inline {
		return []byte(script.Text), api.LoaderJS, nil
	}
	loader, isCode := codeLoaders[extension(args.Path)]
	if !isCode {
		return nil, api.LoaderNone, nil
	}
	source, err := textfile.Read(args.Path)
	return source, loader, err
}
