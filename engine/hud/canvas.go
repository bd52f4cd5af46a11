// Package hud is the 2D layer over a game's scene.
//
// A Canvas only notes what is drawn on it, under the names of Canvas 2D. Pixels are made when
// someone looks. Positions are logical units, with y running down; angles are radians, clockwise.
package hud

import (
	"image"
	"image/color"
	"slices"
)

// Call is one call that was made on a Canvas.
type Call struct {
	// Op is its name in Canvas 2D, like "fillRect".
	Op string
	// Text and Font are those of "fillText".
	Text string
	Font Font
	// Image is that of "drawImage".
	Image image.Image
	// Color is what it drew with, if Colored says that it has one.
	Color   color.NRGBA
	Colored bool
	// LineWidth is that of "stroke" and "strokeRect".
	LineWidth float64

	count   int
	numbers [6]float64
}

// Numbers gives its numeric arguments, as they were passed.
func (c Call) Numbers() []float64 { return c.numbers[:c.count] }

// Canvas is a 2D surface. The zero value is blank.
type Canvas struct{ calls []Call }

func (c *Canvas) note(op string, numbers ...float64) *Call {
	c.calls = append(c.calls, Call{})
	call := &c.calls[len(c.calls)-1]
	call.Op, call.count = op, copy(call.numbers[:], numbers)
	return call
}

func (c *Call) in(color color.NRGBA) *Call {
	c.Color, c.Colored = color, true
	return c
}

// Calls gives a copy of the calls since the last Reset, in order.
func (c *Canvas) Calls() []Call { return slices.Clone(c.calls) }

// Reset wipes a layer of that many device pixels, and maps logical units to offset + logical × scale.
// The engine calls it before every frame.
func (c *Canvas) Reset(size image.Point, scale, offsetX, offsetY float64) {
	c.calls = c.calls[:0]
	c.ClearRect(0, 0, float64(size.X), float64(size.Y))
	c.note("setTransform", scale, 0, 0, scale, offsetX, offsetY)
}

// FillRect fills a rectangle.
func (c *Canvas) FillRect(x, y, width, height float64, color color.NRGBA) {
	c.note("fillRect", x, y, width, height).in(color)
}

// StrokeRect draws a line centred on the edge of a rectangle.
func (c *Canvas) StrokeRect(x, y, width, height, lineWidth float64, color color.NRGBA) {
	c.note("strokeRect", x, y, width, height).in(color).LineWidth = lineWidth
}

// ClearRect makes a rectangle transparent again.
func (c *Canvas) ClearRect(x, y, width, height float64) { c.note("clearRect", x, y, width, height) }

// FillText writes one line, with its baseline at y. The font says how it is aligned to x.
func (c *Canvas) FillText(text string, x, y float64, font Font, color color.NRGBA) {
	call := c.note("fillText", x, y).in(color)
	call.Text, call.Font = text, font
}

// DrawImage stretches picture over a rectangle. The picture is not copied, and must not change
// before the next render.
func (c *Canvas) DrawImage(picture image.Image, x, y, width, height float64) {
	c.note("drawImage", x, y, width, height).Image = picture
}

// BeginPath forgets the path so far.
func (c *Canvas) BeginPath() { c.note("beginPath") }

// MoveTo starts a new part of the path.
func (c *Canvas) MoveTo(x, y float64) { c.note("moveTo", x, y) }

// LineTo adds a straight line to the path.
func (c *Canvas) LineTo(x, y float64) { c.note("lineTo", x, y) }

// Arc adds a part of a circle to the path, clockwise from the angle start to the angle end.
func (c *Canvas) Arc(x, y, radius, start, end float64) { c.note("arc", x, y, radius, start, end) }

// ClosePath joins the current part of the path to its start.
func (c *Canvas) ClosePath() { c.note("closePath") }

// Fill fills the path. A part that runs against another cuts a hole in it.
func (c *Canvas) Fill(color color.NRGBA) { c.note("fill").in(color) }

// Stroke draws a line along the path, with round corners and square-cut ends.
func (c *Canvas) Stroke(lineWidth float64, color color.NRGBA) {
	c.note("stroke").in(color).LineWidth = lineWidth
}

// Translate moves what is drawn from now on.
func (c *Canvas) Translate(x, y float64) { c.note("translate", x, y) }

// Rotate turns what is drawn from now on.
func (c *Canvas) Rotate(angle float64) { c.note("rotate", angle) }

// Scale stretches what is drawn from now on.
func (c *Canvas) Scale(x, y float64) { c.note("scale", x, y) }

// Save remembers the transform.
func (c *Canvas) Save() { c.note("save") }

// Restore returns to the transform of the matching Save. Without one it does nothing.
func (c *Canvas) Restore() { c.note("restore") }
