package framestep

import (
	"fmt"
	"time"

	"example.com/framestep/internal/game/snapshot"
	"example.com/framestep/internal/host"
)

const (
	mostTicks   = 1_000_000_000
	mostSamples = 1_000_000
	// A step that can be paused starts with firstStride ticks, and doubles that while it takes less than briskStride.
	firstStride = 120
	briskStride = 50 * time.Millisecond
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

// step runs n ticks. If the options have a Pause, it takes strides that are short enough to ask it often.
func (g *Game) step(n, budget int) error {
	if g.options.Pause == nil {
		return g.stride(n, budget)
	}
	for length := firstStride; ; {
		if err := g.options.Pause(); err != nil {
			return err
		}
		if n <= length {
			return g.stride(n, budget)
		}
		began := time.Now()
		if err := g.stride(length, 0); err != nil {
			return err
		}
		if n -= length; time.Since(began) < briskStride {
			length *= 2
		}
	}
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
