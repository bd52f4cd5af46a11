package ebitenhost

import (
	"slices"
	"strings"

	"example.com/framestep/internal/game/controls"
	"example.com/framestep/internal/host"
)

// notch is how many pixels make one step of a wheel, as in a browser.
const notch = 100

// Devices is where input goes. Positions are in the units of the game's screen.
type Devices interface {
	// Key takes a name as ebiten.Key reads it.
	Key(name string, isDown bool)
	Type(character rune)
	// Button takes an ebiten.MouseButton.
	Button(button int, isDown bool)
	Point(x, y float64)
	Wheel(x, y float64)
	Touch(id int, isDown bool, x, y float64)
	// Gamepad plugs in a standard gamepad, and gives it these values from now on.
	Gamepad(buttons, axes []float64)
}

// player gives framestep's input to the devices, as a window would.
type player struct {
	devices       Devices
	x, y          float64
	held          map[string]bool
	buttons, axes []float64
}

func (p *player) deliver(input *host.Input) {
	switch input.Kind {
	case host.Key:
		p.key(input.Code, input.Down)
	case host.Text:
		p.write(input.Code)
	case host.Button:
		p.devices.Button(slices.Index(controls.MouseButtons, input.Code), input.Down)
	case host.Move:
		p.x, p.y = input.X, input.Y
		p.devices.Point(p.x, p.y)
	case host.MoveBy:
		p.x, p.y = p.x+input.X, p.y+input.Y
		p.devices.Point(p.x, p.y)
	case host.Wheel:
		p.devices.Wheel(-input.X/notch, -input.Y/notch)
	case host.Finger:
		p.devices.Touch(input.ID, input.Down, input.X, input.Y)
	case host.Pad, host.PadAxis:
		p.pad(input)
	}
}

func (p *player) key(code string, isDown bool) {
	if p.held == nil {
		p.held = map[string]bool{}
	}
	p.held[code] = isDown
	p.devices.Key(strings.TrimPrefix(code, "Key"), isDown)
	if isDown && !p.holds("Control") && !p.holds("Alt") && !p.holds("Meta") {
		p.write(controls.Keys[code].Text(p.holds("Shift")))
	}
}

func (p *player) holds(modifier string) bool {
	return p.held[modifier+"Left"] || p.held[modifier+"Right"]
}

func (p *player) write(text string) {
	for _, character := range text {
		p.devices.Type(character)
	}
}

// triggers are axes to framestep, and buttons with a value to Ebitengine.
var triggers = map[string]string{"LeftTrigger": "PadLT", "RightTrigger": "PadRT"}

func (p *player) pad(input *host.Input) {
	if p.buttons == nil {
		p.buttons, p.axes = make([]float64, len(controls.PadButtons)), make([]float64, len(controls.PadAxes)-len(triggers))
	}
	switch trigger, isTrigger := triggers[input.Code]; {
	case isTrigger:
		p.buttons[slices.Index(controls.PadButtons, trigger)] = input.X
	case input.Kind == host.PadAxis:
		p.axes[slices.Index(controls.PadAxes, input.Code)] = input.X
	case input.Down:
		p.buttons[slices.Index(controls.PadButtons, input.Code)] = 1
	default:
		p.buttons[slices.Index(controls.PadButtons, input.Code)] = 0
	}
	p.devices.Gamepad(p.buttons, p.axes)
}
