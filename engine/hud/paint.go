package hud

import (
	"image"
	"image/color"
	"iter"
	"math"

	"example.com/framestep/engine/portable"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/draw"
	"golang.org/x/image/math/f64"
	"golang.org/x/image/vector"
)

// placed yields each call that is not about the transform, with the transform to device pixels at it.
func (c *Canvas) placed() iter.Seq2[*Call, mgl64.Mat3] {
	return func(yield func(*Call, mgl64.Mat3) bool) {
		transform := mgl64.Ident3()
		var saved []mgl64.Mat3
		for i := range c.calls {
			switch call, n := &c.calls[i], &c.calls[i].numbers; call.Op {
			case "setTransform":
				transform = mgl64.Mat3{n[0], n[1], 0, n[2], n[3], 0, n[4], n[5], 1}
			case "translate":
				transform = transform.Mul3(mgl64.Translate2D(n[0], n[1]))
			case "rotate":
				sin, cos := portable.Sincos(n[0])
				transform = transform.Mul3(mgl64.Mat3{cos, sin, 0, -sin, cos, 0, 0, 0, 1})
			case "scale":
				transform = transform.Mul3(mgl64.Scale2D(n[0], n[1]))
			case "save":
				saved = append(saved, transform)
			case "restore":
				if last := len(saved) - 1; last >= 0 {
					transform, saved = saved[last], saved[:last]
				}
			default:
				if !yield(call, transform) {
					return
				}
			}
		}
	}
}

// Text is a string on the canvas, with the corners of its bounds in device pixels.
type Text struct {
	Text     string
	Min, Max mgl64.Vec2
}

// Texts gives the strings that were written in a colour that shows, in order.
func (c *Canvas) Texts() (texts []Text) {
	for call, transform := range c.placed() {
		if call.Op == "fillText" && call.Text != "" && call.Color.A > 0 {
			ascent, descent := call.Font.extent()
			box := rectangle(call.Font.start(call.Text, call.numbers[0]), call.numbers[1]-ascent, call.Font.Width(call.Text), ascent+descent)
			least, most := shape{box}.through(transform).bounds()
			texts = append(texts, Text{call.Text, least, most})
		}
	}
	return texts
}

// Paint draws the calls on layer, which must be transparent, and gives a rectangle outside which it
// still is. A shape with a coordinate that is not finite is left out.
func (c *Canvas) Paint(layer *image.RGBA) image.Rectangle {
	p := painter{layer: layer}
	for call, transform := range c.placed() {
		p.paint(call, transform)
	}
	return p.painted
}

type painter struct {
	layer   *image.RGBA
	painted image.Rectangle
	path    shape // in device pixels
	scanner vector.Rasterizer
}

func (p *painter) paint(call *Call, transform mgl64.Mat3) {
	n := call.numbers
	x, y, width, height := n[0], n[1], n[2], n[3]
	pixels := math.Sqrt(math.Abs(transform.Det()))
	switch call.Op {
	case "clearRect":
		p.erase(shape{rectangle(x, y, width, height)}.through(transform))
	case "fillRect":
		p.fill(shape{rectangle(x, y, width, height)}.through(transform), call.Color)
	case "strokeRect":
		p.fill(frame(x, y, width, height, call.LineWidth).through(transform), call.Color)
	case "fillText":
		origin := mgl64.Translate2D(call.Font.start(call.Text, x), y)
		p.fill(letters(call.Text, call.Font).through(transform.Mul3(origin)), call.Color)
	case "drawImage":
		p.stretch(call.Image, transform.Mul3(mgl64.Translate2D(x, y)).Mul3(mgl64.Scale2D(width, height)))
	case "beginPath":
		p.path = nil
	case "moveTo":
		p.path = append(p.path, contour{{x, y}}.through(transform))
	case "lineTo":
		p.path = p.path.extend(apply(transform, mgl64.Vec2{x, y}))
	case "arc":
		p.path = p.path.extend(arc(mgl64.Vec2{x, y}, n[2], n[3], n[4], pixels).through(transform)...)
	case "closePath":
		if last := len(p.path) - 1; last >= 0 && len(p.path[last]) > 0 {
			start := p.path[last][0]
			p.path = append(p.path.extend(start), contour{start})
		}
	case "fill":
		p.fill(p.path, call.Color)
	case "stroke":
		p.fill(outline(p.path, math.Abs(call.LineWidth)*pixels), call.Color)
	}
}

// frame gives the shape of a line round a rectangle.
func frame(x, y, width, height, line float64) shape {
	x, y, width, height, line = min(x, x+width), min(y, y+height), math.Abs(width), math.Abs(height), math.Abs(line)
	outer := rectangle(x-line/2, y-line/2, width+line, height+line)
	if line >= min(width, height) {
		return shape{outer}
	}
	return shape{outer, rectangle(x+width-line/2, y+line/2, line-width, height-line)}
}

// area gives the pixels within limit that s may touch.
func area(s shape, limit image.Rectangle) image.Rectangle {
	least, most := s.bounds()
	if size := most.Sub(least).Len(); math.IsNaN(size) || math.IsInf(size, 0) {
		return image.Rectangle{}
	}
	edge := func(position float64) int { return int(mgl64.Clamp(position, -1<<30, 1<<30)) }
	return image.Rect(edge(math.Floor(least.X())), edge(math.Floor(least.Y())), edge(math.Ceil(most.X())), edge(math.Ceil(most.Y()))).Intersect(limit)
}

// cover gives how much of each pixel within limit is inside s.
func (p *painter) cover(s shape, limit image.Rectangle) *image.Alpha {
	mask := image.NewAlpha(area(s, limit))
	if mask.Rect.Empty() {
		return mask
	}
	left, top := float64(mask.Rect.Min.X), float64(mask.Rect.Min.Y)
	p.scanner.Reset(mask.Rect.Dx(), mask.Rect.Dy())
	p.scanner.DrawOp = draw.Src
	for _, points := range s {
		points = points.cut(0, left, 1).cut(1, top, 1).cut(0, float64(mask.Rect.Max.X), -1).cut(1, float64(mask.Rect.Max.Y), -1)
		add := p.scanner.MoveTo
		for _, point := range points {
			add(float32(point.X()-left), float32(point.Y()-top))
			add = p.scanner.LineTo
		}
		p.scanner.ClosePath()
	}
	p.scanner.Draw(mask, mask.Rect, image.Opaque, image.Point{})
	return mask
}

func (p *painter) fill(s shape, color color.NRGBA) {
	mask := p.cover(s, p.layer.Rect)
	draw.DrawMask(p.layer, mask.Rect, image.NewUniform(color), image.Point{}, mask, mask.Rect.Min, draw.Over)
	p.painted = p.painted.Union(mask.Rect)
}

func (p *painter) erase(s shape) {
	mask := p.cover(s, p.painted)
	for y := mask.Rect.Min.Y; y < mask.Rect.Max.Y; y++ {
		for x := mask.Rect.Min.X; x < mask.Rect.Max.X; x++ {
			pixel, kept := p.layer.Pix[p.layer.PixOffset(x, y):][:4], 255-int(mask.AlphaAt(x, y).A)
			for channel, level := range pixel {
				pixel[channel] = uint8(int(level) * kept / 255)
			}
		}
	}
}

// stretch draws picture over the square from (0, 0) to (1, 1), as transform places that.
func (p *painter) stretch(picture image.Image, transform mgl64.Mat3) {
	target := area(shape{rectangle(0, 0, 1, 1)}.through(transform), p.layer.Rect)
	if picture == nil || picture.Bounds().Empty() || target.Empty() || transform.Det() == 0 {
		return
	}
	source := picture.Bounds()
	m := transform.Mul3(mgl64.Scale2D(1/float64(source.Dx()), 1/float64(source.Dy()))).
		Mul3(mgl64.Translate2D(-float64(source.Min.X), -float64(source.Min.Y)))
	draw.BiLinear.Transform(p.layer, f64.Aff3{m[0], m[3], m[6], m[1], m[4], m[7]}, picture, source, draw.Over, nil)
	p.painted = p.painted.Union(target)
}
