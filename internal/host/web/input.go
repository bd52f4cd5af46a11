package web

import (
	"context"
	"math"
	"slices"

	"example.com/framestep/internal/game/controls"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/web/cdp"
)

const (
	// A press this soon after the last, and this near, is the next of a double click.
	doubleClickSeconds = 0.5
	doubleClickPixels  = 4
	// The gamepad's triggers are axes to a test, and buttons to a page.
	sticks, firstTrigger = 4, 6
)

var (
	buttonNames  = []string{"left", "middle", "right", "back", "forward"}
	buttonBits   = []int{1, 4, 2, 8, 16}
	modifierBits = map[string]int{"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}
)

// fit is Fit of page/screen/viewport.ts.
type fit struct {
	Scale   float64 `json:"scale"`
	OffsetX float64 `json:"offsetX"`
	OffsetY float64 `json:"offsetY"`
}

// agentInput is Input of page/input/index.ts.
type agentInput struct {
	Kind    string  `json:"kind"`
	Index   int     `json:"index"`
	X       float64 `json:"x"`
	Y       float64 `json:"y"`
	Down    bool    `json:"down"`
	Buttons int     `json:"buttons"`
}

func inputOp(input agentInput) agentOp { return agentOp{Op: host.Op{Kind: host.Send}, Page: &input} }

// restOp lets the page finish what a real input event has started.
var restOp = agentOp{Op: host.Op{Kind: "rest"}}

// devices is the state of the keyboard and the mouse. Positions are in CSS pixels.
type devices struct {
	fit    fit
	locked bool

	modifiers []string // the codes that are down
	x, y      float64
	aimX      float64 // where the test thinks that the mouse is, which differs under pointer lock
	aimY      float64
	buttons   int
	real      int // those of buttons that the browser has seen go down
	lastPress press
}

type press struct {
	button, tick, count int
	x, y                float64
}

func (d *devices) modifierMask() (mask int) {
	for _, code := range d.modifiers {
		mask |= modifierBits[controls.Keys[code].Name]
	}
	return mask
}

// sendInput delivers what the browser can deliver on a fixed tick, and gives the op by which the
// agent does the rest.
func (p *page) sendInput(ctx context.Context, input host.Input) (agentOp, error) {
	d := &p.devices
	x, y := d.fit.OffsetX+input.X*d.fit.Scale, d.fit.OffsetY+input.Y*d.fit.Scale
	switch input.Kind {
	case host.Key:
		return restOp, p.sendKey(ctx, input.Code, input.Down)
	case host.Text:
		p.tab.Send("Input.dispatchKeyEvent", cdp.Params{"type": "keyDown", "key": input.Code, "text": input.Code})
		return restOp, p.wait(ctx, p.tab.Send("Input.dispatchKeyEvent", cdp.Params{"type": "keyUp", "key": input.Code}), nil)
	case host.Button:
		return p.sendButton(ctx, slices.Index(controls.MouseButtons, input.Code), input.Down)
	case host.Move:
		return p.sendMove(ctx, x, y)
	case host.MoveBy:
		return p.sendMoveBy(ctx, input.X*d.fit.Scale, input.Y*d.fit.Scale)
	case host.Wheel:
		return inputOp(agentInput{Kind: "wheel", X: input.X, Y: input.Y, Buttons: d.buttons}), nil
	case host.Finger:
		if !input.Down {
			return inputOp(agentInput{Kind: "lift", Index: input.ID}), nil
		}
		return inputOp(agentInput{Kind: "touch", Index: input.ID, X: x, Y: y}), nil
	case host.Pad:
		button := agentInput{Kind: "padButton", Index: slices.Index(controls.PadButtons, input.Code)}
		if input.Down {
			button.X = 1
		}
		return inputOp(button), nil
	default:
		axis := slices.Index(controls.PadAxes, input.Code)
		if axis >= sticks {
			return inputOp(agentInput{Kind: "padButton", Index: axis - sticks + firstTrigger, X: input.X}), nil
		}
		return inputOp(agentInput{Kind: "padAxis", Index: axis, X: input.X}), nil
	}
}

func (p *page) sendKey(ctx context.Context, code string, down bool) error {
	d, key := &p.devices, controls.Keys[code]
	d.modifiers = slices.DeleteFunc(d.modifiers, func(held string) bool { return held == code })
	if down && modifierBits[key.Name] != 0 {
		d.modifiers = append(d.modifiers, code)
	}
	mask := d.modifierMask()
	shift := mask&modifierBits["Shift"] != 0
	params := cdp.Params{
		"type": "keyUp", "code": code, "key": key.Value(shift), "windowsVirtualKeyCode": key.KeyCode,
		"location": key.Location, "isKeypad": key.Location == controls.Numpad, "modifiers": mask,
	}
	if down {
		params["type"] = "rawKeyDown"
		if text := key.Text(shift); text != "" && mask&^modifierBits["Shift"] == 0 {
			params["type"], params["text"] = "keyDown", text
		}
	}
	return p.wait(ctx, p.tab.Send("Input.dispatchKeyEvent", params), nil)
}

func (p *page) sendMove(ctx context.Context, x, y float64) (agentOp, error) {
	d := &p.devices
	if d.locked {
		return p.sendMoveBy(ctx, x-d.aimX, y-d.aimY)
	}
	d.x, d.y, d.aimX, d.aimY = x, y, x, y
	return inputOp(agentInput{Kind: "moved", X: x, Y: y}), p.moveMouse(ctx)
}

func (p *page) sendMoveBy(ctx context.Context, dx, dy float64) (agentOp, error) {
	d := &p.devices
	if !d.locked {
		return p.sendMove(ctx, min(max(d.x+dx, 0), float64(p.config.Width-1)), min(max(d.y+dy, 0), float64(p.config.Height-1)))
	}
	d.aimX, d.aimY = d.aimX+dx, d.aimY+dy
	return inputOp(agentInput{Kind: "lockedMove", X: dx, Y: dy, Buttons: d.buttons}), nil
}

// moveMouse tells the browser where the mouse is. The browser would hold that until its next real
// frame, but not past a key; the agent hides this one from the page.
func (p *page) moveMouse(ctx context.Context) error {
	button := "none"
	if i := slices.IndexFunc(buttonBits, func(bit int) bool { return p.devices.real&bit != 0 }); i >= 0 {
		button = buttonNames[i]
	}
	p.sendMouse("mouseMoved", button, 0)
	return p.wait(ctx, p.tab.Send("Input.dispatchKeyEvent", cdp.Params{"type": "keyUp", "code": "F24", "key": "F24"}), nil)
}

func (p *page) sendMouse(kind, button string, clicks int) *cdp.Call {
	d := &p.devices
	return p.tab.Send("Input.dispatchMouseEvent", cdp.Params{
		"type": kind, "x": d.x, "y": d.y, "button": button, "buttons": d.real, "clickCount": clicks, "modifiers": d.modifierMask(),
	})
}

func (p *page) sendButton(ctx context.Context, button int, down bool) (agentOp, error) {
	d, bit := &p.devices, buttonBits[button]
	d.buttons ^= bit
	if down && d.locked || !down && d.real&bit == 0 {
		return inputOp(agentInput{Kind: "lockedButton", Index: button, Down: down, Buttons: d.buttons}), nil
	}
	d.real ^= bit
	kind := "mouseReleased"
	if down {
		kind = "mousePressed"
		last, count := d.lastPress, 1
		if last.button == button && float64(p.tick-last.tick) < doubleClickSeconds*p.agent.Hz && math.Hypot(d.x-last.x, d.y-last.y) < doubleClickPixels {
			count += last.count
		}
		d.lastPress = press{button, p.tick, count, d.x, d.y}
	}
	return restOp, p.wait(ctx, p.sendMouse(kind, buttonNames[button], d.lastPress.count), nil)
}
