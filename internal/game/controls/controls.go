// Package controls names the keys, buttons and axes that a player has.
package controls

import (
	"fmt"
	"maps"
	"slices"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/suggest"
)

// MouseButtons are in the order of MouseEvent.button.
var MouseButtons = []string{"MouseLeft", "MouseMiddle", "MouseRight", "MouseBack", "MouseForward"}

// PadButtons are in the order of the standard gamepad.
var PadButtons = []string{
	"PadA", "PadB", "PadX", "PadY", "PadLB", "PadRB", "PadLT", "PadRT", "PadBack", "PadStart",
	"PadLS", "PadRS", "PadUp", "PadDown", "PadLeft", "PadRight", "PadHome",
}

// PadAxes are the two sticks in the order of the standard gamepad, then the triggers.
var PadAxes = []string{"LeftX", "LeftY", "RightX", "RightY", "LeftTrigger", "RightTrigger"}

// Codes lists everything that can be held.
func Codes() []string {
	return slices.Concat(slices.Sorted(maps.Keys(Keys)), MouseButtons, PadButtons)
}

// KindOf tells which device code belongs to.
func KindOf(code string) (host.InputKind, error) {
	if _, ok := Keys[code]; ok {
		return host.Key, nil
	}
	if slices.Contains(MouseButtons, code) {
		return host.Button, nil
	}
	if slices.Contains(PadButtons, code) {
		return host.Pad, nil
	}
	nearest, _, ok := Typing(code)
	if !ok && slices.Contains(Codes(), "Arrow"+code) {
		nearest = "Arrow" + code
	}
	if nearest == "" {
		nearest = suggest.Nearest(code, Codes())
	}
	if nearest != "" {
		return "", fmt.Errorf("no such key or button. Did you mean %q?", nearest)
	}
	return "", fmt.Errorf("no such key or button. Keys have their KeyboardEvent.code, like KeyW, Space and ArrowLeft; "+
		"the buttons are %s", suggest.List(slices.Concat(MouseButtons, PadButtons)))
}
