package backlog

import (
	"image"
	"testing"

	"pgregory.net/rapid"
)

const side = 3

type pixels [side][side]uint64

// canvas draws a stroke by mixing its number, its sources and, unless it overwrites, what was there.
type canvas map[*Surface]pixels

func (c canvas) draw(stroke *Stroke[uint64]) {
	const mixer = 1099511628211
	paint, target := stroke.Work, c[stroke.Target]
	for _, source := range stroke.Sources {
		for i := range side * side {
			paint = paint*mixer + c[source][i/side][i%side]
		}
	}
	for y := stroke.Bounds.Min.Y; y < stroke.Bounds.Max.Y; y++ {
		for x := stroke.Bounds.Min.X; x < stroke.Bounds.Max.X; x++ {
			if stroke.Overwrites {
				target[y][x] = 0
			}
			target[y][x] = target[y][x]*mixer + paint
		}
	}
	c[stroke.Target] = target
}

func TestDroppingChangesNoPixel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var list List[uint64]
		surfaces, atOnce, putOff := []*Surface{{}, {}, {}}, canvas{}, canvas{}
		edge := rapid.IntRange(0, side)
		t.Repeat(map[string]func(*rapid.T){
			"draw": func(t *rapid.T) {
				for range 5 {
					order := rapid.Permutation(surfaces).Draw(t, "order")
					stroke := list.Add(1)
					stroke.Target, stroke.Sources = order[0], append(stroke.Sources, order[1:rapid.IntRange(1, 2).Draw(t, "end")]...)
					stroke.Bounds = image.Rect(edge.Draw(t, "x"), edge.Draw(t, "y"), edge.Draw(t, "x"), edge.Draw(t, "y"))
					stroke.Overwrites, stroke.Work = rapid.Bool().Draw(t, "overwrites"), rapid.Uint64Min(1).Draw(t, "number")
					atOnce.draw(stroke)
				}
			},
			"dispose": func(*rapid.T) { surfaces[0].IsDisposed, surfaces = true, append(surfaces[1:], &Surface{}) },
			"frame":   func(*rapid.T) { list.EndFrame() },
			"look": func(t *rapid.T) {
				for _, stroke := range list.Take() {
					putOff.draw(stroke)
				}
				for _, surface := range surfaces {
					if atOnce[surface] != putOff[surface] {
						t.Fatalf("got %v, want %v", putOff[surface], atOnce[surface])
					}
				}
			},
		})
	})
}

func TestOnlyFramesThatStillShowPileUp(t *testing.T) {
	for _, clears := range []bool{true, false} {
		var list List[int]
		screen, isFull := &Surface{}, false
		for frame := 0; frame < 1000 && !isFull; frame++ {
			for i := range 3 {
				stroke := list.Add(100)
				stroke.Target, stroke.Bounds, stroke.Overwrites = screen, image.Rect(0, 0, 1920, 1080), clears && i == 0
			}
			isFull = list.EndFrame()
		}
		if left := len(list.Take()); isFull == clears || clears && left != 3 || left > 100 {
			t.Errorf("with clears %t: full is %t, and %d strokes are left", clears, isFull, left)
		}
	}
}
