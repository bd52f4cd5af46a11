// Package ebitenhost runs an Ebitengine game as a host, inside its process.
//
// framestep lays this package over the game's build, beside a patched engine that implements [Engine].
// It imports nothing of Ebitengine.
package ebitenhost

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"runtime"
	"strings"

	"example.com/framestep/internal/game/timeline"
	"example.com/framestep/internal/goagent/gametime"
	"example.com/framestep/internal/goagent/goverbs"
	"example.com/framestep/internal/goagent/guard"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/verdict"
	"example.com/framestep/internal/wire"
	"github.com/go-json-experiment/json/jsontext"
)

// The variables that a game gets beside those of package gametime.
const (
	RootVariable = "FRAMESTEP_ROOT" // the folder of its module
	DPRVariable  = "FRAMESTEP_DPR"  // it may ask for that before it runs
	// EngineVariable says which Ebitengine the game is built with, if that is not its own.
	EngineVariable = "FRAMESTEP_ENGINE"
)

var root, engineNote = os.Getenv(RootVariable), os.Getenv(EngineVariable)

// Engine is Ebitengine with a game in it. An error that is inconclusive is the machine's, and any other the game's.
type Engine interface {
	Devices
	// Game is what the game has passed to RunGame.
	Game() any
	// Open lays the game out, and gives the window's size in device pixels and the ticks in a second.
	Open(config host.Config) (window image.Point, hz float64, err error)
	// Tick updates and draws.
	Tick() error
	// Picture gives the window as the last tick has left it.
	Picture() (*image.NRGBA, error)
	Texts() []Text
	Viewport() Viewport
}

// Host is the game of this process.
type Host struct {
	engine   Engine
	config   host.Config
	info     host.Info
	timeline timeline.Timeline
	clock    gametime.Clock
	player   player
	verbs    goverbs.Table
	stopped  bool // a tick of this batch has failed, and no more may run
	end      func(error)
}

// Run serves framestep on a goroutine of its own, while the caller runs serveMainThread until that is told
// to stop. It gives the error with which the game has ended. When framestep hangs up, the process exits.
func Run(engine Engine, serveMainThread func(stop <-chan struct{})) (ended error) {
	stop := make(chan struct{})
	h := &Host{engine: engine, player: player{devices: engine}}
	h.end = func(err error) {
		ended = err
		runtime.Goexit()
	}
	go func() {
		defer close(stop)
		gametime.InGame(false)
		if err := wire.Serve(h.start); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
		os.Exit(0)
	}()
	gametime.Leave()
	serveMainThread(stop)
	gametime.Join()
	return ended
}

var abilities = []host.Ability{
	host.Keyboard, host.Mouse, host.Touch, host.Gamepad, host.Verbs, host.Pictures,
	host.State, host.Words, host.Diagnostics, host.Settled, host.Viewport, host.Texts, host.Regions, host.Region,
	host.Names, host.Scenarios, host.Checks, host.Saves, host.Controls,
}

func (h *Host) start(config host.Config) (host.Host, error) {
	h.config, h.info = config, host.Info{Name: "ebitengine", Abilities: abilities}
	err := play(func() (err error) {
		h.info.Window, h.info.Hz, err = h.engine.Open(config)
		return err
	})
	h.timeline = timeline.New(h.info.Hz, config.Deltas)
	return h, goverbs.WithStack(err)
}

// play runs the game's code, and then its other goroutines until they are blocked.
func play(run func() error) error {
	defer gametime.InGame(gametime.InGame(true))
	err := guard.Call(run)
	gametime.Rest()
	if caught, ok := errors.AsType[*guard.Panic](err); ok {
		blameGame(caught)
	}
	return err
}

// blameGame leaves the agent out of the stack, and names the game's own line.
func blameGame(caught *guard.Panic) {
	var stack []string
	source := ""
	for line := range strings.SplitSeq(caught.Stack, "\n") {
		_, place, _ := strings.Cut(strings.TrimSuffix(line, ")"), " (")
		if isInModule(place) {
			source = cmp.Or(source, place)
		}
		if !strings.Contains(place, "/zz_framestep_") && !strings.Contains(place, "/internal/framestep/") {
			stack = append(stack, line)
		}
	}
	caught.Source, caught.Stack = cmp.Or(source, caught.Source), strings.Join(stack, "\n")
}

// Info implements host.Host.
func (h *Host) Info() host.Info { return h.info }

// Do implements host.Host.
func (h *Host) Do(_ context.Context, ops []host.Op) (reply host.Reply, err error) {
	h.stopped = false
	for i := 0; i < len(ops) && err == nil; i++ {
		switch op := &ops[i]; op.Kind {
		case host.Step:
			for err == nil && tick < op.To && !h.stopped {
				err = h.step()
			}
		case host.Send:
			h.player.deliver(op.Input)
		case host.Read:
			reply.Results = append(reply.Results, goverbs.Result(func() (jsontext.Value, error) { return h.read(op) }))
		default:
			reply.Results = append(reply.Results, h.call(op))
		}
	}
	reply.Tick, reply.Events = tick, takeEvents()
	return reply, err
}

func (h *Host) step() error {
	tick++
	err := play(func() error {
		h.clock.Advance(h.timeline.Time(tick))
		return h.engine.Tick()
	})
	caught, isPanic := errors.AsType[*guard.Panic](err)
	switch {
	case err == nil:
	case isPanic:
		Emit("error", struct{ Message, Source, Stack string }{caught.Error(), caught.Source, caught.Stack})
		h.stopped = h.config.StopOnError
	case verdict.Of(err) == verdict.Inconclusive:
		return err
	default:
		h.end(err) // the game's main function decides what it means
	}
	return nil
}

// Picture implements host.Host.
func (h *Host) Picture(_ context.Context, layer string) (taken host.Picture, err error) {
	if layer != "" {
		return taken, errors.New("there are no layers")
	}
	err = guard.Call(func() (err error) {
		taken.Image, err = h.engine.Picture()
		return err
	})
	return taken, goverbs.WithStack(err)
}

// Close implements host.Host. The process ends instead.
func (h *Host) Close() error { return nil }
