package framestep

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"time"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/picture"
	"example.com/framestep/internal/snapshot"
	"example.com/framestep/internal/value"
)

const (
	defaultWithin = 600
	mostTicks     = 1_000_000_000
	mostSamples   = 1_000_000
	// stillTicks is for how long a picture must not change to count as still.
	stillTicks = 6
)

// Tick is the number of ticks so far.
//
//framestep:property
func (g *Game) Tick() int { return g.tick }

// Time is the game time in ms: tick × 1000 / hz, without drift.
//
//framestep:property
func (g *Game) Time() float64 { return g.timeline.Time(g.tick) }

// Step runs n ticks. Two steps give the same game as one step of their sum. If the game throws,
// Step stops at the end of that tick and fails.
//
//framestep:default n 1
func (g *Game) Step(n int) error {
	if err := checkTicks(n, 0); err != nil {
		return blame(err, "step", n)
	}
	if g.live != nil { // its state will have moved on by the time that it is asked for
		return g.step(n, 0)
	}
	return g.step(n, g.reads.expect())
}

func checkTicks(n, least int) error {
	if n < least || n > mostTicks {
		return fmt.Errorf("a number of ticks must be a whole number from %d to %d", least, mostTicks)
	}
	return nil
}

// stride runs n ticks in one go. With a budget, the state comes back in the same round trip.
func (g *Game) stride(n, budget int) error {
	var prefetched []any
	err := g.change("Step", []any{n}, func() error {
		var parts []snapshot.Part
		if budget > 0 {
			parts = g.states.Prefetch(budget)
		}
		results, err := g.advance(g.tick+n, readOps(parts))
		for i, result := range results {
			part, err := decode(result, parts[i].Budget)
			if err != nil {
				break // whoever asks for this part gets the error
			}
			prefetched = append(prefetched, part)
		}
		return err
	})
	if err == nil && len(prefetched) > 0 {
		g.states.Prefetched(prefetched)
	}
	return err
}

// advance runs to tick end, releasing taps on the way, and then carries out ops.
func (g *Game) advance(end int, ops []host.Op) ([]host.Result, error) {
	if g.live != nil && !g.recording.wantsFrame() {
		return g.advanceLive(end, ops)
	}
	defer func() { g.player.Reach(g.tick) }()
	for g.player.NextRelease(end+1) <= end {
		if _, err := g.runTo(g.player.NextRelease(end)); err != nil {
			return nil, err
		}
		g.player.Reach(g.tick)
	}
	return g.runTo(end, ops...)
}

// WaitOptions bounds a wait.
type WaitOptions struct {
	// Within is the most ticks to run. The default is 600.
	Within *int `json:"within,omitzero"`
}

func (o WaitOptions) within() (int, error) {
	if o.Within == nil {
		return defaultWithin, nil
	}
	if err := checkTicks(*o.Within, 0); err != nil {
		return 0, fmt.Errorf("within is %d: %w", *o.Within, err)
	}
	return *o.Within, nil
}

// UntilError is the failure of a condition that never held.
type UntilError struct {
	Within int
	Trail  []string // the last values of what the condition read
	Thrown error    // the condition's own error at the last tick, if any
}

func (e *UntilError) Error() string {
	lines := append([]string{fmt.Sprintf("until: the condition is still false after %d ticks", e.Within)}, e.Trail...)
	if e.Thrown != nil {
		lines = append(lines, "it failed with: "+e.Thrown.Error())
	}
	return strings.Join(lines, "\n  ")
}

// Until steps to the first tick at which condition holds, which may be this one, and gives the ticks
// taken. At the limit it fails with the last values that condition read. A throw counts as "not yet".
// The condition may use any verb that only reads.
func (g *Game) Until(condition func(state Value) (bool, error), options ...WaitOptions) (int, error) {
	within, err := only(options).within()
	if err != nil {
		return 0, fmt.Errorf("until: %w", err)
	}
	var trail snapshot.Trail
	defer g.holdFrame()()
	for steps, start := 0, 0; ; steps++ {
		var holds bool
		state, thrown := g.states.State(value.PartBudget)
		if steps == 0 {
			start = g.tick
		}
		taken := g.ticksWaited(start, steps)
		if errors.As(thrown, new(*GameError)) || errors.Is(thrown, host.ErrTaken) {
			return taken, thrown
		}
		if err := g.watch(func() {
			if thrown == nil {
				holds, thrown = condition(Value{data: state})
			}
		}); err != nil || holds && thrown == nil {
			return taken, err
		}
		trail.Add(g.tick, state)
		if taken >= within {
			return taken, g.explain(&UntilError{Within: within, Thrown: thrown}, &trail, condition)
		}
		if err := g.step(1, value.PartBudget); err != nil {
			return taken, err
		}
	}
}

func (g *Game) explain(failure *UntilError, trail *snapshot.Trail, condition func(Value) (bool, error)) error {
	err := g.watch(func() {
		failure.Trail = trail.Explain(func(state any) { _, _ = condition(Value{data: state}) })
	})
	return cmp.Or(err, error(failure))
}

// watch runs a caller's function, which may only read. It gives the error that must end the wait
// even if that function has swallowed it.
func (g *Game) watch(callback func()) error {
	g.watching, g.misuse = true, nil
	defer func() { g.watching = false }()
	callback()
	return cmp.Or(g.lost, g.misuse)
}

// Sample runs n ticks and gives what pick returns after each. It may use any verb that only reads.
func (g *Game) Sample(n int, pick func(state Value) (any, error)) ([]any, error) {
	if err := checkTicks(n, 0); err != nil {
		return nil, blame(err, "sample", n)
	}
	if n > mostSamples {
		return nil, blame(fmt.Errorf("one call takes at most %d samples. Sum up as you go, in the function of until", mostSamples), "sample", n)
	}
	var samples []any
	defer g.holdFrame()()
	for range n {
		if err := g.step(1, value.PartBudget); err != nil {
			return nil, err
		}
		state, err := g.states.State(value.PartBudget)
		if err != nil {
			return nil, err
		}
		var picked any
		misuse := g.watch(func() { picked, err = pick(Value{data: state}) })
		if part, isPart := picked.(Value); isPart && err == nil {
			_, err = part.Whole()
		}
		if err = cmp.Or(misuse, err); err != nil {
			return nil, err
		}
		samples = append(samples, picked)
	}
	return samples, nil
}

// Settle steps until the game says that it has settled, by the settled function that it exposes.
// Without one, it steps until loads and animations are over and the picture has been still for
// 6 ticks. It gives the ticks taken, or fails at the limit.
func (g *Game) Settle(options ...WaitOptions) (int, error) {
	within, err := only(options).within()
	if err != nil {
		return 0, fmt.Errorf("settle: %w", err)
	}
	var stillness stillness
	defer g.holdFrame()()
	for steps, start := 0, 0; ; steps++ {
		obstacle, err := stillness.check(g)
		if steps == 0 {
			start = g.tick
		}
		taken := g.ticksWaited(start, steps)
		if err != nil || obstacle == "" {
			return taken, err
		}
		if taken >= within {
			return taken, fmt.Errorf("settle: after %d ticks %s. Wait for something in the state with until(), "+
				"or raise within", within, obstacle)
		}
		if err := g.step(1, 0); err != nil {
			return taken, err
		}
	}
}

// stillness follows a game from tick to tick until it comes to rest.
type stillness struct {
	hash  string
	ticks int
}

// check gives what keeps the game from counting as settled, or "".
func (s *stillness) check(g *Game) (string, error) {
	var settled struct {
		Said *bool
		Busy bool
	}
	switch err := g.read("settle", host.Settled, &settled); {
	case err != nil, settled.Said != nil && *settled.Said:
		return "", err
	case settled.Said != nil:
		return "the game still says that it has not settled", nil
	case settled.Busy:
		*s = stillness{}
		return "loads or animations are still under way", nil
	}
	now, err := g.picture("settle", "")
	if err != nil {
		return "", err
	}
	if hash := picture.Hash(now.Image); hash != s.hash {
		*s = stillness{hash: hash}
	} else if s.ticks++; s.ticks == stillTicks {
		return "", nil
	}
	return "the picture is still changing", nil
}

// RealtimeOptions sets the pace of Realtime.
type RealtimeOptions struct {
	// Scale is the ms of game time in a real one. The default is 1.
	Scale float64 `json:"scale,omitzero"`
}

// Realtime runs against the real clock for ms, sped up by scale, and gives the scale achieved. It
// always runs ms × scale of game time, so a slow machine takes longer and ends at the same tick.
func (g *Game) Realtime(ms float64, options ...RealtimeOptions) (float64, error) {
	scale := cmp.Or(only(options).Scale, 1)
	if !(ms > 0 && scale > 0 && ms*scale <= mostTicks) {
		return 0, blame(fmt.Errorf("ms and scale must be above 0, and their product at most %d", mostTicks), "realtime", argsWith(options, ms)...)
	}
	if g.live != nil {
		return g.realtimeLive(ms, scale)
	}
	began, origin := time.Now(), g.Time()
	elapsed := func() float64 { return float64(time.Since(began)) / float64(time.Millisecond) }
	for end := g.timeline.Reaching(origin + ms*scale); g.tick < end; {
		wait := (g.timeline.Time(g.tick+1)-origin)/scale - elapsed()
		select {
		case <-time.After(time.Duration(wait * float64(time.Millisecond))):
		case <-g.ctx.Done():
		}
		due := min(g.timeline.Reaching(origin+elapsed()*scale)-1, end)
		if err := g.step(max(due-g.tick, 1), 0); err != nil {
			return 0, err
		}
	}
	return (g.Time() - origin) / elapsed(), nil
}
