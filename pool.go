package framestep

import (
	"cmp"
	"context"
	"errors"
	"sync"

	"example.com/framestep/internal/game/snapshot"
	"example.com/framestep/internal/game/timeline"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/mailbox"
	"example.com/framestep/internal/host/program"
	"example.com/framestep/internal/host/program/godot"
	"example.com/framestep/internal/host/program/golang"
	"example.com/framestep/internal/host/program/love"
	"example.com/framestep/internal/host/web"
	"example.com/framestep/internal/media/picture"
	"example.com/framestep/internal/media/reference"
	"example.com/framestep/internal/suite/playfile"
)

// Pool opens games in browsers that it keeps running, and builds each Go package once in its life.
// The games share nothing that they can see. It is safe for concurrent use.
type Pool struct {
	web       *web.Pool
	programs  *program.Pool
	builder   *golang.Builder
	love      *love.Launcher
	godot     *godot.Launcher
	mailboxes *mailbox.Pool
	claims    reference.Claims

	goSources sync.Map // of functions that list the files of a package, by folder
}

// NewPool makes a pool. It starts nothing yet.
func NewPool() *Pool {
	programs := program.NewPool()
	return &Pool{
		web: web.NewPool(), programs: programs, mailboxes: mailbox.NewPool(), builder: golang.NewBuilder(),
		love: love.NewLauncher(programs), godot: godot.NewLauncher(programs),
	}
}

// Close ends every browser and every game of the pool, but for live games, from which it detaches.
func (p *Pool) Close() error {
	p.builder.Close()
	p.programs.Close()
	p.mailboxes.Close()
	return p.web.Close()
}

// Open is like the function [Open], with what the pool has ready.
func (p *Pool) Open(ctx context.Context, target string, options Options) (*Game, error) {
	started := p.noteSources(ctx, target, options)
	game, err := p.open(ctx, target, options, func(config host.Config) (host.Host, error) { return p.start(ctx, target, config, options) })
	started(err)
	return game, err
}

func (p *Pool) open(ctx context.Context, target string, options Options, start func(host.Config) (host.Host, error)) (*Game, error) {
	var started host.Host
	config, err := options.config()
	if err == nil {
		started, err = start(config)
	}
	if err != nil {
		return nil, blame(err, "open", target)
	}
	game := &Game{
		ctx: ctx, host: started, options: options, claims: &p.claims,
		timeline: timeline.New(started.Info().Hz, options.Deltas),
		media:    picture.Folder{Dir: cmp.Or(options.MediaDir, playfile.OutFolder)},
	}
	if started.Info().IsLive {
		game.live = started.(host.Live)
	}
	game.states = snapshot.NewKeeper(stateSource{game})
	game.reopen = func() (*Game, error) {
		unwatched := options
		unwatched.Line, unwatched.Closing = nil, nil
		return p.open(ctx, target, unwatched, start)
	}
	if _, err := game.do(); err != nil {
		return nil, errors.Join(blame(err, "open", target), started.Close())
	}
	return game, nil
}

// start gives the host that runs target.
func (p *Pool) start(ctx context.Context, target string, config host.Config, options Options) (host.Host, error) {
	found, err := findTarget(target, options.Dir)
	if err != nil {
		return nil, err
	}
	switch found.kind {
	case liveTarget:
		return p.attach(ctx, found.folder, config, options)
	case pageTarget:
		return p.web.Open(ctx, found.path, config, options.page())
	}
	return p.startProgram(ctx, found, config, options)
}

// Prepare starts to compile the game at target if it is a Go package, so that Open need not wait for
// that. It returns at once, and runs none of the game. Whatever is wrong with it, Open says.
// It serves framestep's own commands, and may change.
func (p *Pool) Prepare(target string, options Options) {
	if found, err := findTarget(target, options.Dir); err == nil && found.kind == goTarget {
		noWait, cancel := context.WithCancel(context.Background())
		cancel()
		_, _ = p.builder.Build(noWait, found.folder, goAgent, options.Offline)
	}
}

// Refresh begins another run: the next Open of each Go package builds it again if its source has changed,
// a launch that has failed is tried again, and each reference picture may be written again.
// Call it while no game of the pool is in use.
// It serves framestep's own commands, and may change.
func (p *Pool) Refresh() {
	p.claims = reference.Claims{}
	p.builder.Forget()
	p.mailboxes.Forget()
	p.goSources.Clear()
}

// Anticipate uses a pause to get ready for more games like the last few, which then open sooner. It returns when
// that is done, or soon after ctx ends.
// It serves framestep's own commands, and may change.
func (p *Pool) Anticipate(ctx context.Context) { p.web.Anticipate(ctx) }
