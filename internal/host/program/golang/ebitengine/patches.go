package ebitengine

import (
	"bytes"
	"embed"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"example.com/framestep/internal/host/program/golang/overlay"
)

// patchFiles has a folder for each package that gains files.
//
//go:embed _standard _engine
var patchFiles embed.FS

// edits lists every package that is patched, with the pairs of old and new text for it.
type edits map[string][][2]string

const ownRandom = "//go:linkname runtime_rand runtime."

var standardEdits = edits{
	"runtime": {
		{"cheaprandn(uint32(norder + 1))", "gameRandn(uint32(norder + 1))"},
		{"\tGosched()", "\trealGosched()"}, // the runtime's own yields end no turn
	},
	"internal/runtime/maps":   {{", m.seed)", ", 0)"}},
	"internal/sync":           {{"ht.seed = uintptr(runtime_rand())", "ht.seed = 0"}},
	"math/rand":               {{ownRandom + "rand", ownRandom + "gameRand"}},
	"hash/maphash":            {{ownRandom + "rand", ownRandom + "gameRand"}},
	"math/rand/v2":            {{ownRandom + "rand", ownRandom + "gameRand"}},
	"crypto/internal/sysrand": nil,
	"os":                      nil,
	"os/signal":               nil,
	"os/user":                 nil,
}

var engineEdits = edits{
	// The window's picture is an image like any other, which can be read.
	".": {{"height), atlas.ImageTypeScreen)", "height), atlas.ImageTypeUnmanaged)"}},
	// A fill always replaces what was there, which shows that the drawing before it can be dropped.
	"internal/ui": {{"if a == 1 && i.lastBlend == graphicsdriver.BlendSourceOver {", "if false {"}},
	"audio": {
		{"time.Sleep(time.Second / 100)", "return"}, // players move on with each tick instead
		{"pl := c.NewPlayer(p.stream)", "pl := newSilentPlayer(p)"},
	},
	"ebitenutil":    nil,
	"exp/textinput": nil,
	"text":          nil,
	"text/v2":       nil,
}

// apply patches the packages under root, with the files under the folder from of patchFiles.
func (e edits) apply(files *overlay.Overlay, root, from string) error {
	for name, pairs := range e {
		patch := overlay.Patch{Edits: pairs}
		added, _ := fs.Glob(patchFiles, path.Join(from, name, "*.go")) // the pattern is well formed
		for _, file := range added {
			text, _ := patchFiles.ReadFile(file) // it is embedded
			patch.Files = append(patch.Files, overlay.File{Name: path.Base(file), Text: rehomed(text)})
		}
		if err := files.Apply(filepath.Join(root, name), patch); err != nil {
			return err
		}
	}
	return nil
}

// agentHome is the folder of the engine that gets framestep's own internal packages. There they cannot
// clash with a version of framestep that the game may require.
const agentHome = "internal/framestep/"

func rehomed(source []byte) []byte {
	return bytes.ReplaceAll(source, []byte(`"example.com/framestep/internal/`), []byte(`"`+Path+"/"+agentHome))
}

// addAgent puts the Go files of agent, which is a part of framestep's module, into the engine.
func addAgent(files *overlay.Overlay, engine string, agent fs.FS) error {
	return fs.WalkDir(agent, "internal", func(name string, entry fs.DirEntry, err error) error {
		// Only framestep itself hashes, so a game need not download the library for it.
		if err != nil || entry.IsDir() || strings.HasSuffix(name, "_test.go") || name == "internal/value/hash.go" {
			return err
		}
		text, err := fs.ReadFile(agent, name)
		if err != nil {
			return err
		}
		return files.Add(filepath.Join(engine, agentHome, strings.TrimPrefix(name, "internal/")), rehomed(text))
	})
}
