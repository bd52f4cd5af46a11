// Package mailbox is the host for a game that runs on its own clock, and whose agent reads a folder.
// docs/mailbox.md describes the files in it.
package mailbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/verdict"
)

// Scheme starts a target that names a mailbox.
const Scheme = "mailbox:"

const (
	defaultAnswerTimeout = 5 * time.Second
	defaultLaunchTimeout = 2 * time.Minute
)

// Options says how to reach a live game. Its paths are absolute.
type Options struct {
	// Launch starts the game if it is not running. Without Args, nothing does.
	Launch Command
	// Build is the file or folder that the game must be running, if any.
	Build string
	Reset bool
	// Owner stands for the test that opens the game. Other owners in a pool wait for their turn.
	Owner string
	// AnswerTimeout is for how long the game may be silent, and LaunchTimeout how long it may take to start.
	AnswerTimeout, LaunchTimeout time.Duration
}

// Pool shares live games among the tests of one run. It is safe for concurrent use.
type Pool struct {
	mutex    sync.Mutex
	seats    map[string]*seat // by folder
	awaited  map[string]*seat // by owner
	failures map[string]error // of launches, so that one that has failed is not waited for by every test
}

// NewPool makes a pool.
func NewPool() *Pool {
	return &Pool{seats: map[string]*seat{}, awaited: map[string]*seat{}, failures: map[string]error{}}
}

// Open attaches to the game whose mailbox is dir.
func (p *Pool) Open(ctx context.Context, dir string, config host.Config, options Options) (host.Host, error) {
	options.AnswerTimeout = cmp.Or(options.AnswerTimeout, defaultAnswerTimeout)
	options.LaunchTimeout = cmp.Or(options.LaunchTimeout, defaultLaunchTimeout)
	if _, err := os.Stat(dir); err != nil && len(options.Launch.Args) == 0 {
		return nil, errNotRunning(dir)
	}
	dir, err := prepare(dir)
	if err != nil {
		return nil, err
	}
	g := newGame(p, dir, config, options)
	if err := g.sit(ctx); err != nil {
		return nil, err
	}
	if err := g.open(ctx); err != nil {
		return nil, errors.Join(err, g.Close())
	}
	return g, nil
}

func errNotRunning(dir string) error {
	return verdict.Inconclusivef("no running game reads the mailbox %s. Start the game with its agent on that folder, "+
		`or say how with the option launch: ["program", "argument"]`, dir)
}

// launchOnce runs launch, unless the same one has failed in this pool.
func (p *Pool) launchOnce(ctx context.Context, dir string, options Options, launch func() error) error {
	key := fmt.Sprint(dir, options.Launch, options.Build)
	p.mutex.Lock()
	err := p.failures[key]
	p.mutex.Unlock()
	if err != nil {
		return err
	}
	if err = launch(); ctx.Err() == nil {
		p.mutex.Lock()
		defer p.mutex.Unlock()
		p.failures[key] = err
	}
	return err
}

// Forget lets launches that have failed be tried again.
func (p *Pool) Forget() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	clear(p.failures)
}

// Close detaches from every game, and leaves each running.
func (p *Pool) Close() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	for dir, s := range p.seats {
		if s.owner != nil && s.lock.Locked() {
			removeLeases(dir)
		}
		s.unlock()
	}
}
