package planted

import (
	"errors"

	"example.com/framestep/engine"
	"example.com/framestep/internal/explore/moves"
)

// safe opens to a code of arrows, and a wrong one starts it over. It has no state to read: only its
// picture, with a lamp for each right arrow, tells how far a player has come.
type safe struct {
	bug string
	lit int
}

var (
	safeControls = []string{"ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"}
	safeCode     = []int{2, 0, 3, 3, 1, 2, 1, 0, 0, 3}
)

var safeBugs = []Bug{{
	Game: "safe", Name: "opened", Needs: "ten keys in order, seen only in the picture", IsDeep: true,
	Controls: safeControls, Shortest: safePath(), start: inProcess(func(bug string) *safe { return &safe{bug: bug} }),
}}

func safePath() (script moves.Script) {
	for _, arrow := range safeCode {
		script = append(script, hold(safeControls[arrow], 1, 1))
	}
	return script
}

func (*safe) Initialize(setup *engine.Setup[struct{}]) (struct{}, struct{}, error) {
	for _, code := range safeControls {
		setup.Actions.Bind(code, code)
	}
	return struct{}{}, struct{}{}, nil
}

func (g *safe) Update(s struct{}, frame *engine.Frame) (struct{}, error) {
	for arrow, code := range safeControls {
		if !frame.Input.Pressed(code) {
			continue
		}
		if g.lit++; arrow != safeCode[g.lit-1] {
			g.lit = 0
		}
		if g.lit == len(safeCode) {
			if g.lit = 0; g.bug == "opened" {
				return s, errors.New("the safe has nothing in it")
			}
		}
	}
	return s, nil
}

func (g *safe) Render(_ struct{}, stage *engine.Stage) error {
	for lamp := range safeCode {
		colour := grey
		if lamp < g.lit {
			colour = green
		}
		stage.Screen.FillRect(12+30*float64(lamp), 70, 26, 40, colour)
	}
	return nil
}
