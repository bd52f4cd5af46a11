package framestep

import (
	"context"
	"fmt"
	"os"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/program"
	"example.com/framestep/internal/host/program/godot"
	"example.com/framestep/internal/verdict"
)

// startProgram starts a game that runs in a process of its own.
func (p *Pool) startProgram(ctx context.Context, found foundTarget, config host.Config, options Options) (host.Host, error) {
	workingDir := found.folder
	if found.kind == godotTarget {
		workingDir = "" // it runs from a pack, in its fresh home
	}
	command, err := options.command(workingDir)
	if err != nil {
		return nil, err
	}
	switch found.kind {
	case godotTarget:
		return p.godot.Open(ctx, godot.Project{Folder: found.folder, Hide: options.Hide}, command, config)
	case loveTarget:
		return p.love.Open(ctx, found.path, command, config)
	}
	built, err := p.builder.Build(ctx, found.folder, goAgent, options.Offline)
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
