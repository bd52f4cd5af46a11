package framestep

import (
	"bytes"
	"cmp"
	"errors"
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
// It serves framestep's own commands, and may change.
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

// Moment gives the state now, as Trace would.
// It serves framestep's own commands, and may change.
//
//framestep:go
func (g *Game) Moment(budget int) (Moment, error) {
	if !g.Can(host.State) {
		return Moment{Tick: g.tick}, nil
	}
	result, err := g.ask(readState(nil, budget))
	return Moment{Tick: g.tick, State: stateIn(result)}, err
}

func stateIn(result host.Result) []byte {
	if result.Error != "" || bytes.HasPrefix(result.Value, []byte(`{"$":"large"`)) {
		return nil
	}
	return result.Value
}
