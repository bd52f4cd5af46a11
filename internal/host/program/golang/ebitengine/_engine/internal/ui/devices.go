package ui

import (
	"slices"

	"github.com/hajimehoshi/ebiten/v2/internal/gamepad"
	"github.com/hajimehoshi/ebiten/v2/internal/gamepaddb"
)

// stageDevices holds the input for the next update.
type stageDevices struct {
	input InputState
	pads  []gamepad.VirtualGamepadState // if they have changed
}

func (d *stageDevices) readInputState(to *InputState) { d.input.copyAndReset(to) }

func (d *stageDevices) SetKey(key Key, isDown bool) {
	if isDown {
		d.input.setKeyPressed(key, theUI.InputTime())
	} else {
		d.input.setKeyReleased(key, theUI.InputTime())
	}
}

func (d *stageDevices) Button(button int, isDown bool) {
	if isDown {
		d.input.setMouseButtonPressed(MouseButton(button), theUI.InputTime())
	} else {
		d.input.setMouseButtonReleased(MouseButton(button), theUI.InputTime())
	}
}

func (d *stageDevices) Type(character rune) { d.input.appendRune(character) }
func (d *stageDevices) Point(x, y float64)  { d.input.CursorX, d.input.CursorY = x, y }
func (d *stageDevices) Wheel(x, y float64) {
	d.input.WheelX, d.input.WheelY = d.input.WheelX+x, d.input.WheelY+y
}

func (d *stageDevices) Touch(id int, isDown bool, x, y float64) {
	finger := Touch{ID: TouchID(id), X: x, Y: y}
	switch i := slices.IndexFunc(d.input.Touches, func(other Touch) bool { return other.ID == finger.ID }); {
	case i >= 0 && isDown:
		d.input.Touches[i] = finger
	case i >= 0:
		d.input.Touches = slices.Delete(d.input.Touches, i, i+1)
	case isDown:
		d.input.Touches = append(d.input.Touches, finger)
	}
}

func (d *stageDevices) Gamepad(buttons, axes []float64) {
	pad := gamepad.VirtualGamepadState{
		Name: "framestep", Axes: axes,
		StandardAxes:    map[gamepaddb.StandardAxis]float64{},
		StandardButtons: map[gamepaddb.StandardButton]gamepad.VirtualStandardGamepadButton{},
	}
	for i, value := range buttons {
		isPressed := value > gamepaddb.ButtonPressedThreshold
		pad.Buttons = append(pad.Buttons, isPressed)
		pad.StandardButtons[gamepaddb.StandardButton(i)] = gamepad.VirtualStandardGamepadButton{Pressed: isPressed, Value: value}
	}
	for i, value := range axes {
		pad.StandardAxes[gamepaddb.StandardAxis(i)] = value
	}
	d.pads = []gamepad.VirtualGamepadState{pad}
}
