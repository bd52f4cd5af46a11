package engine

import "slices"

// Actions names what a player can do.
//
// A code is a KeyboardEvent.code ("KeyW"), a gamepad button ("PadA"), an axis ("LeftX", "RightTrigger"),
// or one half of an axis ("LeftX-", "LeftX+"). One code may feed several actions.
type Actions struct {
	list   []action
	levels map[string]float64 // by code, for those that are not at rest
}

type action struct {
	name   string
	codes  []string
	analog bool
	value  float64
	edge   bool
}

// Bind makes name a digital action: its value is 0 or 1. Binding a name again replaces its codes and
// clears its value and edge, but keeps its place in the order.
func (a *Actions) Bind(name string, codes ...string) { a.bind(name, codes, false) }

// BindAnalog is Bind for an action whose value is how far an axis or button is pushed. A key gives 1.
func (a *Actions) BindAnalog(name string, codes ...string) { a.bind(name, codes, true) }

func (a *Actions) bind(name string, codes []string, analog bool) {
	bound := action{name: name, analog: analog}
	for _, code := range codes {
		bound.codes = append(bound.codes, physical(code))
	}
	if old := a.find(name); old != nil {
		*old = bound
	} else {
		a.list = append(a.list, bound)
	}
}

// physical gives one name to a trigger, which is both a button and an axis.
func physical(code string) string {
	switch code {
	case "LeftTrigger":
		return "PadLT"
	case "RightTrigger":
		return "PadRT"
	}
	return code
}

// Names lists the actions in the order of their first binding.
func (a *Actions) Names() []string {
	names := make([]string, len(a.list))
	for i := range a.list {
		names[i] = a.list[i].name
	}
	return names
}

func (a *Actions) find(name string) *action {
	for i := range a.list {
		if a.list[i].name == name {
			return &a.list[i]
		}
	}
	return nil
}

func (a *Actions) set(code string, level float64) {
	if !(level > 0) {
		level = 0
	}
	if level = min(level, 1); level == a.levels[code] {
		return
	}
	a.levels[code] = level
	for i := range a.list {
		if action := &a.list[i]; slices.Contains(action.codes, code) {
			action.follow(a.levels)
		}
	}
}

func (a *action) follow(levels map[string]float64) {
	value := 0.0
	for _, code := range a.codes {
		value = max(value, levels[code])
	}
	if value > 0 && !a.analog {
		value = 1
	}
	a.value, a.edge = value, a.edge || a.value == 0 && value > 0
}

// Input is what the player is doing. An edge is true for one read, and is dropped at the end of the
// frame if nothing has read it.
type Input struct {
	actions        Actions
	pointers       pointers
	wheelX, wheelY float64
}

// Value gives the value of an action, from 0 to 1. An unknown action gives 0.
func (in *Input) Value(name string) float64 {
	if action := in.actions.find(name); action != nil {
		return action.value
	}
	return 0
}

// Held tells whether the value of an action is above 0.
func (in *Input) Held(name string) bool { return in.Value(name) > 0 }

// Axis gives the value of positive less that of negative.
func (in *Input) Axis(negative, positive string) float64 {
	return in.Value(positive) - in.Value(negative)
}

// Pressed reads the edge that is set when an action leaves 0, even if it is back there already.
func (in *Input) Pressed(name string) bool {
	action := in.actions.find(name)
	if action == nil || !action.edge {
		return false
	}
	action.edge = false
	return true
}

// Pointer gives the primary pointer: the mouse, or the first finger.
func (in *Input) Pointer() Pointer { return in.pointers.primary }

// PointerPressed reads the edge that is set when the primary pointer presses button.
func (in *Input) PointerPressed(button Buttons) bool { return in.pointers.pressed.take(button) }

// PointerReleased reads the edge that is set when the primary pointer lets go of button.
func (in *Input) PointerReleased(button Buttons) bool { return in.pointers.released.take(button) }

// Contacts gives a copy of the pointers that are held, oldest first.
func (in *Input) Contacts() []Contact { return slices.Clone(in.pointers.contacts) }

// Samples gives a copy of the first 1024 things that pointers have done since the last frame, in order.
func (in *Input) Samples() []Sample { return slices.Clone(in.pointers.samples) }

// Wheel gives the wheel's travel since the last frame, in logical units. Right and down are positive.
func (in *Input) Wheel() (dx, dy float64) { return in.wheelX, in.wheelY }

func (in *Input) close() {
	for i := range in.actions.list {
		in.actions.list[i].edge = false
	}
	in.pointers.pressed, in.pointers.released, in.pointers.samples = 0, 0, in.pointers.samples[:0]
	in.wheelX, in.wheelY = 0, 0
}
