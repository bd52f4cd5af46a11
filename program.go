package framestep

import (
	"context"
	"fmt"
	"os"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/program"
	"example.com/framestep/internal/verdict"
)

// startGo builds and runs the main package in folder.
func (p *Pool) startGo(ctx context.Context, folder string, config host.Config, options Options) (host.Host, error) {
	command, err := options.command(folder)
	if err != nil {
		return nil, err
	}
	built, err := p.builder.Build(ctx, folder, goAgent, options.Offline)
	if err != nil {
		return nil, err
	}
	command.Path = built.Path
	command.Advice = "Check that its main function reaches Main of example.com/framestep/engine/window, or ebiten.RunGame"
	if built.Ebitengine != nil {
		built.Ebitengine.Surround(&command, config)
	}
	return p.programs.Open(ctx, command, config)
}

// command checks the options of a game that is a program. Those that only say how to reach a page are
// ignored, so that one suite runs on both. Those that would change what the test sees are refused.
func (o Options) command(folder string) (program.Command, error) {
	const refusal = "the option %s is for web games, and this game is a program. %s"
	command := program.Command{Args: o.Args, Dir: folder, Env: o.Env, Offline: o.Offline}
	switch {
	case o.State != "":
		return command, verdict.Inconclusivef(refusal, "state", "Leave it out, and have the page expose the same state as the program")
	case len(o.Storage) > 0:
		return command, verdict.Inconclusivef(refusal, "storage", "Set the game up with its debug verbs, or with args and env")
	case o.Cwd != "":
		command.Dir = absolute(o.Cwd, o.Dir)
		if info, err := os.Stat(command.Dir); err != nil || !info.IsDir() {
			return command, fmt.Errorf("cwd is %s, which is not a folder", command.Dir)
		}
	}
	return command, nil
}
