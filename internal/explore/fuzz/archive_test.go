package fuzz

import (
	"testing"

	"example.com/framestep/internal/explore/moves"
	"example.com/framestep/internal/value"
)

func TestArchiveIsBounded(t *testing.T) {
	a := newArchive()
	for episode := range 1200 {
		// Each episode is long, and sees nothing but new things.
		seen := newObserver(a.insight, a.novelty())
		for tick := range 20 {
			seen.seeState(value.NewObject("name", value.Format(float64(episode*100+tick), 20)), tick)
		}
		a.merge(seen, make(moves.Script, 2000), 100)
		if episode%100 != 0 {
			continue
		}
		held, scripts := 0, map[*moves.Script]bool{}
		for _, c := range a.cells {
			if !scripts[c.script] {
				scripts[c.script], held = true, held+len(*c.script)
			}
		}
		if len(a.cells) > mostCells || len(a.byID) != len(a.cells) || held > mostMoves+2000 {
			t.Fatalf("after %d episodes it has %d cells, %d ids and %d moves", episode, len(a.cells), len(a.byID), held)
		}
	}
	if a.features < 2*mostCells {
		t.Errorf("it has seen only %d features", a.features)
	}
}
