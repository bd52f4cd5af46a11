package script

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"example.com/framestep/internal/value"
	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/file"
	"github.com/dop251/goja/parser"
	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/go-sourcemap/sourcemap"
)

// bundleName is what goja calls the code of a module that has its realm to itself.
const bundleName = "bundle"

// virtualModule is the source of the import "framestep".
const virtualModule = `export const { test, it, describe, beforeAll, beforeEach, afterEach, afterAll,
  expect, open, attach } = __framestep;`

// unsupported is the syntax that goja lacks. The rest is left as it was written, so that a function
// can be sent into a page.
var unsupported = map[string]bool{
	"async-generator": false, "decorators": false, "dynamic-import": false, "import-meta": false, "using": false,
}

// Module is a file with all that it imports, compiled. Any number of tests may run it at once.
type Module struct {
	Path string // absolute

	name    string // by which goja knows it
	code    string
	program *goja.Program
	origins *sourcemap.Consumer
	sources []string            // as origins names them
	lines   map[string][]string // by source
}

// Bundle compiles the TypeScript or JavaScript file at path. A mistake in it gives a *Failure.
func Bundle(path string) (*Module, error) { return bundleAs(bundleName, path) }

func bundleAs(name, path string) (*Module, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	module := &Module{Path: path, name: name}
	entry := "import * as exported from " + value.Literal("./"+filepath.Base(path)) + "; __done(exported);"
	built := api.Build(api.BuildOptions{
		Stdin:         &api.StdinOptions{Contents: entry, ResolveDir: module.dir()},
		AbsWorkingDir: module.dir(),
		Outfile:       bundleName,
		Bundle:        true,
		Format:        api.FormatESModule,
		Platform:      api.PlatformNeutral,
		MainFields:    []string{"module", "main"},
		Supported:     unsupported,
		Charset:       api.CharsetUTF8,
		Sourcemap:     api.SourceMapExternal,
		// An async function allows top-level await.
		Banner:  map[string]string{"js": `(async function (__framestep, __done) { "use strict";`},
		Footer:  map[string]string{"js": "})"},
		Plugins: []api.Plugin{{Name: "framestep", Setup: provideModule}},
	})
	if len(built.Errors) > 0 {
		return nil, module.buildFailure(built.Errors[0])
	}
	for _, file := range built.OutputFiles {
		switch filepath.Base(file.Path) {
		case bundleName:
			module.code = string(file.Contents)
		case bundleName + ".map":
			err = module.readMap(file.Contents)
		}
	}
	if err != nil {
		return nil, err
	}
	return module, module.compile()
}

func (m *Module) dir() string { return filepath.Dir(m.Path) }

func provideModule(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: `^framestep$`}, func(api.OnResolveArgs) (api.OnResolveResult, error) {
		return api.OnResolveResult{Path: "framestep", Namespace: "builtin"}, nil
	})
	build.OnResolve(api.OnResolveOptions{Filter: `^(node:|(vitest|fs|path|os|url|assert|@playwright/test)$)`},
		func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			return api.OnResolveResult{}, fmt.Errorf(`%q cannot be imported: play files do not run in Node. `+
				`Import test and expect from "framestep", and data as JSON or text modules`, args.Path)
		})
	build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: "builtin"}, func(api.OnLoadArgs) (api.OnLoadResult, error) {
		return api.OnLoadResult{Contents: new(virtualModule)}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: "file"}, loadFile)
}

func (m *Module) buildFailure(problem api.Message) *Failure {
	failure := &Failure{Message: strings.Replace(problem.Text, `"builtin:framestep"`, `"framestep"`, 1)}
	if at := problem.Location; at != nil && at.File != "<stdin>" {
		failure.Stack = []Place{{File: m.absolute(at.File), Line: at.Line, Text: strings.TrimSpace(at.LineText)}}
		failure.Message = fmt.Sprintf("%s (column %d)", failure.Message, at.Column+1)
	}
	if strings.HasPrefix(problem.Text, "Cannot assign to") {
		failure.Message += "\nIf this is meant for a variable of the game, give the one in this file another name."
	}
	for _, note := range problem.Notes {
		if strings.HasPrefix(note.Text, "Did you mean") {
			failure.Message += "\n" + note.Text
		}
	}
	return failure
}

func (m *Module) readMap(text []byte) (err error) {
	var listed struct {
		Sources []string `json:"sources"`
	}
	m.origins, err = sourcemap.Parse("", text)
	if err = errors.Join(err, json.Unmarshal(text, &listed, jsontext.AllowInvalidUTF8(true))); err != nil {
		return err
	}
	m.sources, m.lines = listed.Sources, map[string][]string{}
	for _, source := range m.sources {
		m.lines[source] = strings.Split(m.origins.SourceContent(source), "\n")
	}
	return nil
}

func (m *Module) compile() error {
	tree, err := m.parse(m.code)
	if err != nil {
		return err
	}
	m.program, err = goja.CompileAST(tree, true)
	if problem, ok := errors.AsType[*goja.CompilerSyntaxError](err); ok && problem.File != nil {
		return m.syntaxFailure(problem.Message, problem.File.Position(problem.Offset))
	}
	return err
}

func (m *Module) parse(code string) (*ast.Program, error) {
	tree, err := parser.ParseFile(nil, m.name, code, 0, parser.WithDisableSourceMaps)
	if problems, ok := errors.AsType[parser.ErrorList](err); ok {
		return nil, m.syntaxFailure(problems[0].Message, problems[0].File.Position(problems[0].Offset))
	}
	return tree, err
}

func (m *Module) syntaxFailure(message string, at file.Position) *Failure {
	failure := &Failure{Message: "SyntaxError: " + message}
	return failure.locate(m.place(at))
}
