package web

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"sync"

	"example.com/framestep/internal/host/web/cdp"
	"github.com/evanw/esbuild/pkg/api"
)

// agentURL is the agent's name in stack traces.
const agentURL = "framestep-agent"

// keptGlobals are taken before the game runs, because a game may have a Map, a Node or a parent of its own.
const keptGlobals = "Array, ArrayBuffer, Blob, CSS, Document, Element, Error, Event, Function, Image, JSON, Map, Math, Node, " +
	"Number, Object, Path2D, Promise, Proxy, Range, Reflect, Response, Set, String, Symbol, URL, WeakMap, WeakSet, " +
	"crypto, getComputedStyle, navigation, navigator, parent, performance"

// keptFunctions are taken too, because old libraries replace them with ones that do something else.
var keptFunctions = strings.Fields(`Array.from Array.isArray JSON.parse JSON.stringify
	Object.assign Object.create Object.defineProperties Object.defineProperty Object.entries Object.keys Object.values
	Object.getOwnPropertyDescriptor Object.getOwnPropertyNames Object.getPrototypeOf`)

//go:embed page
var agentFiles embed.FS

// agentConfig is Config of page/core/world.ts.
type agentConfig struct {
	Stream      string            `json:"stream"`
	Seed        int64             `json:"seed"`
	Hz          float64           `json:"hz"`
	IsRateOpen  bool              `json:"isRateOpen"`
	Deltas      []float64         `json:"deltas"`
	Epoch       int64             `json:"epoch"`
	Tick        int               `json:"tick"`
	Draw        string            `json:"draw"`
	StopOnError bool              `json:"stopOnError"`
	Headed      bool              `json:"headed"`
	State       string            `json:"state"`
	Expose      string            `json:"expose"`
	Storage     map[string]string `json:"storage"`
}

// agentScript gives the script that installs the agent in a realm.
func agentScript(config agentConfig) (string, error) {
	code, err := agentCode()
	if err != nil {
		return "", err
	}
	text, err := cdp.Marshal(config)
	// By that name the agent tells its own classes and listeners from the game's.
	const form = "(({%s}, PAGE_CONFIG) => (function framestepAgent() {'use strict';%s})())(globalThis, %s);\n//# sourceURL=%s"
	return fmt.Sprintf(form, keptGlobals, code, text, agentURL), err
}

// agentCode bundles the modules under page.
var agentCode = sync.OnceValues(func() (string, error) {
	aliases, prelude := map[string]string{}, ""
	for _, name := range keptFunctions {
		aliases[name] = strings.Replace(name, ".", "$", 1)
		prelude += fmt.Sprintf("const %s = %s;", aliases[name], name)
	}
	result := api.Build(api.BuildOptions{
		EntryPoints: []string{"main"}, Bundle: true, Format: api.FormatESModule, Target: api.ES2023, TsconfigRaw: "{}",
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
		Define: aliases, Banner: map[string]string{"js": prelude},
		Plugins: []api.Plugin{{Name: "agent", Setup: serveAgentFiles}},
	})
	if len(result.Errors) > 0 {
		return "", fmt.Errorf("the page agent does not build: %s", api.FormatMessages(result.Errors, api.FormatMessagesOptions{}))
	}
	return string(result.OutputFiles[0].Contents), nil
})

func serveAgentFiles(build api.PluginBuild) {
	build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
		module := path.Join(path.Dir(args.Importer), args.Path)
		if args.Kind == api.ResolveEntryPoint {
			module = path.Join("page", args.Path)
		}
		if info, err := fs.Stat(agentFiles, module); err == nil && info.IsDir() {
			module += "/index"
		}
		return api.OnResolveResult{Path: module + ".ts", Namespace: "agent"}, nil
	})
	build.OnLoad(api.OnLoadOptions{Filter: "."}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
		source, err := agentFiles.ReadFile(args.Path)
		return api.OnLoadResult{Contents: new(string(source)), Loader: api.LoaderTS}, err
	})
}
