package framestep

import (
	"context"
	"errors"

	"example.com/framestep/internal/host"
)

// Open starts the game at target and returns at tick 0: it has loaded, and no timer or frame has
// fired. A target is a folder with index.html, an .html file with or without a query, an http(s)
// URL, the folder of a Go main package, a folder with main.lua or a .love file for LÖVE, or a folder
// with project.godot. With mailbox:DIR it attaches to a live game, which runs on its own clock. A page
// has a browser to itself until Close; a [Pool] opens many games faster.
// Cancelling ctx interrupts any call on the game.
func Open(ctx context.Context, target string, options Options) (*Game, error) {
	pool := NewPool()
	game, err := pool.Open(ctx, target, options)
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	game.release = pool.Close
	return game, nil
}

// OpenHost is like [Open] for a game in this process, which start makes. It serves package gametest.
func OpenHost(ctx context.Context, name string, options Options, start func(host.Config) (host.Host, error)) (*Game, error) {
	return new(Pool).open(ctx, name, options, start)
}

// Close ends the game, after delivering any input that is still waiting. Later calls on it fail,
// but for tick, time and events. A live game is only detached from, and runs on. Closing twice is harmless. A test closes its games by itself.
func (g *Game) Close() error {
	if errors.Is(g.lost, errClosed) {
		return nil
	}
	var err error
	if g.lost == nil && g.ctx.Err() == nil {
		err = g.flush()
	}
	if g.options.Closing != nil {
		g.options.Closing(g)
	}
	g.states.Leave(false)
	g.lost = errClosed
	err = errors.Join(err, g.abandonVideo(), g.host.Close())
	if g.release != nil {
		err = errors.Join(err, g.release())
	}
	return err
}

// flush delivers the input that is waiting.
func (g *Game) flush() error {
	if ops := g.player.Take(); len(ops) > 0 {
		_, err := g.do(ops...)
		return err
	}
	return nil
}

// Reload loads the page again, as F5 does. The tick, the date and storage carry on.
func (g *Game) Reload() error {
	if err := g.need("reload", host.Reloads); err != nil {
		return err
	}
	return g.change("Reload", nil, func() error {
		_, err := g.do(host.Op{Kind: host.Reload})
		return err
	})
}
