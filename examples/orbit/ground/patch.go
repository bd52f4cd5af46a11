// Package ground decides which patches of a world's terrain a view needs, and when each arrives.
package ground

import (
	"math"

	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

const (
	// Texels is how many a patch has along a side.
	Texels = 64
	// Quads is how many cells its mesh has along one.
	Quads = 16
	// smallest is the least length of a patch's side, in metres.
	smallest = 1.0
	// rockPatch is the greatest length of the patches on which rocks lie, and rocksPerPatch how many.
	rockPatch, rocksPerPatch = 26.0, 12
)

// Patch is a square of a cube that is blown up into the globe. Each face has 2^Level of them along a side.
type Patch struct{ Face, Level, X, Y int32 }

var faces = [6]space.Basis{
	space.Level(space.Vec{X: 1}), space.Level(space.Vec{X: -1}), space.Level(space.Vec{Y: 1}),
	space.Level(space.Vec{Y: -1}), space.Level(space.Vec{Z: 1}), space.Level(space.Vec{Z: -1}),
}

// At gives the direction of a point of it, for u and v from 0 to 1 or a little beyond.
func (p Patch) At(u, v float64) space.Vec {
	side := 2 / float64(int(1)<<p.Level)
	// The cubic evens out the sizes of the squares.
	bulge := func(x float64) float64 { return x * (0.76 + 0.24*x*x) }
	return faces[p.Face].Out(space.Vec{X: bulge((float64(p.X)+u)*side - 1), Y: bulge((float64(p.Y)+v)*side - 1), Z: 1}).Unit()
}

// Size gives about the length of its side on a body.
func (p Patch) Size(body *universe.Body) float64 {
	return body.Radius * math.Pi / 2 / float64(int(1)<<p.Level)
}

func (p Patch) child(index int32) Patch {
	return Patch{p.Face, p.Level + 1, 2*p.X + index%2, 2*p.Y + index/2}
}

// Stony lists the patches whose rocks are near enough to be seen, when these patches are drawn.
func Stony(body *universe.Body, drawn []Patch) (stony []Patch) {
	seen := map[Patch]bool{}
	for _, p := range drawn {
		if p.Size(body) > 2*rockPatch {
			continue
		}
		first, count := p.child(0), int32(4)
		if p.Size(body) <= rockPatch {
			for first, count = p, 1; 2*first.Size(body) <= rockPatch; {
				first = Patch{p.Face, first.Level - 1, first.X / 2, first.Y / 2}
			}
		}
		for i := range count {
			if patch := (Patch{p.Face, first.Level, first.X + i%2, first.Y + i/2}); !seen[patch] {
				seen[patch], stony = true, append(stony, patch)
			}
		}
	}
	return stony
}

// Rock lies at a direction from its body's centre. Its dice decide its shape.
type Rock struct {
	Up     space.Vec
	Radius float64
	Dice   space.Dice
}

// Rocks lists those on a stony patch. None lies in the sea.
func (p Patch) Rocks(body *universe.Body) (rocks []Rock) {
	dice := body.Dice.With(int64(p.Face)).With(int64(p.X)).With(int64(p.Y))
	for range rocksPerPatch {
		up, rank := p.At(dice.Roll(0, 1), dice.Roll(0, 1)), dice.Roll(0, 1)
		if !body.Sea || body.Ground(up) > 0 {
			rocks = append(rocks, Rock{up, 0.09 + 0.65*rank*rank*rank*rank, dice.With(2)})
		}
	}
	return rocks
}
