// Package diverge finds where two runs of the same calls part.
package diverge

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"sync"

	"example.com/framestep"
	"example.com/framestep/internal/game/journal"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/value"
)

const (
	// bytesPerTick is how much state is read for each tick; a larger one is read less often.
	bytesPerTick = 2 << 10
	// smallBudget is the size in values over which a state costs far more than its bytes tell.
	smallBudget = 20_000
	sparseEvery = 30
	longestLeg  = 120
	shownBytes  = 80
)

// Opener opens a fresh game, the same each time.
type Opener func(context.Context) (*framestep.Game, error)

// Difference is the first thing that two runs did not have in common.
type Difference struct {
	Tick int `json:"tick"`
	// Path is that of a value in the state, like "state.ball.x", or else "the picture" or "the outcome".
	Path string `json:"path"`
	// Values is what each run had there. A picture has none.
	Values []string `json:"values,omitempty"`

	sameAt int // the last tick at which the two were seen to agree
}

const (
	inPicture = "the picture"
	inOutcome = "the outcome"
)

func (d *Difference) String() string {
	when := "at"
	if d.sameAt < d.Tick-1 {
		when = "by"
	}
	if d.Values == nil {
		return fmt.Sprintf("%s tick %d %s differs", when, d.Tick, d.Path)
	}
	return fmt.Sprintf("%s tick %d %s is %s in one run and %s in the other", when, d.Tick, d.Path, d.Values[0], d.Values[1])
}

// Between compares the states that two runs have at tick, and that they shared at the tick sameAt.
func Between(left, right any, sameAt, tick int) *Difference {
	found := value.FirstDifference(left, right)
	if found == nil {
		return nil
	}
	return &Difference{
		Tick: tick, sameAt: sameAt, Path: value.FormatPath(append([]string{"state"}, found.Path...)),
		Values: []string{value.Format(found.Left, shownBytes), value.Format(found.Right, shownBytes)},
	}
}

// Twins is a game with a second copy that gets the same calls, until the two differ.
type Twins struct {
	Game *framestep.Game
	// Difference is nil for as long as none has been seen.
	Difference *Difference
	// Watch, if it is set, is given each state of Game that is read.
	Watch func(framestep.Moment)

	twin               *framestep.Game // nil once it differs
	every, leastEvery  int
	isExact            bool
	sameAt, sameLookAt int
}

// OpenTwins opens both games.
func OpenTwins(ctx context.Context, open Opener) (*Twins, error) {
	t := &Twins{every: 1, leastEvery: 1, sameAt: -1, sameLookAt: -1}
	var errs [2]error
	Together(func() { t.Game, errs[0] = open(ctx) }, func() { t.twin, errs[1] = open(ctx) })
	if err := cmp.Or(errs[0], errs[1]); err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// Together runs two functions at the same time.
func Together(first, second func()) {
	var group sync.WaitGroup
	group.Go(second)
	first()
	group.Wait()
}

// Close ends both games.
func (t *Twins) Close() {
	for _, game := range []*framestep.Game{t.Game, t.twin} {
		if game != nil {
			_ = game.Close() // all that matters of it has been seen
		}
	}
}

// both does the same to each game that is left, and gives the error of the first.
func both[T any](t *Twins, act func(*framestep.Game) (T, error), compare func(left, right T) *Difference) (T, error) {
	if t.twin == nil {
		return act(t.Game)
	}
	var left, right T
	var leftErr, rightErr error
	Together(func() { left, leftErr = act(t.Game) }, func() { right, rightErr = act(t.twin) })
	if errors.Is(rightErr, framestep.ErrInconclusive) {
		return left, cmp.Or(leftErr, rightErr)
	}
	t.Difference = compare(left, right)
	if t.Difference == nil && (leftErr == nil) != (rightErr == nil) && !errors.Is(leftErr, framestep.ErrInconclusive) {
		tick := min(t.Game.Tick(), t.twin.Tick())
		t.Difference = &Difference{Tick: tick, sameAt: tick, Path: inOutcome, Values: []string{outcome(leftErr), outcome(rightErr)}}
	}
	if t.Difference != nil {
		_ = t.twin.Close() // it has served
		t.twin = nil
	}
	return left, leftErr
}

func outcome(err error) string {
	if err == nil {
		return "no error"
	}
	return value.Format(err.Error(), shownBytes)
}

// Read compares the states now. It comes first, since it learns how often the state can be afforded.
func (t *Twins) Read() error {
	if moment, err := t.Game.Moment(smallBudget); err == nil && moment.State == nil {
		t.leastEvery = sparseEvery
	}
	return t.observe(func(game *framestep.Game) ([]framestep.Moment, error) {
		moment, err := game.Moment(value.Limit)
		return []framestep.Moment{moment}, err
	})
}

// Play makes the calls, and compares the states on the way. It stops at the first that fails now and did not then.
func (t *Twins) Play(calls framestep.Journal) error {
	for _, call := range calls {
		if !call.IsStep() || !t.Game.Can(host.State) {
			replay := func(game *framestep.Game) ([]framestep.Moment, error) { return nil, journal.Journal{call}.Replay(game) }
			if err := t.observe(replay); err != nil {
				return err
			}
			continue
		}
		for end := t.Game.Tick() + call.Ticks(); t.Game.Tick() < end; {
			every := t.every
			if t.isExact {
				every = 1
			}
			leg := min(end-t.Game.Tick(), max(longestLeg*every/t.every, 1))
			reading := framestep.Reading{Every: every, Budget: value.Limit}
			err := t.observe(func(game *framestep.Game) ([]framestep.Moment, error) { return game.Trace(leg, reading) })
			if err != nil && (!call.Failed || t.Game.Err() != nil || t.Game.Tick() < end) {
				return err
			}
		}
	}
	return nil
}

func (t *Twins) observe(act func(*framestep.Game) ([]framestep.Moment, error)) error {
	moments, err := both(t, act, t.compare)
	for _, moment := range moments {
		t.every = min(max(1+len(moment.State)/bytesPerTick, t.leastEvery), longestLeg)
		if t.Watch != nil && moment.State != nil {
			t.Watch(moment)
		}
	}
	return err
}

func (t *Twins) compare(left, right []framestep.Moment) *Difference {
	for i := range min(len(left), len(right)) {
		if !bytes.Equal(left[i].State, right[i].State) {
			a, _ := value.Decode(left[i].State) // one that cannot be read counts as null
			b, _ := value.Decode(right[i].State)
			if found := Between(a, b, t.sameAt, left[i].Tick); found != nil {
				return found
			}
		}
		t.sameAt = left[i].Tick
	}
	return nil
}

// Look compares the pictures now, and gives that of Game. It gives nil on a host that has none.
func (t *Twins) Look() (*image.NRGBA, error) {
	if !t.Game.Can(host.Pictures) {
		return nil, nil
	}
	return both(t, func(game *framestep.Game) (*image.NRGBA, error) { return game.Image() }, func(left, right *image.NRGBA) *Difference {
		if left != nil && right != nil && !bytes.Equal(left.Pix, right.Pix) {
			return &Difference{Tick: t.Game.Tick(), sameAt: t.sameLookAt, Path: inPicture}
		}
		t.sameLookAt = t.Game.Tick()
		return nil
	})
}
