package program

import (
	"context"
	"os/exec"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/child"
)

// Run runs a program that has no agent to its end, in the surroundings that command asks for, and gives what it has printed.
func (p *Pool) Run(ctx context.Context, command Command) ([]byte, error) {
	around, err := p.surround(ctx, command, host.Config{})
	if err != nil {
		return nil, err
	}
	defer around.remove()
	tool := exec.CommandContext(ctx, command.Path, command.Args...)
	tool.Dir = command.Dir
	tool.Env = append(tool.Environ(), around.env...)
	child.Isolate(tool)
	if command.Offline {
		if err := child.Disconnect(tool); err != nil {
			return nil, err
		}
	}
	return child.CombinedOutput(tool)
}
