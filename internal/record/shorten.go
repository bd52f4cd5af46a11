package record

import (
	"slices"

	"example.com/framestep"
	"example.com/framestep/internal/game/controls"
	"example.com/framestep/internal/game/journal"
)

// withTaps makes one call of each press and its release. The game gets the same input from calls that
// hands has made.
func withTaps(calls journal.Journal) (tidy journal.Journal) {
	pressed := map[any]int{}
	for _, call := range calls {
		switch call.Method {
		case "Hold":
			pressed[call.Args[0]] = len(tidy)
		case "Release":
			press := &tidy[pressed[call.Args[0]]]
			if press.Method = "Tap"; call.Tick > press.Tick+1 {
				press.Args = []any{call.Args[0], framestep.TapOptions{Ticks: call.Tick - press.Tick}}
			}
			continue
		}
		tidy.Note(call)
	}
	return tidy
}

// withoutAsides leaves out what a person does beside playing. Whether the game minds has to be tried.
func withoutAsides(calls journal.Journal) (lean journal.Journal) {
	isAside := hovering(calls)
	// The key with which the window was closed is still down.
	for i := len(calls) - 1; i >= 0 && calls[i].Method != "Release"; i-- {
		isAside[i] = isAside[i] || calls[i].Method == "Hold" && slices.Contains(closingKeys, controls.Keys[calls[i].Args[0].(string)].Name)
	}
	for i, call := range calls {
		if !isAside[i] {
			lean.Note(call)
		}
	}
	return lean
}

var closingKeys = []string{"Control", "Meta", "Alt"}

// hovering marks the moves with no button down, but for the last before each use of the mouse and the very last.
func hovering(calls journal.Journal) []bool {
	isHover := make([]bool, len(calls))
	lastMove, buttons := 0, 0
	for i, call := range calls {
		switch call.Method {
		case "Move":
			isHover[i], lastMove = buttons == 0, i
		case "Wheel", "MoveBy":
			isHover[lastMove] = false
		case "Hold", "Release":
			if slices.Contains(controls.MouseButtons, call.Args[0].(string)) {
				isHover[lastMove], buttons = false, buttons+map[string]int{"Hold": 1, "Release": -1}[call.Method]
			}
		}
	}
	if len(calls) > 0 {
		isHover[lastMove] = false
	}
	return isHover
}
