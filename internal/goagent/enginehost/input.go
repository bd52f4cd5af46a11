package enginehost

import (
	"example.com/framestep/engine"
	"example.com/framestep/internal/host"
)

var mouseButtons = map[string]engine.Buttons{
	"MouseLeft": engine.Primary, "MouseRight": engine.Secondary, "MouseMiddle": engine.Auxiliary,
	"MouseBack": engine.Back, "MouseForward": engine.Forward,
}

// player gives framestep's input to a surface, as a window would.
type player struct {
	surface *engine.Surface
	mouse   engine.PointerEvent
}

func (p *player) deliver(input *host.Input) {
	scale, offsetX, offsetY := p.surface.Fit()
	x, y := float64(input.X*scale), float64(input.Y*scale)
	switch input.Kind {
	case host.Key, host.Pad:
		p.surface.Key(input.Code, input.Down)
	case host.PadAxis:
		p.surface.Axis(input.Code, input.X)
	case host.Button:
		if p.mouse.Buttons &^= mouseButtons[input.Code]; input.Down {
			p.mouse.Buttons |= mouseButtons[input.Code]
		}
		p.surface.Point(p.mouse)
	case host.Move:
		p.mouse.X, p.mouse.Y = offsetX+x, offsetY+y
		p.surface.Point(p.mouse)
	case host.MoveBy:
		p.mouse.X, p.mouse.Y = p.mouse.X+x, p.mouse.Y+y
		p.surface.Point(p.mouse)
	case host.Wheel:
		p.surface.Wheel(input.X, input.Y, engine.Pixels)
	case host.Finger:
		if input.Down {
			p.surface.Point(engine.PointerEvent{Device: engine.Touch, ID: input.ID, X: offsetX + x, Y: offsetY + y, Buttons: engine.Primary})
		} else {
			p.surface.Cancel(engine.Touch, input.ID)
		}
	case host.Text: // a game on the engine hears keys, and this text has none
	}
}
