// Package program runs a game that is a program as a host, over the wire protocol.
package program

import (
	"context"
	"errors"
	"os/exec"
	"regexp"
	"sync"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/child"
	"example.com/framestep/internal/host/program/display"
	"example.com/framestep/internal/verdict"
)

// Command says how to start a program that has an agent in it. Paths are absolute.
type Command struct {
	Path string
	Args []string
	Dir  string
	Env  map[string]string // beside framestep's own environment
	// Advice ends the error for a program that never answers.
	Advice string

	// Display is for a program that opens a window. On Linux it gets the pool's private X server,
	// unless the game is headed. The usual sound libraries find no speakers.
	Display bool
	// Offline cuts the program off from every network address, or refuses to start it.
	Offline bool
	// FreshHome gives it empty home, XDG and AppData folders, which are removed when it has ended.
	FreshHome bool
	// FixedAddresses turns address randomization off, where the system allows that.
	FixedAddresses bool
	// Spool is for a program that cannot open a pipe. The protocol then goes through files.
	Spool bool
	// Banner matches the lines that an engine prints of itself at its start. They are no events.
	Banner *regexp.Regexp
	// Furnish, if there is one, puts files into the fresh home, and finishes the command with their paths.
	Furnish func(command *Command, home string) error
}

// Pool keeps track of the programs of one run. It is safe for concurrent use.
type Pool struct {
	life    context.Context
	end     context.CancelCauseFunc
	running sync.WaitGroup
	display display.Server
}

// NewPool makes an empty pool.
func NewPool() *Pool {
	p := &Pool{}
	p.life, p.end = context.WithCancelCause(context.Background())
	return p
}

// Close ends every program that is still running, and waits for them.
func (p *Pool) Close() {
	p.end(errClosed)
	p.running.Wait()
	p.display.Close()
}

// Open starts command, and brings its game to tick 0.
func (p *Pool) Open(ctx context.Context, command Command, config host.Config) (host.Host, error) {
	around, err := p.surround(ctx, command, config)
	if err != nil {
		return nil, err
	}
	if command.Furnish != nil {
		if err := command.Furnish(&command, around.home); err != nil {
			around.remove()
			return nil, verdict.Inconclusivef("could not prepare the game's home folder: %w", err)
		}
	}
	started, err := startProcess(p.life, command, around)
	if err != nil {
		around.remove()
		return nil, err
	}
	p.running.Go(started.guard)
	opened := newGame(started, config, command.Banner)
	if err := opened.start(ctx, command.Advice); err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	return opened, nil
}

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
