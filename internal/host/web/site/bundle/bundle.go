// Package bundle turns module scripts that a browser cannot run into one that it can, the way Vite does.
package bundle

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"path/filepath"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"example.com/framestep/internal/host/web/site/folder"
)

// Entry is what to bundle.
type Entry struct {
	Files   *folder.Folder
	Home    Home
	Origin  string   // where Files is served
	Name    string   // the file in Files at whose URL the bundle is served
	Scripts []Script // run in this order
	Mapped  []string // the specifiers and prefixes that an import map covers
}

// Script is a module in a file of its own, or inline in a page.
type Script struct {
	Name string // of the module or the page, in Files
	Text string // the code of an inline module
}

// Bundle is the outcome of Build. It is not changed afterwards.
type Bundle struct {
	Code      []byte            // nil if the browser can run the scripts as they are
	SourceMap []byte            // its sources are relative to Entry.Name
	Native    []string          // with no Code, the modules that were found to need no bundling
	Packages  map[string]string // the folders above the root that Code has URLs into, by their name under PackagePrefix

	stamps *stamps
}

// Size is about how many bytes the bundle holds.
func (b *Bundle) Size() int { return len(b.Code) + len(b.SourceMap) + b.stamps.size() }

// Fresh reports whether nothing that the bundle was made from has changed.
func (b *Bundle) Fresh() bool { return b.stamps.fresh() }

// Inputs yields the paths of the files and folders that the bundle depends on.
func (b *Bundle) Inputs() iter.Seq[string] { return maps.Keys(b.stamps.taken) }

// builder is the state of one call of Build. esbuild calls into it from many goroutines.
type builder struct {
	Entry
	stamps *stamps

	mutex    sync.Mutex
	packages map[string]string
}

// Build bundles the scripts of entry if any module that they reach is TypeScript, has a bare import, or uses
// something else of Vite's. An error names the source line.
//
// The result is one file, with dynamic imports inside it: splitting would change the order in which modules run.
func Build(entry Entry) (*Bundle, error) {
	b := &builder{Entry: entry, stamps: newStamps(), packages: map[string]string{}}
	b.stamps.addProject(b.Files.Path())
	native, needed, err := b.scan()
	if err != nil {
		return nil, err
	}
	if !needed {
		return &Bundle{Native: native, stamps: b.stamps}, nil
	}

	options := b.options(api.Plugin{Name: "vite", Setup: b.setUp})
	options.Sourcemap = api.SourceMapExternal
	options.SourcesContent = api.SourcesContentExclude
	options.Banner = map[string]string{"js": styleLine}
	options.Define = map[string]string{"import.meta.env": b.environment(), "import.meta.hot": "undefined"}
	options.Conditions = []string{"module", "development"}
	options.JSX = api.JSXAutomatic
	result := api.Build(options)
	if len(result.Errors) > 0 {
		return nil, b.explain(result.Errors)
	}

	outputs := map[string][]byte{}
	for _, file := range result.OutputFiles {
		outputs[strings.TrimPrefix(filepath.Base(file.Path), outputName)] = file.Contents
	}
	return &Bundle{
		Code: withStyles(outputs[".js"], outputs[".css"]), SourceMap: outputs[".js.map"],
		Packages: b.packages, stamps: b.stamps,
	}, nil
}

const (
	outputName = "bundle"
	// styleLine keeps a line of the bundle free for its styles, so that adding them leaves the source map true.
	styleLine = "/* styles */"
)

func (b *builder) options(plugin api.Plugin) api.BuildOptions {
	var imports strings.Builder
	for index := range b.Scripts {
		fmt.Fprintf(&imports, "import \"%s%d\";\n", scriptPrefix, index)
	}
	return api.BuildOptions{
		Stdin:         &api.StdinOptions{Contents: imports.String(), ResolveDir: b.Files.Path()},
		AbsWorkingDir: b.Files.Path(),
		Outfile:       filepath.Join(filepath.Dir(b.Name), outputName+".js"),
		Bundle:        true,
		Format:        api.FormatESModule,
		// As under a dev server, code that nothing uses is still there for a test to read.
		TreeShaking: api.TreeShakingFalse,
		LogLevel:    api.LogLevelSilent,
		Plugins:     []api.Plugin{{Name: "scripts", Setup: b.setUpScripts}, plugin},
	}
}

// withStyles makes code add its style sheet before anything else in it runs.
func withStyles(code, styles []byte) []byte {
	if len(styles) == 0 {
		return code
	}
	statement := `globalThis.document?.head.append(Object.assign(document.createElement("style"), {textContent: ` +
		quote(string(styles)) + `}));`
	return bytes.Replace(code, []byte(styleLine), []byte(statement), 1)
}

// quote gives text as a JavaScript string on one line.
func quote(text string) string {
	quoted, _ := json.Marshal(text) // a string always encodes
	return string(quoted)
}
