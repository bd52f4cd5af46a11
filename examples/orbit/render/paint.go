package render

import (
	"math"

	"example.com/framestep/engine/scene"
	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

var (
	deepSea    = scene.Light{R: 0.002, G: 0.012, B: 0.045}
	shallowSea = scene.Light{R: 0.01, G: 0.085, B: 0.13}
	steppe     = scene.Light{R: 0.19, G: 0.15, B: 0.06}
	sand       = scene.Light{R: 0.42, G: 0.36, B: 0.24}
	snow       = scene.Light{R: 0.8, G: 0.83, B: 0.87}
)

// finish is how a place looks.
type finish struct {
	albedo scene.Light
	// height is that of the surface, and bump that which shades it.
	height, bump float64
	// cloud is the cover over it, and cloudTop the height that shades that.
	cloud, cloudTop float64
	// gloss is 1 on water, and down to −1 where lamps shine.
	gloss float64
}

// octaves gives how many of a noise that starts at a frequency are no finer than grain, up to most.
func octaves(body *universe.Body, frequency, grain float64, most int) int {
	_, count := math.Frexp(body.Radius / frequency / grain)
	return min(max(count, 1), most)
}

// paint gives the finish at a direction, without what is smaller than grain.
func paint(body *universe.Body, at space.Vec, grain float64) finish {
	if !body.IsSolid() {
		return paintGiant(body, at, grain)
	}
	spot := body.Survey(at, grain)
	f := finish{height: spot.Height, bump: spot.Height}
	high := spot.Height / body.Relief
	f.albedo = mix(body.Low, body.High, space.Ease(-0.05, 0.32, high+0.12*spot.Tone))
	stain := spot.Stain
	if body.Sea {
		dry := 0.8*stain + 0.2*spot.Tone + 0.42*space.Ease(0.42, 0, math.Abs(math.Abs(at.Z)-0.42))*spot.Land
		f.albedo, stain = mix(f.albedo, steppe, 0.8*space.Ease(0.05, 0.5, dry)), space.Ease(0.35, 1.05, dry)
	} else {
		stain = space.Ease(-0.15, 0.95, stain+0.25*spot.Tone*(0.3+stain))
	}
	f.albedo = mix(f.albedo, body.Stain, stain).Scale(float32(max(1+0.3*spot.Tone, 0.3)))
	if body.Cracks > 0 {
		f.albedo = mix(f.albedo, body.Stain.Times(body.Stain), body.Cracks*cracks(body, at, grain))
	}
	if body.Sea {
		f.flood(body, at, grain, spot)
	}
	if body.Caps > 0 {
		cold := math.Abs(at.Z) + 0.035*spot.Tone - body.Caps
		if body.Sea {
			cold += 0.035*min(spot.Land*4, 1) + 1.25*high*max(high, 0)
		}
		frozen := space.Ease(-0.012, 0.012, cold)
		f.albedo, f.gloss = mix(f.albedo, snow, frozen), f.gloss*(1-frozen)
	}
	if body.Clouds > 0 && grain > 20 {
		f.cover(body, at, grain, stain)
	}
	return f
}

// flood adds the sea, its beaches, and the lamps of those who live by it.
func (f *finish) flood(body *universe.Body, at space.Vec, grain float64, spot universe.Spot) {
	if spot.Height < 0 {
		f.albedo, f.gloss, f.height, f.bump = mix(shallowSea, deepSea, space.Ease(20, -130, spot.Height)), 1, 0, 0
		for size := 1.0; size < 100; size *= 4 {
			if size > grain {
				f.bump += 0.035 * size * body.Dice.Noise(at.Times(body.Radius/size))
			}
		}
		return
	}
	f.albedo = mix(f.albedo, sand, space.Ease(4, 1.5, spot.Height))
	if body.Inhabited && grain > 200 {
		people := space.Ease(-0.6, 0.9, body.Dice.Noise(at.Times(9))+0.6-1.1*spot.Land)
		towns := space.Ease(0.1, 1.7, body.Dice.With(7).Fractal(at.Times(75), octaves(body, 75, grain/2, 7), 0.9))
		f.gloss = -people * (0.025 + towns) * (1 - spot.Stain) * space.Ease(0.88, 0.75, math.Abs(at.Z))
	}
}

// cover adds clouds: fractal noise, drawn out east to west and wound up by storms.
func (f *finish) cover(body *universe.Body, at space.Vec, grain, dryness float64) {
	dice := body.Dice.With(8)
	point := stir(dice, at, 3.2, 1.5)
	point = point.Plus(drift(dice, point.Times(4.5)).Times(0.075))
	point.Z *= 1.5
	if body.Clouds == 1 {
		point.Z *= 2.5
		f.cloud, f.cloudTop = 1, 2500*dice.Fractal(point.Times(1.5), 5, 0.5)
		return
	}
	weather := dice.Fractal(point.Times(3.2), 3, 0.6)
	puffs := dice.Fractal(point.Step(at, 2).Times(9), octaves(body, 27, grain, 9), 0.68)
	belts := 0.2*space.Ease(0.55, 0.85, math.Abs(at.Z)) - 0.14*space.Ease(0.25, 0, math.Abs(math.Abs(at.Z)-0.36))
	thickness := 0.8*weather + 0.34*puffs + belts + 1.4*(body.Clouds-0.5) - 0.4*dryness
	f.cloud, f.cloudTop = 0.97*space.Ease(-0.1, 0.62, thickness), 2600*max(thickness, 0)
}

// drift gives a direction that changes smoothly with point.
func drift(dice space.Dice, point space.Vec) space.Vec {
	return space.Vec{X: dice.With(1).Noise(point), Y: dice.With(2).Noise(point), Z: dice.With(3).Noise(point)}
}

// stir winds a direction round the eye of the storm in its cell. There are frequency cells in a radius.
func stir(dice space.Dice, at space.Vec, frequency, turns float64) space.Vec {
	dice, within := dice.Cell(at.Times(frequency))
	away := within.Minus(space.Vec{X: 0.5, Y: 0.5, Z: 0.5})
	strength := max(1-2*away.Len(), 0)
	if strength == 0 {
		return at
	}
	eye := at.Step(away, -1/frequency).Unit()
	out := at.Step(eye, -at.Dot(eye))
	return at.Minus(out).Plus(out.Toward(eye.Cross(out), math.Copysign(dice.Roll(2, 5)*turns, eye.Z)*strength*strength))
}

// cracks gives how much of a line there is at a direction: the lines are where a noise is 0.
func cracks(body *universe.Body, at space.Vec, grain float64) (cover float64) {
	point := at.Times(1.7)
	for size := body.Radius / 1.7; size > 12*grain && size > 500; size, point = size/2, point.Finer() {
		width := max(0.022, 1.5*grain/size)
		cover += space.Ease(width, 0, math.Abs(body.Dice.With(9).Noise(point))) * 0.014 / width
	}
	return min(cover, 1)
}

func paintGiant(body *universe.Body, at space.Vec, grain float64) finish {
	dice, oval := body.Dice, 0.0
	point := stir(dice, stir(dice, at, 7, 0.6*body.Storms), 17, 0.8*body.Storms)
	for _, spot := range body.Stains {
		away := at.Minus(spot.Centre)
		away.Z *= 1.7
		oval = away.Len() / spot.Radius
		point.Z += (at.Z - spot.Centre.Z) * space.Ease(2, 0.8, oval) * -0.9
	}
	// Eddies are long east to west, and strongest along the edges of belts.
	stretched := space.Vec{X: point.X * 7, Y: point.Y * 7, Z: point.Z * 17}
	eddies := dice.Fractal(stretched.Step(drift(dice, stretched.Times(1.3)), 0.55), octaves(body, 17, grain, 7), 0.58)
	shear := 0.3 + space.Ease(-0.3, 0.5, dice.Noise(space.Vec{X: at.X, Y: at.Y, Z: at.Z * 9}))
	latitude := space.Mix(at.Z, point.Z, 0.6) + 0.021*body.Storms*shear*eddies
	band, within := locate(float32(0.5+latitude*(0.42+0.08*latitude*latitude)), len(body.Bands)-1)
	streaks := dice.Fractal(space.Vec{X: 0.3 * at.X, Y: 0.3 * at.Y, Z: latitude * 38}, octaves(body, 38, grain, 4), 0.65)
	albedo := mix(body.Bands[band], body.Bands[band+1], space.Ease(0, 1, float64(within)))
	if oval > 0 {
		whorl := oval + 0.09*eddies
		albedo = mix(mix(albedo, body.Bands[len(body.Bands)/2], space.Ease(1.35, 1.1, whorl)), body.Stain, space.Ease(1.05, 0.6, whorl))
	}
	return finish{albedo: albedo.Scale(float32(0.85 + 0.1*streaks + 0.09*body.Storms*eddies))}
}
