package framestep

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/mailbox"
	"example.com/framestep/internal/host/program"
	"example.com/framestep/internal/host/program/godot"
	"example.com/framestep/internal/host/program/golang"
	"example.com/framestep/internal/host/program/love"
	"example.com/framestep/internal/host/web"
	"example.com/framestep/internal/picture"
	"example.com/framestep/internal/reference"
	"example.com/framestep/internal/snapshot"
	"example.com/framestep/internal/timeline"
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

// OpenHost is like [Open] for a game in this process, which start makes. It serves package gametest.
func OpenHost(ctx context.Context, name string, options Options, start func(host.Config) (host.Host, error)) (*Game, error) {
	return new(Pool).open(ctx, name, options, start)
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
		media:    picture.Folder{Dir: cmp.Or(options.MediaDir, "framestep-out")},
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

func (p *Pool) start(ctx context.Context, target string, config host.Config, options Options) (host.Host, error) {
	target, err := ResolveTarget(target, options.Dir)
	if err != nil {
		return nil, err
	}
	if dir, isLive := strings.CutPrefix(target, mailbox.Scheme); isLive {
		return p.attach(ctx, dir, config, options)
	}
	if started, isOne, err := p.startOnEngine(ctx, target, config, options); isOne {
		return started, err
	}
	if folder, isGo := golang.Find(target); isGo {
		return p.startGo(ctx, folder, config, options)
	}
	page := web.Options{
		State: string(options.State), Expose: string(options.Expose), Storage: options.Storage, GPU: options.GPU,
		Touchscreen: options.Touchscreen, Network: options.Network, Hide: options.Hide, Reads: options.Reads, Routes: map[string]string{},
	}
	if options.Offline {
		page.Network = Network{"none"}
	}
	if options.Root != "" {
		page.Root = absolute(options.Root, options.Dir)
	}
	for prefix, path := range options.Routes {
		page.Routes[prefix] = absolute(path, options.Dir)
	}
	return p.web.Open(ctx, target, config, page)
}

// ResolveTarget makes a target that is a path absolute, starting from dir, and says so if it is not there.
func ResolveTarget(target, dir string) (string, error) {
	const kinds = "A target is a folder with index.html, an .html file, an http(s) URL, a Go main package, " +
		"a folder with main.lua or project.godot, a .love file or mailbox:DIR"
	if lower := strings.ToLower(target); strings.HasPrefix(lower, "http://") || strings.HasPrefix(lower, "https://") {
		return target, nil
	}
	if folder, isLive := strings.CutPrefix(target, mailbox.Scheme); isLive && folder != "" {
		return mailbox.Scheme + absolute(folder, dir), nil
	} else if isLive {
		return "", errors.New("mailbox: names no folder. Give the one that the game's agent reads, as in mailbox:./mod/.mailbox")
	}
	if target == "" {
		return "", errors.New("no game is named. " + kinds)
	}
	// The longest start that exists is the path, and the rest is a query or a fragment.
	for end := len(target); end > 0; end = strings.LastIndexAny(target[:end], "?#") {
		path := absolute(target[:end], dir)
		if _, err := os.Stat(path); err == nil {
			return path + target[end:], nil
		}
	}
	return "", fmt.Errorf("%s does not exist. %s", absolute(target, dir), kinds)
}

func absolute(path, dir string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	path, _ = filepath.Abs(path) // it fails only without a working directory, and then so does opening the path
	return path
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
