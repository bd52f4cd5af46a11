package ebitengine

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"example.com/framestep/internal/goagent/ebitenhost"
	"example.com/framestep/internal/goagent/gametime"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/program"
)

// Surround completes the command that starts the built game.
func (g *Game) Surround(command *program.Command, config host.Config) {
	kept := []string{g.Root, command.Dir, filepath.Dir(command.Path)}
	if home, err := os.UserHomeDir(); err == nil {
		kept = append(kept, home)
	}
	for _, folder := range kept { // the game's working folder has no links in its name
		if resolved, err := filepath.EvalSymlinks(folder); err == nil {
			kept = append(kept, resolved)
		}
	}
	env := map[string]string{
		gametime.SeedVariable:   fmt.Sprint(config.Seed),
		gametime.EpochVariable:  fmt.Sprint(config.Epoch.UnixMilli()),
		gametime.KeptVariable:   strings.Join(kept, "\n") + "\n",
		ebitenhost.RootVariable: g.Root,
		ebitenhost.DPRVariable:  fmt.Sprint(cmp.Or(config.DPR, 1)),
	}
	if g.IsRaised() {
		env[ebitenhost.EngineVariable] = fmt.Sprintf("on Ebitengine %s in place of %s", g.Engine.Version, g.Asked)
	}
	maps.Copy(env, command.Env)
	command.Env, command.Display, command.FreshHome = env, true, true
	command.Advice = "Check that its main function reaches ebiten.RunGame"
}
