package framestep

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"example.com/framestep/internal/game/controls"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/suggest"
)

const (
	mostFingers = 10
	mostTyped   = 100_000
)

// input queues input of one kind, which the game gets before its next tick or reading.
func (g *Game) input(kind host.InputKind, method string, args []any, queue func()) error {
	if err := g.need(verbName(method), kind.Ability()); err != nil {
		return err
	}
	return g.change(method, args, func() error {
		queue()
		return nil
	})
}

// press is input for a key or button that is named by the first of args.
func (g *Game) press(method string, args []any, queue func(kind host.InputKind)) error {
	kind, err := controls.KindOf(args[0].(string))
	if err != nil {
		return blame(err, verbName(method), args[0])
	}
	return g.input(kind, method, args, func() { queue(kind) })
}

// Hold presses a key or button and keeps it down. A key has its KeyboardEvent.code, like "KeyW",
// "Space" or "ArrowLeft", and never repeats. The buttons are MouseLeft, MouseMiddle, MouseRight,
// MouseBack, MouseForward, PadA, PadB, PadX, PadY, PadLB, PadRB, PadLT, PadRT, PadBack, PadStart,
// PadLS, PadRS, PadUp, PadDown, PadLeft, PadRight and PadHome. Like all input, it does not step.
func (g *Game) Hold(code string) error {
	return g.press("Hold", []any{code}, func(kind host.InputKind) { g.player.Hold(kind, code, controls.Forever) })
}

// Release lets go of a key or button. If it is not down, nothing happens.
func (g *Game) Release(code string) error {
	return g.press("Release", []any{code}, func(host.InputKind) { g.player.Release(code) })
}

// TapOptions sets the length of a tap.
type TapOptions struct {
	// Ticks is for how many ticks it stays down. The default is 1.
	Ticks int `json:"ticks,omitzero"`
}

// Tap presses a key or button now and releases it after the next tick, so a game that polls sees it
// for exactly one tick. If it is down already, it is released first.
func (g *Game) Tap(code string, options ...TapOptions) error {
	ticks := cmp.Or(only(options).Ticks, 1)
	if err := checkTicks(ticks, 1); err != nil {
		return blame(err, "tap", argsWith(options, code)...)
	}
	return g.press("Tap", argsWith(options, code), func(kind host.InputKind) {
		g.player.Release(code)
		g.player.Hold(kind, code, g.tick+ticks)
	})
}

// Type presses and releases the keys for text, with Shift where a US keyboard needs it, all before
// the next tick. A character that has no key is inserted as an input method would.
func (g *Game) Type(text string) error {
	if utf8.RuneCountInString(text) > mostTyped {
		return blame(fmt.Errorf("one call types at most %d characters. Type it in parts, with a step between them", mostTyped), "type", text)
	}
	return g.input(host.Key, "Type", []any{text}, func() {
		for _, character := range strings.ReplaceAll(text, "\r\n", "\n") {
			g.player.Type(string(character))
		}
	})
}

// PointOptions says what a position is measured from.
type PointOptions struct {
	// In makes the position relative to the top left corner of a region.
	In Region `json:"in,omitzero"`
}

// locate turns a position into design units of the whole game.
func (g *Game) locate(verb string, x, y float64, in Region) (float64, float64, error) {
	if err := checkFinite(verb, x, y); err != nil || in == (Region{}) {
		return x, y, err
	}
	bounds, err := g.bounds(verb, in)
	return bounds.X + x, bounds.Y + y, err
}

func checkFinite(verb string, x, y float64) error {
	if sum := x + y; math.IsNaN(sum) || math.IsInf(sum, 0) {
		return blame(errors.New("both numbers must be finite"), verb, x, y)
	}
	return nil
}

// Move puts the mouse at a position: in the game's design units if it declares a size, and else in
// CSS pixels of the window.
func (g *Game) Move(x, y float64, options ...PointOptions) error {
	atX, atY, err := g.locate("move", x, y, only(options).In)
	if err != nil {
		return err
	}
	return g.input(host.Move, "Move", argsWith(options, x, y), func() {
		g.player.Send(host.Input{Kind: host.Move, X: atX, Y: atY})
	})
}

// MoveBy moves the mouse from where it is. Under pointer lock there is no edge to stop it.
func (g *Game) MoveBy(dx, dy float64) error { return g.turn(host.MoveBy, "MoveBy", dx, dy) }

// Wheel turns the mouse wheel where the mouse is, by pixels; right and down are positive.
func (g *Game) Wheel(dx, dy float64) error { return g.turn(host.Wheel, "Wheel", dx, dy) }

func (g *Game) turn(kind host.InputKind, method string, dx, dy float64) error {
	if err := checkFinite(verbName(method), dx, dy); err != nil {
		return err
	}
	return g.input(kind, method, []any{dx, dy}, func() { g.player.Send(host.Input{Kind: kind, X: dx, Y: dy}) })
}

// Click moves the mouse to a position and taps its left button.
func (g *Game) Click(x, y float64, options ...PointOptions) error {
	atX, atY, err := g.locate("click", x, y, only(options).In)
	if err != nil {
		return err
	}
	return g.input(host.Button, "Click", argsWith(options, x, y), func() { g.player.Click(atX, atY, g.tick+1) })
}

// ClickRegion clicks the centre of the part of a region that is in the window.
//
//framestep:verb click
func (g *Game) ClickRegion(region Region) error {
	bounds, err := g.bounds("click", region)
	if err != nil {
		return err
	}
	viewport, err := g.Viewport()
	if err != nil {
		return err
	}
	if bounds = bounds.intersect(viewport.design(g.host.Info().Window)); bounds.Width <= 0 || bounds.Height <= 0 {
		return blame(errors.New("no part of that region is in the window. Show it first, or open a larger window"), "click", region)
	}
	return g.input(host.Button, "ClickRegion", []any{region}, func() {
		g.player.Click(bounds.X+bounds.Width/2, bounds.Y+bounds.Height/2, g.tick+1)
	})
}

// Touch puts finger id down at a position. If it is down already, it moves there.
func (g *Game) Touch(id int, x, y float64, options ...PointOptions) error {
	if fingers := g.player.Fingers(); id < 0 || len(fingers) == mostFingers && !slices.Contains(fingers, id) {
		return blame(fmt.Errorf("an id is 0 or more, and at most %d fingers can be down", mostFingers), "touch", id, x, y)
	}
	atX, atY, err := g.locate("touch", x, y, only(options).In)
	if err != nil {
		return err
	}
	return g.input(host.Finger, "Touch", argsWith(options, id, x, y), func() { g.player.Touch(id, atX, atY) })
}

// Lift takes finger id off the screen.
func (g *Game) Lift(id int) error {
	if fingers := g.player.Fingers(); !slices.Contains(fingers, id) {
		return blame(fmt.Errorf("that finger is not down; the ones that are: %v. Put it down with touch()", fingers), "lift", id)
	}
	return g.input(host.Finger, "Lift", []any{id}, func() { g.player.Lift(id) })
}

// Axis sets an axis of the gamepad, which stays there. LeftX, LeftY, RightX and RightY go from −1 to 1,
// with right and down positive; LeftTrigger and RightTrigger go from 0 to 1.
func (g *Game) Axis(name string, position float64) error {
	least := -1.0
	if strings.HasSuffix(name, "Trigger") {
		least = 0
	}
	switch {
	case !slices.Contains(controls.PadAxes, name):
		return blame(errors.New("no such axis. "+suggest.Hint(name, controls.PadAxes)), "axis", name, position)
	case !(position >= least && position <= 1):
		return blame(fmt.Errorf("this axis goes from %v to 1", least), "axis", name, position)
	}
	return g.input(host.PadAxis, "Axis", []any{name, position}, func() {
		g.player.Send(host.Input{Kind: host.PadAxis, Code: name, X: position})
	})
}
