package universe

import (
	"bytes"
	_ "embed" // for the coasts
	"image"
	"image/png"
	"math"
	"sync"

	"example.com/framestep/examples/orbit/space"
)

// Finest is the size of the smallest bumps that a ship or a boot stands on.
const Finest = 0.5

// Spot is the terrain at one place.
type Spot struct {
	// Height is over the mean radius. Under a sea it is that of the bed.
	Height float64
	// Land is the broad shape, from −1 in the basins to 1 in the heart of the continents.
	Land float64
	// Rough is from 0 on the plains to 1 in the mountains, and Stain how much of that colour there is.
	Rough, Stain float64
	// Tone makes the ground lighter or darker, by about ±1.
	Tone float64
}

// Ground gives the height of the ground, or of the sea over it, at a direction in the body's own axes.
func (b *Body) Ground(direction space.Vec) float64 {
	if !b.IsSolid() {
		return 0
	}
	return b.Afloat(b.Survey(direction, Finest).Height)
}

// Afloat lifts a height to the level of the sea, if there is one.
func (b *Body) Afloat(height float64) float64 {
	if b.Sea && height < 0 {
		return 0
	}
	return height
}

// Survey gives the terrain at a direction in the body's own axes, without bumps smaller than finest.
func (b *Body) Survey(direction space.Vec, finest float64) Spot {
	spot := b.outline(direction)
	height := b.Relief * spot.Land * (0.12 + 0.4*spot.Rough)
	if b.Sea && spot.Land < -0.45 { // too deep for any hill to show
		spot.Height = height
		return spot
	}
	hills := 0.1 + 0.9*spot.Rough
	if b.Sea {
		hills *= 0.12 + 0.88*space.Ease(0, 0.5, spot.Land)
	}
	point, crest := direction.Times(4), 1.0
	for size := b.Radius / 4; size > finest; size, point = size/2, point.Finer() {
		share, noise := space.Ease(finest, 2.5*finest, size), b.Dice.Noise(point)
		// Up to a size, mountains are as steep at every scale. Larger ones are no higher.
		steep, highest := 0.17*size, 0.13*b.Relief
		rise, ridge := steep*highest/(steep+highest), 0.3-math.Abs(noise)
		if size < 100 || b.Air.Density == 0 || size > 40*b.Relief {
			height += share * rise * (0.38*hills + 0.08 + 0.3/(1+3*size)) * noise
		} else { // weather leaves ridges, which are rough, and valleys, which are smooth
			height += share * rise * hills * crest * ridge * 2.2
			crest = space.Clamp(0.5*crest+0.4+ridge, 0.25, 1)
		}
		spot.Tone += share * noise * (0.3 + 0.3/(1+size))
		if b.Craters > 0 {
			often := b.Craters * (1 - 0.7*spot.Stain) * (0.08 + 0.32*space.Ease(2, 12, size) + 0.9*space.Ease(300, 60000, size))
			for _, layer := range [...]space.Vec{point, {X: point.Y + 0.5, Y: point.Z + 0.5, Z: point.X + 0.5}} {
				shape, glow := crater(b.Dice, layer, often)
				height += share * shape * size * 0.45 * b.Relief / (0.35*size + 1.6*b.Relief)
				spot.Tone += share * glow
			}
		}
	}
	spot.Height = height / math.Sqrt(1+height*height/(b.Relief*b.Relief))
	return spot
}

// outline gives what is decided at the scale of continents.
func (b *Body) outline(direction space.Vec) (spot Spot) {
	fray := b.Dice.With(1).Fractal(direction.Times(5), 5, 0.62)
	if b.Inhabited {
		spot.Land = coast(direction)
	} else {
		spot.Land = space.Clamp(b.Dice.With(2).Fractal(direction.Times(1.3), 3, 0.55)*1.1+0.16*fray-0.1, -1, 1)
	}
	if spot.Rough = space.Ease(-0.1, 0.7, b.Dice.With(3).Noise(direction.Times(3))+0.3*fray); b.Ranges != nil {
		spot.Rough = max(0.45*spot.Rough, Cover(b.Ranges, direction, fray))
	}
	if spot.Stain = space.Ease(-0.1, 0.7, b.Dice.With(4).Noise(direction.Times(2.2))+0.4*fray); b.Inhabited {
		spot.Stain = Cover(b.Stains, direction, 1.1*fray)
	} else if b.Stains != nil {
		spot.Stain = 0.3*spot.Stain + 0.7*Cover(b.Stains, direction, 1.1*fray)
	}
	if b.Air.Density == 0 {
		spot.Rough *= 1 - 0.8*spot.Stain
	}
	return spot
}

// crater gives the height, as a share of its cell, and the bright rubble of the crater that the cell round
// point may hold.
func crater(dice space.Dice, point space.Vec, often float64) (height, glow float64) {
	dice, within := dice.Cell(point)
	bits := dice.With(5)
	part := func(index int) float64 { return float64(uint8(bits>>(8*index))) / 255 }
	if part(0) >= often {
		return 0, 0
	}
	reach := 0.22 + 0.28*part(1)
	play := 1 - 2*reach
	away := within.Minus(space.Vec{X: reach + play*part(2), Y: reach + play*part(3), Z: reach + play*part(4)})
	if away.Dot(away) >= reach*reach {
		return 0, 0
	}
	const rim = 0.62
	out, youth := away.Len()/reach, part(5)*part(5)
	apron := space.Clamp((1-out)/(1-rim), 0, 1)
	height = 0.28*apron*apron - space.Ease(rim+0.03, 0.2, out)
	share := space.Ease(0, 0.15*often, often-part(0)) // often varies over a crater, which must not end in a cliff
	return share * height * reach * (0.45 + 0.75*youth), share * youth * youth * apron * (0.3 + 1.2*out)
}

// coastsFile has, for each place on Earth, 128 + 126 d / (|d| + 200), where d is how many km inland it is.
// It is derived from the 1:50m land of Natural Earth 4.1, which is in the public domain.
//
//go:embed coasts.png
var coastsFile []byte

var coasts = sync.OnceValue(func() *image.Gray {
	picture, err := png.Decode(bytes.NewReader(coastsFile))
	if err != nil {
		panic(err)
	}
	return picture.(*image.Gray)
})

// coast gives how far inland a direction on Earth is, from −1 to 1.
func coast(direction space.Vec) float64 {
	chart := coasts()
	width, height := chart.Rect.Dx(), chart.Rect.Dy()
	latitude, longitude := direction.LatLon()
	x, y := (longitude/360+1.5)*float64(width)-0.5, space.Clamp((0.5-latitude/180)*float64(height)-0.5, 0, float64(height)-1.001)
	column, row := int(x), int(y)
	along := func(row int) float64 {
		line := chart.Pix[row*chart.Stride:]
		return space.Mix(float64(line[column%width]), float64(line[(column+1)%width]), x-float64(column))
	}
	return (space.Mix(along(row), along(row+1), y-float64(row)) - 127.5) / 128
}
