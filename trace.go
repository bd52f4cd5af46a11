package framestep

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"slices"

	"example.com/framestep/internal/host"
)

// Moment is the state after one tick.
type Moment struct {
	Tick int
	// State is in the value encoding. It is nil if the state is over the budget, or could not be read.
	State []byte
}

// Trace is Step that also gives the state after each tick whose number is a multiple of every, if it
// holds at most budget values. They all come in one round trip. If the game throws, Trace gives the
// moments up to that tick with the error.
//
//framestep:go
func (g *Game) Trace(n, every, budget int) (moments []Moment, err error) {
	if err := errors.Join(checkTicks(n, 0), checkTicks(every, 1), g.need("trace", host.State), g.needSteppedClock("trace")); err != nil {
		return nil, blame(err, "trace", n, every)
	}
	if g.recording.wantsFrame() {
		return nil, errors.New("trace takes no frames for a video. Stop the video first")
	}
	err = g.change("Step", []any{n}, func() error {
		// As in Sample, the state of a tick is read once the taps that end with it are released.
		for from, end := g.tick+1, g.tick+n; from <= end; {
			to := g.player.NextRelease(end + 1)
			part, err := g.traceTo(from, min(to, end), to-1, every, budget)
			g.player.Reach(g.tick)
			if moments = append(moments, part...); err != nil {
				return err
			}
			from = to
		}
		return nil
	})
	return moments, err
}

// traceTo runs to tick end, and reads the state at the ticks from first to last.
func (g *Game) traceTo(first, end, last, every, budget int) ([]Moment, error) {
	first = (first + every - 1) / every * every
	var ops []host.Op
	for tick := first; tick <= last; tick += every {
		ops = append(ops, host.Op{Kind: host.Step, To: tick}, readState(budget))
	}
	results, err := g.do(append(ops, host.Op{Kind: host.Step, To: end})...)
	var moments []Moment
	for i, result := range results {
		if tick := first + i*every; tick <= g.tick {
			moments = append(moments, momentOf(tick, result))
		}
	}
	return moments, err
}

// EventsSince gives the events that have come after the first count of them, and the count now.
// Unlike Events, it delivers no input, and leaves out those that are past the limit of their kind.
//
//framestep:go
func (g *Game) EventsSince(count int) ([]Event, int) {
	all := g.events.Kept()
	return g.eventsOf(all[min(count, len(all)):]), len(all)
}

// Moment gives the state now, as Trace would.
//
//framestep:go
func (g *Game) Moment(budget int) (Moment, error) {
	if !g.Can(host.State) {
		return Moment{Tick: g.tick}, nil
	}
	result, err := g.ask(readState(budget))
	return momentOf(g.tick, result), err
}

func readState(budget int) host.Op {
	return host.Op{Kind: host.Read, Name: string(host.State), Budget: budget}
}

func momentOf(tick int, result host.Result) Moment {
	if result.Error != "" || bytes.HasPrefix(result.Value, []byte(`{"$":"large"`)) {
		return Moment{Tick: tick}
	}
	return Moment{Tick: tick, State: result.Value}
}

// Can tells whether the host has an ability.
//
//framestep:go
func (g *Game) Can(ability host.Ability) bool {
	return slices.Contains(g.host.Info().Abilities, ability)
}

// Image gives what a player sees, without writing a file. The caller must not change it.
//
//framestep:go
func (g *Game) Image() (*image.NRGBA, error) {
	taken, err := g.picture("image", "")
	return taken.Image, err
}

// Controls is what a game listens to, as far as its host can tell without playing it.
type Controls struct {
	// Codes is all that the game has bound, where the host knows that.
	Codes []string
	// Words are the strings and numbers in the game's key listeners, which may name keys.
	Words []string
	// Devices has "wheel" and "touch" if the game listens to them.
	Devices []string
	// Places take a click, and Links lead out of the game.
	Places, Links []Rect
	// Stage is where the game is drawn, and Window all that a player sees.
	Stage, Window Rect
}

// Controls gives what the game listens to now. On a host with no such reading, only Window is set.
//
//framestep:go
func (g *Game) Controls() (controls Controls, err error) {
	viewport := Viewport{Scale: 1}
	if g.Can(host.Viewport) {
		viewport, err = g.Viewport()
	}
	if err == nil && g.Can(host.Controls) {
		err = g.read("controls", host.Controls, &controls)
	}
	if err != nil {
		return Controls{}, fmt.Errorf("cannot read the game's controls: %w", err)
	}
	controls.Window = viewport.design(g.host.Info().Window)
	return controls, nil
}
