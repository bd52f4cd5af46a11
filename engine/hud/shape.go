package hud

import (
	"math"
	"slices"

	"example.com/framestep/engine/portable"
	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/font/sfnt"
)

// contour is a run of points. It is closed if it ends where it starts.
type contour []mgl64.Vec2

// shape is the contours that are filled together.
type shape []contour

func rectangle(x, y, width, height float64) contour {
	return contour{{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}}
}

func apply(transform mgl64.Mat3, point mgl64.Vec2) mgl64.Vec2 {
	return transform.Mul3x1(point.Vec3(1)).Vec2()
}

// through moves its points by transform, in place.
func (c contour) through(transform mgl64.Mat3) contour {
	for i, point := range c {
		c[i] = apply(transform, point)
	}
	return c
}

func (s shape) through(transform mgl64.Mat3) shape {
	for _, contour := range s {
		contour.through(transform)
	}
	return s
}

func (s shape) bounds() (least, most mgl64.Vec2) {
	least, most = mgl64.Vec2{math.Inf(1), math.Inf(1)}, mgl64.Vec2{math.Inf(-1), math.Inf(-1)}
	for _, contour := range s {
		for _, point := range contour {
			least = mgl64.Vec2{min(least[0], point[0]), min(least[1], point[1])}
			most = mgl64.Vec2{max(most[0], point[0]), max(most[1], point[1])}
		}
	}
	return least, most
}

// extend adds points to the last contour, or starts the first.
func (s shape) extend(points ...mgl64.Vec2) shape {
	if len(s) == 0 {
		return shape{points}
	}
	s[len(s)-1] = append(s[len(s)-1], points...)
	return s
}

// arc gives points that stay within a tenth of a pixel of the circle, at that many pixels to the unit.
func arc(centre mgl64.Vec2, radius, start, end, pixels float64) contour {
	sweep := min(end-start, 2*math.Pi)
	if sweep < 0 {
		sweep = math.Mod(sweep, 2*math.Pi) + 2*math.Pi
	}
	const mostSteps = 1024
	steps := min(math.Ceil(sweep*math.Sqrt(math.Abs(radius*pixels)/0.8))+2, mostSteps)
	var points contour
	for step := 0.0; step <= steps; step++ {
		sin, cos := portable.Sincos(start + sweep*step/steps)
		points = append(points, centre.Add(mgl64.Vec2{cos, sin}.Mul(radius)))
	}
	return points
}

// outline gives the shape of a line along path. All of its pieces run clockwise, so they add up.
func outline(path shape, width float64) (pieces shape) {
	for _, points := range path {
		points = slices.Compact(slices.Clone(points))
		for i := 1; i < len(points); i++ {
			from, to := points[i-1], points[i]
			along := to.Sub(from).Mul(width / 2 / portable.Hypot(to.Sub(from).Elem()))
			side := mgl64.Vec2{along.Y(), -along.X()}
			pieces = append(pieces, contour{from.Add(side), to.Add(side), to.Sub(side), from.Sub(side)})
			if i+1 < len(points) {
				pieces = append(pieces, corner(from, to, points[i+1], width/2))
			} else if to == points[0] {
				pieces = append(pieces, corner(from, to, points[1], width/2))
			}
		}
	}
	return pieces
}

// corner gives the wedge that two pieces of a line leave open on the outside of their turn.
func corner(before, at, after mgl64.Vec2, radius float64) contour {
	in, out := at.Sub(before), after.Sub(at)
	start, end := portable.Atan2(-in.X(), in.Y()), portable.Atan2(-out.X(), out.Y())
	if in.X()*out.Y() < in.Y()*out.X() {
		start, end = end+math.Pi, start+math.Pi
	} else if in.X()*out.Y() == in.Y()*out.X() && in.Dot(out) > 0 {
		return nil
	}
	return append(arc(at, radius, start, end, 1), at)
}

// letters gives the shape of text, with its baseline starting at the origin.
func letters(text string, font Font) (contours shape) {
	const curveSteps, usualPoints = 8, 128
	font.set(text, func(segments sfnt.Segments, x float64) {
		var pen mgl64.Vec2
		for _, segment := range segments {
			controls := append(make([]mgl64.Vec2, 0, 4), pen)
			for _, point := range segment.Args[:max(segment.Op, sfnt.SegmentOpLineTo)] { // an op's number is its degree
				pen = font.point(point).Add(mgl64.Vec2{x, 0})
				controls = append(controls, pen)
			}
			switch segment.Op {
			case sfnt.SegmentOpMoveTo:
				contours = append(contours, append(make(contour, 0, usualPoints), pen))
			case sfnt.SegmentOpLineTo:
				contours = contours.extend(pen)
			default:
				for step := 1.0; step <= curveSteps; step++ {
					contours = contours.extend(onCurve(step/curveSteps, controls))
				}
			}
		}
	})
	return contours
}

func onCurve(t float64, controls []mgl64.Vec2) mgl64.Vec2 {
	if len(controls) == 3 {
		return mgl64.QuadraticBezierCurve2D(t, controls[0], controls[1], controls[2])
	}
	return mgl64.CubicBezierCurve2D(t, controls[0], controls[1], controls[2], controls[3])
}

// cut gives the part of a filled contour that is on one side of limit along an axis: above it for
// side 1, and below it for −1.
func (c contour) cut(axis int, limit, side float64) contour {
	isOutside := func(point mgl64.Vec2) bool { return (point[axis]-limit)*side < 0 }
	if !slices.ContainsFunc(c, isOutside) {
		return c
	}
	var kept contour
	from := c[len(c)-1]
	for _, to := range c {
		if isOutside(from) != isOutside(to) {
			crossing := from.Add(to.Sub(from).Mul((limit - from[axis]) / (to[axis] - from[axis])))
			crossing[axis] = limit
			kept = append(kept, crossing)
		}
		if from = to; !isOutside(to) {
			kept = append(kept, to)
		}
	}
	return kept
}
