package flicker

import (
	"bytes"
	"image"
	"iter"

	"github.com/zeebo/xxh3"
)

// tileSide is in pixels. What is near a pixel is its tile and the eight round that.
const tileSide = 8

// gamut is the box round some colours.
type gamut struct{ low, high rgb }

var emptyGamut = gamut{low: rgb{255, 255, 255}}

func (g *gamut) add(other gamut) {
	for i := range g.low {
		g.low[i], g.high[i] = min(g.low[i], other.low[i]), max(g.high[i], other.high[i])
	}
}

func (g gamut) distance(c rgb) (most int) {
	for i := range c {
		most = max(most, int(g.low[i])-int(c[i]), int(c[i])-int(g.high[i]))
	}
	return most
}

// change sums up how some pixels have changed.
type change struct {
	net   [3]int
	gross int
}

func (c change) isOneSided() bool {
	return 2*(abs(c.net[0])+abs(c.net[1])+abs(c.net[2])) >= c.gross
}

func abs(n int) int { return max(n, -n) }

// patch is a part of the picture, from one frame to the next.
type patch struct {
	before, after gamut
	change        change
	toggles       bool
}

type tile struct {
	patch
	noisy int // for how many frames, lately, the block round it has been
	trail trail
	hash  uint64
	// These stand for the pixels that are near: now, and before they last changed.
	near, formerNear uint64
}

// grid divides a picture into tiles.
type grid struct {
	all           []tile
	columns, rows int
	picture       image.Rectangle
}

func newGrid(first *image.NRGBA) grid {
	size := first.Rect.Size().Add(image.Pt(tileSide-1, tileSide-1)).Div(tileSide)
	g := grid{all: make([]tile, size.X*size.Y), columns: size.X, rows: size.Y, picture: first.Rect}
	for index := range g.all {
		g.all[index].measure(first, first, g.bounds(index))
	}
	g.noteToggles()
	return g
}

func (g *grid) bounds(index int) image.Rectangle {
	corner := image.Pt(index%g.columns, index/g.columns).Mul(tileSide)
	return image.Rect(0, 0, tileSide, tileSide).Add(corner).Intersect(g.picture)
}

// within yields a tile and those up to reach tiles from it.
func (g *grid) within(index, reach int) iter.Seq[int] {
	return func(yield func(int) bool) {
		column, row := index%g.columns, index/g.columns
		for y := max(row-reach, 0); y <= min(row+reach, g.rows-1); y++ {
			for x := max(column-reach, 0); x <= min(column+reach, g.columns-1); x++ {
				if !yield(y*g.columns + x) {
					return
				}
			}
		}
	}
}

func (g *grid) update(before, after *image.NRGBA) {
	for index := range g.all {
		t := &g.all[index]
		t.before, t.change = t.after, change{}
		if bounds := g.bounds(index); !areEqual(before, after, bounds) {
			t.measure(before, after, bounds)
		}
	}
	g.noteToggles()
}

func rowOf(picture *image.NRGBA, bounds image.Rectangle, y int) []byte {
	return picture.Pix[y*picture.Stride+4*bounds.Min.X:][:4*bounds.Dx()]
}

func areEqual(a, b *image.NRGBA, bounds image.Rectangle) bool {
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		if !bytes.Equal(rowOf(a, bounds, y), rowOf(b, bounds, y)) {
			return false
		}
	}
	return true
}

func (t *tile) measure(before, after *image.NRGBA, bounds image.Rectangle) {
	t.after, t.hash = emptyGamut, 0
	for y := bounds.Min.Y; y < bounds.Max.Y; y++ {
		old, row := rowOf(before, bounds, y), rowOf(after, bounds, y)
		t.hash = xxh3.HashSeed(row, t.hash)
		for channel := range t.change.net {
			low, high, net, gross := t.after.low[channel], t.after.high[channel], 0, 0
			for i := channel; i < len(row); i += 4 {
				delta := int(row[i]) - int(old[i])
				low, high, net, gross = min(low, row[i]), max(high, row[i]), net+delta, gross+abs(delta)
			}
			t.after.low[channel], t.after.high[channel] = low, high
			t.change.net[channel] += net
			t.change.gross += gross
		}
	}
}

func (g *grid) noteToggles() {
	const prime = 1099511628211
	for index := range g.all {
		var near uint64
		for other := range g.within(index, 1) {
			near = near*prime + g.all[other].hash
		}
		if t := &g.all[index]; near != t.near {
			t.toggles, t.near, t.formerNear = near == t.formerNear, near, t.near
		}
	}
}

// around gives what is near the pixels of a tile that has changed.
func (g *grid) around(index int) patch {
	near := patch{before: emptyGamut, after: emptyGamut, toggles: g.all[index].toggles}
	for other := range g.within(index, 1) {
		t := &g.all[other]
		near.before.add(t.before)
		near.after.add(t.after)
		near.change.gross += t.change.gross
		for i, net := range t.change.net {
			near.change.net[i] += net
		}
	}
	return near
}
