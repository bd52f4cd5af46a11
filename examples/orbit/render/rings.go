package render

import (
	"math"
	"sync"

	"example.com/framestep/engine/scene"
	"example.com/framestep/examples/orbit/space"
)

const (
	ringsBegin = 1.24 // radii
	ringSteps  = 2048
)

// ringZones go outwards, as Saturn's do. Each ends at a share of the whole width, and has an optical depth.
var ringZones = []struct{ end, depth float64 }{
	{0.26, 0.12}, {0.4, 0.9}, {0.64, 2.1}, {0.7, 0.07}, {0.78, 0.75}, {0.925, 0.5}, {0.935, 0.03}, {0.975, 0.4}, {0.993, 0}, {0.996, 0.3}, {1, 0},
}

// ringSums has the running sum of the optical depth, so that its mean over any width takes two readings.
var ringSums = sync.OnceValue(func() (sums *[ringSteps + 1]float64) {
	sums = new([ringSteps + 1]float64)
	zone := 0
	for i := range ringSteps {
		share := (float64(i) + 0.5) / ringSteps
		for ringZones[zone].end < share {
			zone++
		}
		ringlets := space.Dice(5).Fractal(space.Vec{X: 24 * share, Y: 0.4, Z: 0.7}, 6, 0.85)
		sums[i+1] = sums[i] + ringZones[zone].depth*max(1+0.55*ringlets, 0.1)*space.Ease(0, 0.06, share)
	}
	return sums
})

// ringDepth gives the mean optical depth over a width round a distance from the centre.
func (g *globe) ringDepth(distance, width float64) float64 {
	sums, span := ringSums(), (g.Rings-ringsBegin)*g.Radius
	share, half := (distance-ringsBegin*g.Radius)/span, max(width/span, 1.0/ringSteps)/2
	sum := func(share float64) float64 {
		position := space.Clamp(share*ringSteps, 0, ringSteps-1e-6)
		return space.Mix(sums[int(position)], sums[int(position)+1], position-float64(int(position)))
	}
	return (sum(share+half) - sum(share-half)) / (2 * half * ringSteps)
}

// ringShadow gives the share of the starlight that passes the rings on its way to a point.
func (g *globe) ringShadow(point space.Vec) float64 {
	way := -point.Dot(g.axes.Z) / g.ownSun.Z
	if !(way > 0 && way < 3*g.Radius) {
		return 1
	}
	return 0.06 + 0.94*float64(fade(float32(0.6*g.ringDepth(point.Step(g.sun, way).Len(), g.Radius/70)/math.Abs(g.ownSun.Z))))
}

func (g *globe) addRings(group *scene.Object) {
	disc := &scene.Geometry{}
	disc.AddSurface(96, 2, func(u, v float64) (scene.Vec3, scene.Vec3) {
		return vec3(space.Polar(0, 360*math.Mod(u, 1)).Times(g.Radius * space.Mix(ringsBegin, 1.01*g.Rings, v))), scene.Vec3{}
	})
	rings := scene.NewMesh(g.Name+" rings", disc, white)
	rings.Unlit, rings.TwoSided, rings.Translucent, rings.Order = true, true, true, ringOrder
	thin, thick := scene.Light{R: 0.5, G: 0.44, B: 0.37}, scene.Light{R: 0.64, G: 0.49, B: 0.32}
	pixel, isLitSide := 1/g.pixels(1, 1), g.centre.Dot(g.axes.Z)*g.ownSun.Z < 0
	rings.Shader = func(at scene.Fragment) (scene.Light, float32) {
		offset := vec(at.Offset)
		point, distance := offset.Minus(g.centre), offset.Len()
		slant, radius := max(math.Abs(offset.Dot(g.axes.Z))/distance, 0.02), point.Len()
		outward := offset.Dot(point) / (distance * radius * slant)
		depth := g.ringDepth(radius, 1.3*pixel*distance*math.Sqrt(1+outward*outward))
		cover := 1 - fade(float32(depth/(0.2+0.5*slant)))
		lit := float32(0.2 + 0.33*math.Sqrt(depth))
		if !isLitSide { // light comes through where they are thin
			lit = 0.04 + 0.75*fade(float32(1.5*depth))
		}
		if behind := point.Dot(g.sun); behind < 0 {
			lit *= float32(0.012 + space.Ease(0.99, 1.015, point.Step(g.sun, -behind).Len()/g.Radius))
		}
		return develop(mix(thin, thick, space.Ease(0, 2.2, depth)).Times(g.sunlight).Scale(lit * cover)), cover
	}
	group.Add(rings)
}
