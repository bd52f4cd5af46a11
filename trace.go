package framestep

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"example.com/framestep/internal/host"
)

// Reading asks Trace for the part of the state at Path, after each tick whose number is a multiple of Every.
type Reading struct {
	Path  []string
	Every int
	// Budget is the most values that the part may hold.
	Budget int
}

// Moment is the state after one tick, or a part of it.
type Moment struct {
	Tick int
	// Reading is the index of the one that asked for it.
	Reading int
	// State is in the value encoding. It is nil if it is over the budget, or could not be read.
	State []byte
}

// Trace is Step that also takes readings on the way, in one round trip for all ticks that have no input.
// If the game throws, Trace gives the moments up to that tick with the error.
//
//framestep:go
func (g *Game) Trace(n int, readings ...Reading) (moments []Moment, err error) {
	err = cmp.Or(checkTicks(n, 0), g.needSteppedClock("trace"))
	for _, reading := range readings {
		err = cmp.Or(err, checkTicks(reading.Every, 1), g.need("trace", host.State))
	}
	if err == nil && g.recording.wantsFrame() {
		err = errors.New("it takes no frames for a video. Stop the video first")
	}
	if err != nil {
		return nil, blame(err, "trace", n)
	}
	err = g.change("Step", []any{n}, func() error {
		// As in Sample, the state of a tick is read once the taps that end with it are released.
		for from, end := g.tick+1, g.tick+n; from <= end; {
			to := g.player.NextRelease(end + 1)
			part, err := g.traceTo(from, to-1, min(to, end), readings)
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

// traceTo takes the readings of the ticks from first to last, and runs on to tick end.
func (g *Game) traceTo(first, last, end int, readings []Reading) ([]Moment, error) {
	var ops []host.Op
	var moments []Moment
	at := g.tick
	for tick := first; tick <= last && len(readings) > 0; tick++ {
		for i, reading := range readings {
			if tick%reading.Every != 0 {
				continue
			}
			if at < tick {
				ops, at = append(ops, host.Op{Kind: host.Step, To: tick}), tick
			}
			ops, moments = append(ops, readState(reading.Path, reading.Budget)), append(moments, Moment{Tick: tick, Reading: i})
		}
	}
	if at < end {
		ops = append(ops, host.Op{Kind: host.Step, To: end})
	}
	if len(ops) == 0 {
		return nil, nil // a release that is waiting goes with the next step
	}
	results, err := g.do(ops...)
	for i, result := range results {
		moments[i].State = stateIn(result)
	}
	return slices.DeleteFunc(moments[:len(results)], func(moment Moment) bool { return moment.Tick > g.tick }), err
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
	result, err := g.ask(readState(nil, budget))
	return Moment{Tick: g.tick, State: stateIn(result)}, err
}

func readState(path []string, budget int) host.Op {
	return host.Op{Kind: host.Read, Name: string(host.State), Path: path, Budget: budget}
}

func stateIn(result host.Result) []byte {
	if result.Error != "" || bytes.HasPrefix(result.Value, []byte(`{"$":"large"`)) {
		return nil
	}
	return result.Value
}

// Hurry makes a tick count as hung once it has burned that many seconds of CPU, on a host that can tell.
// It is for a search that meets the same hang again and again.
//
//framestep:go
func (g *Game) Hurry(seconds float64) {
	if hurried, can := g.host.(host.Hurried); can {
		hurried.Hurry(seconds)
	}
}

// Twin opens the same game again, at tick 0. It works also once this one is closed.
//
//framestep:go
func (g *Game) Twin() (*Game, error) { return g.reopen() }

// IsLive tells whether the game runs on its own clock, so that it cannot be played twice alike.
//
//framestep:go
func (g *Game) IsLive() bool { return g.host.Info().IsLive }

// Can tells whether the host has an ability.
//
//framestep:go
func (g *Game) Can(ability host.Ability) bool {
	return slices.Contains(g.host.Info().Abilities, ability)
}

// Image gives what a player sees, or one layer of it, without writing a file. The caller must not change it.
//
//framestep:go
func (g *Game) Image(layer ...string) (*image.NRGBA, error) {
	taken, err := g.picture("image", only(layer))
	return taken.Image, err
}

// Controls is what a game listens to, as far as its host can tell without playing it.
type Controls struct {
	// Codes is all that the game has bound. It is nil where the host does not know.
	Codes []string
	// Words are the strings and numbers in the game's key listeners, which may name keys.
	Words []string
	// Devices has "wheel" and "touch" if the game listens to them.
	Devices []string
	// Places take a click, and Links lead out of the game.
	Places, Links []Rect
	// Stage is where the game is drawn, and Window all that a player sees.
	Stage, Window Rect
	// Canvases is how many a page shows.
	Canvases int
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
