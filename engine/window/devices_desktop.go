//go:build !framestep && !js

package window

import (
	"example.com/framestep/engine"
	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// linesPerNotch is what browsers make of a notch of the wheel.
const linesPerNotch = 3

var mouseButtons = [...]struct {
	source ebiten.MouseButton
	button engine.Buttons
}{
	{ebiten.MouseButtonLeft, engine.Primary}, {ebiten.MouseButtonRight, engine.Secondary}, {ebiten.MouseButtonMiddle, engine.Auxiliary},
	{ebiten.MouseButton3, engine.Back}, {ebiten.MouseButton4, engine.Forward},
}

// devices passes what Ebitengine has heard since the last refresh to a surface.
type devices struct {
	surface *engine.Surface
	mouse   engine.PointerEvent
}

func (d *devices) poll(ratio float64) {
	d.pollKeys()
	d.pollMouse(ratio)
	d.pollFingers(ratio)
	d.pollPad()
}

// codeOf gives a key's KeyboardEvent.code, which is its name in Ebitengine but for the letters.
func codeOf(key ebiten.Key) string {
	if name := key.String(); len(name) != 1 {
		return name
	}
	return "Key" + key.String()
}

func (d *devices) pollKeys() {
	for key := range ebiten.KeyMax + 1 {
		pressed, released := inpututil.IsKeyJustPressed(key), inpututil.IsKeyJustReleased(key)
		if pressed {
			d.surface.Key(codeOf(key), true)
		}
		// Both are true of a key that went down and up within one refresh.
		if released || !pressed {
			d.surface.Key(codeOf(key), ebiten.IsKeyPressed(key) && !released)
		}
	}
}

func (d *devices) pollMouse(ratio float64) {
	x, y := ebiten.CursorPositionF()
	now := engine.PointerEvent{X: x / ratio, Y: y / ratio}
	for _, known := range mouseButtons {
		if ebiten.IsMouseButtonPressed(known.source) || inpututil.IsMouseButtonJustPressed(known.source) {
			now.Buttons |= known.button
		}
	}
	if now != d.mouse {
		d.mouse = now
		d.surface.Point(now)
	}
	dx, dy := ebiten.Wheel()
	d.surface.Wheel(-dx*linesPerNotch, -dy*linesPerNotch, engine.Lines)
}

func (d *devices) pollFingers(ratio float64) {
	for _, id := range ebiten.AppendTouchIDs(nil) {
		x, y := ebiten.TouchPosition(id)
		if lastX, lastY := inpututil.TouchPositionInPreviousTick(id); x != lastX || y != lastY || inpututil.TouchPressDuration(id) <= 1 {
			d.surface.Point(engine.PointerEvent{Device: engine.Touch, ID: int(id), X: float64(x) / ratio, Y: float64(y) / ratio, Buttons: engine.Primary})
		}
	}
	for _, id := range inpututil.AppendJustReleasedTouchIDs(nil) {
		d.surface.Cancel(engine.Touch, int(id))
	}
}

func (d *devices) pollPad() {
	var first pad
	for _, id := range ebiten.AppendGamepadIDs(nil) {
		if !ebiten.IsStandardGamepadLayoutAvailable(id) {
			continue
		}
		for i := range first.buttons {
			first.buttons[i] = ebiten.StandardGamepadButtonValue(id, ebiten.StandardGamepadButton(i))
		}
		for i := range first.axes {
			first.axes[i] = ebiten.StandardGamepadAxisValue(id, ebiten.StandardGamepadAxis(i))
		}
		break
	}
	first.report(d.surface, deadZone)
}
