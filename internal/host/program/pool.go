// Package program runs a game that is a program as a host, over the wire protocol.
package program

import (
	"context"
	"errors"
	"sync"

	"example.com/framestep/internal/host"
)

// Command says how to start a program that has an agent in it. Paths are absolute.
type Command struct {
	Path string
	Args []string
	Dir  string
	Env  map[string]string // beside framestep's own environment
	// Advice ends the error for a program that never answers.
	Advice string
}

// Pool keeps track of the programs of one run. It is safe for concurrent use.
type Pool struct {
	life    context.Context
	end     context.CancelCauseFunc
	running sync.WaitGroup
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
}

// Open starts command, and brings its game to tick 0.
func (p *Pool) Open(ctx context.Context, command Command, config host.Config) (host.Host, error) {
	started, err := startProcess(p.life, command, config.Timezone)
	if err != nil {
		return nil, err
	}
	p.running.Go(started.guard)
	opened := newGame(started, config)
	if err := opened.start(ctx, command.Advice); err != nil {
		return nil, errors.Join(err, opened.Close())
	}
	return opened, nil
}
