// Package ebitengine lays framestep's agent over the build of an Ebitengine game.
//
// The folder _standard patches Go's standard library, so that time, chance and the order of goroutines
// follow the ticks. The folder _engine patches a copy of Ebitengine, so that it has no window and runs
// package ebitenhost. Package overlay has the rules that both follow.
package ebitengine

import (
	"errors"
	"fmt"
	"go/build"
	"go/version"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/framestep/internal/host/program/golang/overlay"
	"example.com/framestep/internal/verdict"
	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
)

const (
	// Path is the module of Ebitengine.
	Path = "github.com/hajimehoshi/ebiten/v2"
	// Version is the Ebitengine that the patches are written for. They fit its whole minor version, and
	// a game that asks for an older one is built with this.
	Version = "v2.10.6"
	// Supported names the versions that a game may ask for.
	Supported = "v2.0 to v2.10"
	// Toolchain is the Go that the patches are written for. They fit its whole minor version.
	Toolchain = "go1.26.8"
)

// agentNeeds are the modules that the agent imports. framestep's go.mod has their versions.
var agentNeeds = []string{"github.com/go-json-experiment/json", "github.com/agnivade/levenshtein"}

// Go is what go env says in the game's folder.
type Go struct{ GOVERSION, GOTOOLCHAIN, GOROOT, GOMODCACHE, GOMOD, GOWORK string }

// Fits tells whether the patches fit this version of Go.
func (g Go) Fits() bool { return version.Lang(g.GOVERSION) == version.Lang(Toolchain) }

// Check refuses a version of Go that the patches do not fit, unless it may fetch another.
func (g Go) Check() error {
	if !g.Fits() && !strings.HasSuffix(g.GOTOOLCHAIN, "auto") {
		return verdict.Inconclusivef("an Ebitengine game is tested with %s, and this is %s. Set GOTOOLCHAIN=auto, and the go command fetches it",
			version.Lang(Toolchain), g.GOVERSION)
	}
	return nil
}

// Build says how to lay the agent over a game.
type Build struct {
	Go   Go
	Game *Game
	Main *build.Package
	// Agent has go.mod, go.sum and the internal packages of framestep that run inside a game.
	Agent fs.FS
	// Store is a folder in which any number of builds may keep files.
	Store string
	// Download puts a module into the module cache.
	Download func(module.Version) error

	files *overlay.Overlay
}

// Command is how to call go build.
type Command struct {
	Path    string // of the go command
	Overlay string // for the flag -overlay
	Env     []string
}

// Prepare writes what the build needs into the store, and nothing anywhere else.
func (b *Build) Prepare() (Command, error) {
	command, err := b.prepare()
	if errors.Is(err, overlay.ErrMismatch) {
		err = fmt.Errorf("framestep's agent does not fit Ebitengine %s with %s: %w", b.Game.Engine.Version, b.Go.GOVERSION, err)
	}
	if err != nil {
		return command, verdict.Mark(verdict.ErrInconclusive, err)
	}
	return command, nil
}

func (b *Build) prepare() (command Command, err error) {
	b.files = overlay.New(filepath.Join(b.Store, "files"))
	goRoot, err := b.writable(b.Go.GOROOT, nil)
	if err != nil {
		return command, err
	}
	engine, err := b.engineFolder()
	if err != nil {
		return command, err
	}
	err = errors.Join(
		standardEdits.apply(b.files, filepath.Join(goRoot, "src"), "_standard"), engineEdits.apply(b.files, engine, "_engine"),
		addAgent(b.files, engine, b.Agent), b.requireAgentNeeds(engine), b.addGlobals())
	if err != nil {
		return command, err
	}
	workspace, err := b.files.Keep(b.Game.workspace(engine, b.Go.GOVERSION), ".work")
	if err != nil {
		return command, err
	}
	list, err := b.files.Save()
	return Command{
		Path:    filepath.Join(goRoot, "bin", "go"),
		Overlay: list,
		Env:     []string{"GOWORK=" + workspace, "GOROOT=" + goRoot, "GOTOOLCHAIN=local"},
	}, err
}

func (b *Build) engineFolder() (string, error) {
	engine := b.Game.Engine
	if engine.Version == "" {
		return engine.Path, nil
	}
	escaped, err := module.EscapePath(engine.Path)
	if err != nil {
		return "", err
	}
	cached := filepath.Join(b.Go.GOMODCACHE, escaped+"@"+engine.Version)
	return b.writable(cached, func() error { return b.Download(engine) })
}

// requireAgentNeeds adds them to the engine's go.mod.
func (b *Build) requireAgentNeeds(engine string) error {
	own, err := readModule(b.Agent)
	if err != nil {
		return err
	}
	changed, err := readModule(os.DirFS(engine))
	if err != nil {
		return err
	}
	for _, required := range own.Require {
		if path := required.Mod.Path; slices.Contains(agentNeeds, path) {
			changed.AddNewRequire(path, required.Mod.Version, false)
		}
	}
	ownSums, _ := fs.ReadFile(b.Agent, "go.sum")            // it is embedded
	sums, _ := os.ReadFile(filepath.Join(engine, "go.sum")) // the go command looks up those that are missing
	return errors.Join(
		b.files.Put(filepath.Join(engine, "go.mod"), modfile.Format(changed.Syntax)),
		b.files.Put(filepath.Join(engine, "go.sum"), append(sums, ownSums...)))
}

// HideUnembeddable leaves out the game's files whose names cannot be embedded, as Go did before 1.25,
// if the game is that old. It gives the Overlay that replaces that of the last Command.
func (b *Build) HideUnembeddable() (list string, isHidden bool) {
	if version.Compare("go"+b.Game.goVersion, "go1.25") >= 0 {
		return "", false
	}
	// What cannot be read is left for the go command to report.
	_ = filepath.WalkDir(b.Game.Root, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && module.CheckFilePath(entry.Name()) != nil {
			b.files.Replace[path] = ""
		}
		return nil
	})
	list, err := b.files.Save()
	return list, err == nil
}
