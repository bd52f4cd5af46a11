package trace

import (
	"errors"
	"slices"
	"testing"

	"example.com/framestep/internal/game/journal"
	"example.com/framestep/internal/script"
	"pgregory.net/rapid"
)

func TestPaceStopsAtEachTickThatItHas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		end := rapid.IntRange(0, 5000).Draw(t, "end")
		picked := newCamera(nil, Game{Tick: end}, "").pictures
		for range rapid.IntRange(0, 3).Draw(t, "thinnings") {
			picked = picked.thinned()
		}
		var stops, wanted []int
		for tick := 0; tick <= end; tick = picked.after(tick) {
			stops = append(stops, tick)
		}
		for tick := range end + 1 {
			if picked.has(tick) {
				wanted = append(wanted, tick)
			}
		}
		if !slices.Equal(stops, wanted) || stops[len(stops)-1] != end || len(stops) > mostPictures+lastTicks+1 {
			t.Errorf("%+v stops at %v, and has %v", picked, stops, wanted)
		}
	})
}

func TestReplayEndsBeforeADeath(t *testing.T) {
	step := journal.Entry{Method: "Step", Args: []any{10}}
	for _, tc := range []struct {
		name        string
		calls       journal.Journal
		tick        int
		last, shown int
	}{
		{"in a step that the journal lacks", journal.Journal{step}, 93, 92, 2},
		{"in the first step", nil, 1, 0, 1},
		{"in a step that it has", journal.Journal{{Method: "Step", Args: []any{10}, Failed: true}}, 10, 9, 1},
		{"in a verb of several ticks", journal.Journal{step, {Method: "Debug", Args: []any{"walk"}, Tick: 10, Failed: true}}, 14, 10, 2},
		{"in a reading", journal.Journal{step}, 10, 10, 1},
	} {
		played := script.Played{Journal: tc.calls, Tick: tc.tick, Death: errors.New("it hung")}
		game := Record(script.Outcome{Failure: &script.Failure{}, Played: []script.Played{played}}, nil).Games[0]
		if shown := game.Outline().Calls; game.last() != tc.last || len(shown) != tc.shown {
			t.Errorf("%s: the replay ends at tick %d with the calls %v, want %d with %d", tc.name, game.last(), shown, tc.last, tc.shown)
		}
	}
}
