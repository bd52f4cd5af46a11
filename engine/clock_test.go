package engine_test

import (
	"fmt"
	"testing"

	"example.com/framestep/engine"
)

const declined = -1

func deltas(clock engine.Clock, times ...float64) (all []float64) {
	for _, hostMs := range times {
		delta, due := clock.Tick(hostMs)
		if !due {
			delta = declined
		}
		all = append(all, delta)
	}
	return all
}

func TestClocks(t *testing.T) {
	steps := []float64{1, 2, 3}
	sequence := must(engine.SequenceClock(steps...))
	steps[0] = 99
	for name, tc := range map[string]struct {
		clock       engine.Clock
		times, want []float64
	}{
		"wall":                 {must(engine.WallClock()), []float64{500, 516, 900}, []float64{0, 16, 100}},
		"wall with a maximum":  {must(engine.WallClock(20)), []float64{0, 50}, []float64{0, 20}},
		"wall going back":      {must(engine.WallClock()), []float64{50, 20, 25}, []float64{0, 0, 5}},
		"paced":                {must(engine.PacedClock(100)), []float64{7, 16, 17, 26}, []float64{10, declined, 10, declined}},
		"paced catches up":     {must(engine.PacedClock(100, 2)), []float64{0, 30, 30, 30, 30}, []float64{10, 10, 10, 10, declined}},
		"paced resyncs":        {must(engine.PacedClock(100, 2)), []float64{0, 31, 40, 41}, []float64{10, 10, declined, 10}},
		"paced resyncs past 4": {must(engine.PacedClock(100)), []float64{0, 50, 50, 71, 71}, []float64{10, 10, 10, 10, declined}},
		"constant":             {must(engine.ConstantClock(5)), []float64{9, 0}, []float64{5, 5}},
		"sequence":             {sequence, make([]float64, 4), []float64{1, 2, 3, 1}},
		"jitter without room":  {must(engine.JitterClock(4, 4, 1)), make([]float64, 2), []float64{4, 4}},
	} {
		same(t, name, deltas(tc.clock, tc.times...), tc.want)
	}
}

func TestJitterIsUniformAndTheSameEverywhere(t *testing.T) {
	all := deltas(must(engine.JitterClock(10, 20, 1)), make([]float64, 4000)...)
	var fifths [5]int
	for _, delta := range all {
		fifths[int(delta-10)/2]++
	}
	for _, count := range fifths {
		if count < 700 || count > 900 {
			t.Errorf("the fifths of the range were hit %v times", fifths)
		}
	}
	same(t, "the first delta", fmt.Sprint(all[0]), "12.384231908738744")
	if deltas(must(engine.JitterClock(10, 20, 2)), 0)[0] == all[0] {
		t.Error("the seed makes no difference")
	}
}

func TestClocksRefuseBadNumbers(t *testing.T) {
	for _, bad := range notPositive {
		failWith(t, errorOf(engine.WallClock(bad)), fmt.Sprint("maximum of a wall clock is ", bad))
		failWith(t, errorOf(engine.PacedClock(bad)), fmt.Sprint("fps of a paced clock is ", bad))
		failWith(t, errorOf(engine.ConstantClock(bad)), fmt.Sprint("step of a constant clock is ", bad))
		failWith(t, errorOf(engine.RateClock(bad)), fmt.Sprint("rate of a clock is ", bad))
		failWith(t, errorOf(engine.SequenceClock(1, 2, bad)), fmt.Sprint("step 2 of a sequence clock is ", bad))
		failWith(t, errorOf(engine.JitterClock(bad, 5, 1)), fmt.Sprint(bad, " and 5"))
		failWith(t, errorOf(engine.JitterClock(5, bad, 1)), fmt.Sprint("5 and ", bad))
	}
	failWith(t, errorOf(engine.PacedClock(60, 0.5)), "resync of a paced clock is 0.5")
	failWith(t, errorOf(engine.SequenceClock()), "empty")
	failWith(t, errorOf(engine.JitterClock(6, 5, 1)), "6 and 5")
}

func TestTimeDoesNotDrift(t *testing.T) {
	r := start(t, engine.Options{})
	r.step(216_000)
	if got := r.Frame().TimeMs; got != 3_600_000 {
		t.Errorf("an hour of ticks is %v ms long", got)
	}
}

func TestADeclinedTickCountsButRunsNoFrame(t *testing.T) {
	r := start(t, engine.Options{Clock: must(engine.PacedClock(1e-6))})
	r.step(5)
	same(t, "frames", r.State(), 1)
}

func TestTheDefaultClockIsAWallClock(t *testing.T) {
	clock := must(engine.New(&counter{}, engine.Options{Width: 1, Height: 1})).Options().Clock
	same(t, "deltas", deltas(clock, 5, 8, 999), []float64{0, 3, 100})
}

func TestReplacingTheClockKeepsCountAndTime(t *testing.T) {
	first := must(engine.ConstantClock(10))
	r := start(t, engine.Options{Clock: first})
	for _, next := range []engine.Clock{first, must(engine.ConstantClock(1)), first} {
		r.SetClock(next)
		r.step(2)
	}
	same(t, "frame", r.Frame(), engine.FrameInfo{Count: 6, TimeMs: 42, LastDeltaMs: 10})
}
