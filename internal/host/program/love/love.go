// Package love starts a LÖVE 11 game with the agent of agents/love in it.
package love

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"

	agent "example.com/framestep/agents/love"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/program"
	"example.com/framestep/internal/host/program/installed"
)

var engine = installed.Engine{
	Name: "LÖVE", Variable: "FRAMESTEP_LOVE", Oldest: [3]int{11}, Wanted: "LÖVE 11",
	Programs: []string{"love", "/Applications/love.app/Contents/MacOS/love", `C:\Program Files\LOVE\love.exe`},
	Install:  map[string]string{"linux": "sudo apt-get install love", "darwin": "from love2d.org", "windows": "from love2d.org"},
}

// Probe gives the version and place of LÖVE.
func Probe(context.Context) (string, error) {
	found, err := engine.Find()
	return found.String(), err
}

// Find gives the game that the absolute path target names, and its folder. That is a .love file,
// a main.lua, or a folder with one.
func Find(target string) (game, folder string, isLove bool) {
	info, err := os.Stat(target)
	switch {
	case err != nil:
		return "", "", false
	case info.IsDir():
		_, err := os.Stat(filepath.Join(target, "main.lua"))
		return target, target, err == nil
	case filepath.Base(target) == "main.lua":
		return filepath.Dir(target), filepath.Dir(target), true
	}
	return target, filepath.Dir(target), strings.EqualFold(filepath.Ext(target), ".love")
}

// Launcher opens games in the programs of a pool. It is safe for concurrent use.
type Launcher struct {
	programs *program.Pool
	find     func() (installed.Program, error)
}

// NewLauncher makes a launcher, which looks for LÖVE when it is first needed.
func NewLauncher(programs *program.Pool) *Launcher {
	return &Launcher{programs, sync.OnceValues(engine.Find)}
}

// Open starts game with the arguments, folder and environment of command.
func (l *Launcher) Open(ctx context.Context, game string, command program.Command, config host.Config) (host.Host, error) {
	found, err := l.find()
	if err != nil {
		return nil, err
	}
	env := map[string]string{"FRAMESTEP_GAME": game}
	maps.Copy(env, command.Env)
	command.Path, command.Env, command.Display, command.FreshHome = found.Path, env, true, true
	command.Advice = "Check that it starts with `love`"
	command.Furnish = func(command *program.Command, home string) error {
		folder := filepath.Join(home, "agent")
		command.Args = append([]string{filepath.Join(folder, "boot")}, command.Args...)
		return os.CopyFS(folder, agent.Files)
	}
	return l.programs.Open(ctx, command, config)
}
