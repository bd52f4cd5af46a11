package web

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"example.com/framestep/internal/system/atomicfile"
	"example.com/framestep/internal/system/embedded"
	"github.com/evanw/esbuild/pkg/api"
	"github.com/zeebo/xxh3"
)

// keptFunctions are taken too, because old libraries replace them with ones that do something else.
var keptFunctions = strings.Fields(`Array.from Array.isArray JSON.parse JSON.stringify
	Object.assign Object.create Object.defineProperties Object.defineProperty Object.entries Object.keys Object.values
	Object.getOwnPropertyDescriptor Object.getOwnPropertyNames Object.getPrototypeOf`)

//go:embed page
var agentFiles embed.FS

// agentCode gives the modules under page as one script. Bundling them would be a fifth of a cold
// start, so the last bundle is kept in the user's cache folder.
var agentCode = sync.OnceValues(func() (string, error) {
	options := bundleOptions()
	folder, err := os.UserCacheDir()
	if err != nil {
		return bundle(options)
	}
	kept, stamp := filepath.Join(folder, "framestep", "agent.js"), stampOf(options)
	text, _ := os.ReadFile(kept) // one that is not there has no stamp
	if code, isCurrent := strings.CutPrefix(string(text), stamp); isCurrent {
		return code, nil
	}
	code, err := bundle(options)
	if err == nil {
		_ = atomicfile.Write(kept, []byte(stamp+code)) // a cache that cannot be written only costs time
	}
	return code, err
})

// stampOf gives a comment that stands for the agent's source and how it is bundled.
func stampOf(options api.BuildOptions) string {
	hash := xxh3.New()
	fmt.Fprint(hash, options)
	_ = fs.WalkDir(agentFiles, ".", func(name string, _ fs.DirEntry, _ error) error { // embedded files can always be read
		source, _ := agentFiles.ReadFile(name)
		_, err := fmt.Fprintf(hash, "%s\x00%s\x00", name, source)
		return err
	})
	return fmt.Sprintf("// %016x\n", hash.Sum64())
}

func bundleOptions() api.BuildOptions {
	aliases, prelude := map[string]string{}, ""
	for _, name := range keptFunctions {
		aliases[name] = strings.Replace(name, ".", "$", 1)
		prelude += fmt.Sprintf("const %s = %s;", aliases[name], name)
	}
	return api.BuildOptions{
		EntryPoints: []string{"main"}, Bundle: true, Format: api.FormatESModule, Target: api.ES2023, TsconfigRaw: "{}",
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true,
		Define: aliases, Banner: map[string]string{"js": prelude},
	}
}

func bundle(options api.BuildOptions) (string, error) {
	options.Plugins = []api.Plugin{embedded.Plugin(agentFiles, "page")}
	result := api.Build(options)
	if len(result.Errors) > 0 {
		return "", fmt.Errorf("the page agent does not build: %s", api.FormatMessages(result.Errors, api.FormatMessagesOptions{}))
	}
	return string(result.OutputFiles[0].Contents), nil
}
