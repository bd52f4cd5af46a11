package raster

import "math"

// Each row of pixels has four lines of samples, with one sample in each pixel. They lie on a rotated
// grid, so that an edge which is nearly level or upright still gets four shades.
const (
	samples   = 4
	bandRows  = 8
	bandLines = bandRows * samples
)

var sampleX = [samples]float64{0.375, 0.875, 0.125, 0.625}

func lineY(line int) float64 { return (float64(line) + 0.5) / samples }

// lineAt gives the first line at or below y, kept between the rows top and bottom.
func lineAt(y float64, top, bottom int) int {
	return ceilWithin(y*samples-0.5, top*samples, bottom*samples)
}

func ceilWithin(position float64, least, most int) int {
	switch {
	case position >= float64(most):
		return most
	case position > float64(least):
		return int(math.Ceil(position))
	}
	return least
}

// edge is a side of a triangle, from its upper end. Both triangles on it compute the same x at every
// line, so each sample belongs to just one of them.
type edge struct{ x, y, slope float64 }

func newEdge(top, bottom *vertex) edge {
	return edge{top.x, top.y, (bottom.x - top.x) / (bottom.y - top.y)}
}

func (e edge) at(y float64) float64 { return e.x + float64((y-e.y)*e.slope) }

// gradient gives how fast something grows across and down the screen.
type gradient struct{ across, down float64 }

// basis gives the gradients of the shares that the second and the third corner have in a point.
func basis(a, b, c *vertex) (second, third gradient) {
	scale := 1 / ((b.x-a.x)*(c.y-a.y) - (c.x-a.x)*(b.y-a.y))
	return gradient{(c.y - a.y) * scale, (a.x - c.x) * scale}, gradient{(a.y - b.y) * scale, (b.x - a.x) * scale}
}

// scanner gives the samples that a triangle covers, line by line.
type scanner struct {
	first, end         int // its lines
	long, upper, lower edge
	origin             *vertex
	nearness           gradient
	left, right        int // the columns that may be drawn
}

func (s *scanner) start(r *Renderer, id uint32, top, bottom int) {
	corners := &r.triangles[id].corners
	a, b, c := &r.vertices[corners[0]], &r.vertices[corners[1]], &r.vertices[corners[2]]
	second, third := basis(a, b, c)
	toB, toC := b.nearness-a.nearness, c.nearness-a.nearness
	s.first, s.end = lineAt(a.y, top, bottom), lineAt(c.y, top, bottom)
	s.long, s.upper, s.lower = newEdge(a, c), newEdge(a, b), newEdge(b, c)
	s.origin, s.nearness = a, gradient{toB*second.across + toC*third.across, toB*second.down + toC*third.down}
	s.left, s.right = r.clip.Min.X, r.clip.Max.X
}

// span gives the columns whose samples on line are covered, and the nearness of the first.
func (s *scanner) span(line int) (from, to int, nearness float64) {
	y, offset := lineY(line), sampleX[uint(line)%samples]
	short := &s.lower
	if y < short.y {
		short = &s.upper
	}
	left, right := s.long.at(y), short.at(y)
	if right < left {
		left, right = right, left
	}
	from, to = ceilWithin(left-offset, s.left, s.right), ceilWithin(right-offset, s.left, s.right)
	return from, to, s.origin.nearness + (float64(from)+offset-s.origin.x)*s.nearness.across + (y-s.origin.y)*s.nearness.down
}
