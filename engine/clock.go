package engine

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"example.com/framestep/internal/game/timeline"
)

const (
	defaultMaximumMs = 100
	defaultResync    = 4
)

// Clock decides the length of each frame. One clock serves one engine.
type Clock interface {
	// Tick maps the host time of a tick to a delta in ms, or declines the tick.
	Tick(hostMs float64) (deltaMs float64, due bool)
}

// ExactClock is a clock that ignores host time and knows the sum of its deltas, so that game time
// gathers no rounding errors.
type ExactClock interface {
	Clock
	// Elapsed gives the length in ms of its ticks so far.
	Elapsed() float64
}

// WallClock gives the time since the last tick, limited to maximumMs, or to 100 if that is left out.
// The first tick is 0 long, and so is one at which time has gone back.
func WallClock(maximumMs ...float64) (Clock, error) {
	clock := &wallClock{maximum: optional(maximumMs, defaultMaximumMs)}
	return checked(clock, checkPositive("the maximum of a wall clock", clock.maximum))
}

type wallClock struct {
	maximum, last float64
	started       bool
}

func (c *wallClock) Tick(hostMs float64) (delta float64, due bool) {
	if c.started {
		delta = min(max(hostMs-c.last, 0), c.maximum)
	}
	c.last, c.started = hostMs, true
	return delta, true
}

// PacedClock gives frames of 1000 / fps ms, and declines a tick before the next is due. It catches up
// on late frames, unless it is more than resync of them behind, or 4 if that is left out.
func PacedClock(fps float64, resync ...float64) (Clock, error) {
	clock := &pacedClock{interval: 1000 / fps, resync: optional(resync, defaultResync)}
	if !(clock.resync >= 1) {
		return nil, fmt.Errorf("the resync of a paced clock is %v. Give 1 or more", clock.resync)
	}
	return checked(clock, checkPositive("the fps of a paced clock", fps))
}

type pacedClock struct {
	interval, resync, due float64
	started               bool
}

func (c *pacedClock) Tick(hostMs float64) (float64, bool) {
	if c.started && hostMs < c.due {
		return 0, false
	}
	if !c.started || hostMs-c.due > c.resync*c.interval {
		c.due = hostMs
	}
	c.due, c.started = c.due+c.interval, true
	return c.interval, true
}

// ConstantClock gives frames of stepMs.
func ConstantClock(stepMs float64) (Clock, error) {
	return checked(newStepClock([]float64{stepMs}), checkPositive("the step of a constant clock", stepMs))
}

// RateClock is the constant clock of hz frames a second. Frame n ends at exactly n × 1000 / hz.
func RateClock(hz float64) (Clock, error) {
	return checked(&stepClock{steps: []float64{1000 / hz}, line: timeline.New(hz, nil)}, checkPositive("the rate of a clock", hz))
}

// SequenceClock gives frames as long as stepsMs in turn, over and over.
func SequenceClock(stepsMs ...float64) (Clock, error) {
	if len(stepsMs) == 0 {
		return nil, errors.New("the sequence of a clock is empty. Give one step or more")
	}
	var err error
	for i, step := range stepsMs {
		err = cmp.Or(err, checkPositive(fmt.Sprintf("step %d of a sequence clock", i), step))
	}
	return checked(newStepClock(slices.Clone(stepsMs)), err)
}

type stepClock struct {
	steps []float64
	line  timeline.Timeline
	ticks int
}

func newStepClock(steps []float64) *stepClock {
	return &stepClock{steps: steps, line: timeline.New(0, steps)}
}

func (c *stepClock) Tick(float64) (float64, bool) {
	c.ticks++
	return c.steps[(c.ticks-1)%len(c.steps)], true
}

func (c *stepClock) Elapsed() float64 { return c.line.Time(c.ticks) }

// JitterClock gives frames of a random length between two bounds, the same for a seed on every machine.
func JitterClock(minMs, maxMs float64, seed int64) (Clock, error) {
	if !isPositive(minMs) || !isPositive(maxMs) || maxMs < minMs {
		return nil, fmt.Errorf("the bounds of a jitter clock are %v and %v. Give two that are finite and above 0, the lesser first", minMs, maxMs)
	}
	return &jitterClock{least: minMs, spread: maxMs - minMs, random: newRandom(seed)}, nil
}

type jitterClock struct {
	least, spread, elapsed float64
	random                 *rand.Rand
}

func (c *jitterClock) Tick(float64) (float64, bool) {
	delta := c.least + float64(c.spread*c.random.Float64()) // the conversion forbids a fused multiply-add
	c.elapsed += delta
	return delta, true
}

func (c *jitterClock) Elapsed() float64 { return c.elapsed }

func optional(given []float64, otherwise float64) float64 {
	if len(given) == 0 {
		return otherwise
	}
	return given[0]
}

func checked(clock Clock, err error) (Clock, error) {
	if err != nil {
		return nil, err
	}
	return clock, nil
}

// timekeeper adds up the frames of whichever clock is in use.
type timekeeper struct {
	FrameInfo
	clock  Clock
	exact  ExactClock // the same clock, if it is one
	origin float64    // the game time at which that had run for 0 ms
}

var processStart = time.Now()

// HostTime gives the ms since the program started. A [Display] that uses it agrees with Advance.
func HostTime() float64 { return milliseconds(time.Since(processStart)) }

func (t *timekeeper) use(clock Clock) {
	t.clock = clock
	if t.exact, _ = clock.(ExactClock); t.exact != nil {
		t.origin = t.TimeMs - t.exact.Elapsed()
	}
}

// now gives the host time, for a clock that looks at it.
func (t *timekeeper) now() float64 {
	if t.exact != nil {
		return 0
	}
	return HostTime()
}

func (t *timekeeper) add(deltaMs float64) {
	t.Count, t.LastDeltaMs = t.Count+1, deltaMs
	if t.exact != nil {
		t.TimeMs = t.origin + t.exact.Elapsed()
	} else {
		t.TimeMs += deltaMs
	}
}
