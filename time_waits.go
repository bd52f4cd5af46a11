package framestep

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"example.com/framestep/internal/game/snapshot"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/media/picture"
	"example.com/framestep/internal/value"
)

const (
	defaultWithin = 600
	// stillTicks is for how long a picture must not change to count as still.
	stillTicks = 6
)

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
