package ebitengine

import (
	"cmp"
	"fmt"
	"go/version"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/framestep/internal/verdict"
	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"
	"golang.org/x/mod/semver"
)

// firstEnginePath is the module of Ebitengine 1.
const firstEnginePath = "github.com/hajimehoshi/ebiten"

// Game is what the go.mod and go.work files of a game say.
type Game struct {
	// Root is the folder of its module.
	Root string
	// Asked is the version of Ebitengine that it requires, or "" if it requires none.
	Asked string
	// Engine is the Ebitengine that it is built with. One with no version is a folder.
	Engine module.Version
	// MayUseFramestep says that it may be on package engine instead.
	MayUseFramestep bool

	goVersion string
	godebug   []*modfile.Godebug
	members   []string           // the folders of the modules of its workspace
	replaced  []*modfile.Replace // by its go.work
	fork      *module.Version    // what replaces Ebitengine
	first     string             // the version of Ebitengine 1 that it requires
}

// Read gives nil for a game that requires no Ebitengine, and for one whose files the go command will refuse.
func Read(env Go) *Game {
	game := &Game{Root: filepath.Dir(env.GOMOD), members: []string{filepath.Dir(env.GOMOD)}}
	var work *modfile.WorkFile
	if text, err := os.ReadFile(env.GOWORK); err == nil {
		if work, err = modfile.ParseWork(env.GOWORK, text, nil); err != nil {
			return nil
		}
		game.members = nil
		for _, use := range work.Use {
			game.members = append(game.members, from(filepath.Dir(env.GOWORK), use.Path))
		}
	}
	for _, folder := range game.members {
		member, err := readModule(os.DirFS(folder))
		if err != nil {
			return nil
		}
		game.learn(folder, member)
	}
	if work != nil {
		game.goVersion, game.godebug = versionIn(work.Go), work.Godebug
		game.replaced = game.learnReplacements(filepath.Dir(env.GOWORK), work.Replace)
	}
	if game.Asked+game.first == "" {
		return nil
	}
	return game
}

func readModule(folder fs.FS) (*modfile.File, error) {
	text, err := fs.ReadFile(folder, "go.mod")
	if err != nil {
		return nil, err
	}
	return modfile.Parse("go.mod", text, nil)
}

func from(folder, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(folder, path)
}

func versionIn(line *modfile.Go) string {
	if line == nil {
		return "1.16" // as the go command has it
	}
	return line.Version
}

func (g *Game) learn(folder string, member *modfile.File) {
	const framestep = "example.com/framestep"
	g.goVersion, g.godebug = versionIn(member.Go), member.Godebug
	g.MayUseFramestep = g.MayUseFramestep || member.Module != nil && member.Module.Mod.Path == framestep
	for _, required := range member.Require {
		switch path, version := required.Mod.Path, required.Mod.Version; {
		case path == framestep:
			g.MayUseFramestep = true
		case path == firstEnginePath:
			g.first = version
		case path == Path && semver.Compare(version, g.Asked) > 0:
			g.Asked = version
		}
	}
	g.learnReplacements(folder, member.Replace)
	if member.Module != nil && member.Module.Mod.Path == Path { // one of its own examples, of no known version
		g.Asked, g.fork = Version, &module.Version{Path: folder}
	}
}

// learnReplacements gives those that are not of Ebitengine, with absolute paths.
func (g *Game) learnReplacements(folder string, all []*modfile.Replace) []*modfile.Replace {
	return slices.DeleteFunc(all, func(replace *modfile.Replace) bool {
		if replace.New.Version == "" {
			replace.New.Path = from(folder, replace.New.Path)
		}
		if replace.Old.Path == Path && cmp.Or(replace.Old.Version, g.Asked) == g.Asked {
			g.fork = &replace.New
		}
		return replace.Old.Path == Path
	})
}

// ChooseEngine sets Engine, or refuses the version that the game asks for.
func (g *Game) ChooseEngine() error {
	const refusal = "the game uses Ebitengine %s, and framestep supports " + Supported + ". %s"
	newest := semver.MajorMinor(Version)
	switch age := semver.Compare(newest, semver.MajorMinor(g.Asked)); {
	case g.Asked == "":
		return verdict.Inconclusivef(refusal, g.first, "Move the game to "+Path)
	case age < 0:
		return verdict.Inconclusivef(refusal, g.Asked, "Get a newer framestep, or run: go get "+Path+"@"+Version)
	case age > 0 && g.fork != nil:
		return verdict.Inconclusivef("the game replaces Ebitengine %s with %s, and framestep supports only replacements of %s", g.Asked, g.fork, newest)
	case age > 0:
		g.Engine = module.Version{Path: Path, Version: Version}
	default:
		g.Engine = *cmp.Or(g.fork, &module.Version{Path: Path, Version: g.Asked})
	}
	return nil
}

// IsRaised tells whether the game is built with a newer Ebitengine than it asks for.
func (g *Game) IsRaised() bool { return g.fork == nil && g.Engine.Version != g.Asked }

// workspace gives a go.work that has the engine in that folder beside the game. In it the game's modules
// keep their own versions of the language, and of the standard library's behaviour.
func (g *Game) workspace(engine, toolchain string) []byte {
	toolchain, _, _ = strings.Cut(toolchain, " ")
	toolchain, _, _ = strings.Cut(toolchain, "-")
	text := fmt.Appendf(nil, "go %s\n", strings.TrimPrefix(toolchain, "go"))
	if !slices.ContainsFunc(g.godebug, func(setting *modfile.Godebug) bool { return setting.Key == "default" }) {
		text = fmt.Appendf(text, "godebug default=%s\n", version.Lang("go"+g.goVersion))
	}
	for _, setting := range g.godebug {
		text = fmt.Appendf(text, "godebug %s=%s\n", setting.Key, setting.Value)
	}
	for _, folder := range slices.Compact(slices.Sorted(slices.Values(append(slices.Clip(g.members), engine)))) {
		text = fmt.Appendf(text, "use %q\n", folder)
	}
	for _, replace := range g.replaced {
		text = fmt.Appendf(text, "replace %s %s => %q %s\n", replace.Old.Path, replace.Old.Version, replace.New.Path, replace.New.Version)
	}
	return text
}
