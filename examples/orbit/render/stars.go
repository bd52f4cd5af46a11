package render

import (
	"math"

	"example.com/framestep/engine/scene"
	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

const (
	// skyDistance is where the stars are drawn: behind all else.
	skyDistance = 1e17
	farStars    = 16000
	// Stars within nearStars are those of the catalogue, in their true places.
	nearStars = 30 * space.LightYear
)

// galactic has Z at the north pole of the Milky Way, and X at its centre.
var galactic = space.Facing(space.Polar(-29.81, 0.02), space.Polar(29.81, 180.02).Cross(space.Polar(-5.54, 266.84)))

// starColor gives about that of a temperature in kelvin.
func starColor(kelvin float64) scene.Light {
	if kelvin < 5800 {
		return mix(scene.Light{R: 1, G: 0.5, B: 0.22}, scene.Light{R: 1, G: 0.98, B: 0.95}, space.Clamp((kelvin-2800)/3000, 0, 1))
	}
	return mix(scene.Light{R: 1, G: 0.98, B: 0.95}, scene.Light{R: 0.55, G: 0.7, B: 1}, min((kelvin-5800)/4000, 1))
}

type star struct {
	direction  space.Vec
	color      scene.Light
	brightness float64
}

// backdrop is what lies beyond the catalogue.
type backdrop struct {
	galaxy   *universe.Galaxy
	stars    []star
	milkyWay *scene.Geometry
}

func newBackdrop(galaxy *universe.Galaxy) backdrop {
	b, dice := backdrop{galaxy: galaxy, milkyWay: &scene.Geometry{}}, space.Dice(2).With(galaxy.Seed)
	for i := range farStars {
		direction := dice.Direction()
		if i%2 == 1 { // half of them crowd towards the plane
			direction.Z *= dice.Roll(0.05, 0.4)
		}
		brightness := 0.04 / math.Sqrt(dice.Roll(0.00002, 1))
		b.stars = append(b.stars, star{galactic.Out(direction.Unit()), starColor(dice.Roll(3200, 10500)), brightness * math.Sqrt(brightness/0.03)})
	}
	b.milkyWay.AddSurface(240, 36, func(u, v float64) (scene.Vec3, scene.Vec3) {
		at := space.Polar(26*(2*v-1)*(0.45+0.55*math.Abs(2*v-1)), 360*math.Mod(u, 1))
		core := space.Ease(0.2, 1, at.X)
		width := 0.1 + 0.07*core*core
		light := float64(fade(float32(at.Z*at.Z/(width*width)/2))) * max(1+0.55*dice.Fractal(at.Times(5), 4, 0.7), 0) * (0.45 + core) * space.Ease(1, 0.6, math.Abs(2*v-1))
		dust := space.Ease(0.1, 0, math.Abs(at.Z+0.05*dice.Noise(at.Times(4)))) * space.Ease(-0.5, 0.5, dice.With(1).Fractal(at.Times(9), 3, 0.7))
		tint := mix(scene.Light{R: 0.6, G: 0.72, B: 1}, scene.Light{R: 1, G: 0.82, B: 0.72}, core)
		b.milkyWay.Colors = append(b.milkyWay.Colors, tint.Scale(float32(0.25*light*(1-0.85*dust))).Color())
		return vec3(galactic.Out(at).Times(2 * skyDistance)), scene.Vec3{}
	})
	b.milkyWay.Normals, b.milkyWay.UVs = nil, nil
	return b
}

// starlight gives how well stars show from near a body: not at all in its daylight.
func (r *Renderer) starlight(near *globe) float64 {
	return 1 - near.immersion*space.Ease(-0.2, 0, r.View.Offset.Unit().Dot(near.sun))
}

func (r *Renderer) addBackdrop(near *globe) {
	if r.backdrop.galaxy != r.World.Galaxy {
		r.backdrop = newBackdrop(r.World.Galaxy)
	}
	gain := r.starlight(near) * r.View.Lens.Gain()
	if gain < 0.02 {
		return
	}
	// A long lens spreads the glow thin, and shows fainter stars.
	spread := min(r.View.Lens.Spread()/0.8, 1)
	milkyWay := scene.NewMesh("Milky Way", r.backdrop.milkyWay, gray(float32(0.085*gain*spread)).Color())
	milkyWay.Unlit, milkyWay.TwoSided = true, true
	dots := scene.NewPoints("stars", &scene.Geometry{}, white)
	dots.Size = 1.15
	r.stage.Scene.Add(milkyWay, dots)

	add := func(s star) {
		if !r.sees(s.direction, 0.01) {
			return
		}
		brightness := s.brightness * gain / math.Sqrt(spread)
		dots.Geometry.Positions = append(dots.Geometry.Positions, vec3(s.direction.Times(skyDistance)))
		dots.Geometry.Colors = append(dots.Geometry.Colors, develop(s.color.Scale(float32(brightness))).Color())
		if brightness > 1.2 {
			radius := min(2+math.Sqrt(brightness), 7) / Height * r.View.Lens.Spread()
			r.addGlow("star", s.direction.Times(0.9*skyDistance), 0.9*skyDistance*radius, skyOrder-1, func(x, y float64) scene.Light {
				return s.color.Scale(float32(0.0012 / ((x*x + y*y + 0.02) * (x*x + y*y + 0.02))))
			})
		}
	}
	for _, s := range r.backdrop.stars {
		add(s)
	}
	here := r.View.Galactic(r.View.Time)
	for s := range r.World.Galaxy.Stars(here, nearStars) {
		if way := s.Position.Minus(here).Times(1 / space.LightYear); s.ID != near.Star.ID {
			add(star{way.Unit(), starColor(s.Temperature()), 0.03 + 150*s.Luminosity()/way.Dot(way)})
		}
	}
}

func (r *Renderer) addSun(sun *universe.Body, near *globe) {
	centre := r.View.To(sun, r.View.Time)
	size := sun.Radius / math.Sqrt(max(centre.Dot(centre)-sun.Radius*sun.Radius, 1)) // the tangent of its radius
	frame := r.View.Lens.Spread()
	// The glare is made in the lens, so it is a share of the frame, and a lesser one for a far star.
	glare := frame * space.Clamp(2.2*math.Sqrt(math.Sqrt(size)), 0.03, 0.55)
	reach := max(glare, 2.5*size)
	disc := max(size, frame/Height) / reach
	tint := starColor(sun.Star.Temperature()).Scale(float32(r.View.Lens.Gain()))
	if near.hasAir() {
		left := near.sunAt(r.View.Offset)
		tint = tint.Times(left.Mix(gray(left.R), 0.35))
	}
	r.addGlow(sun.Name, centre, reach*centre.Len(), starOrder, func(x, y float64) scene.Light {
		out := math.Sqrt(x*x + y*y)
		gap := max(out-disc, 0)
		halo := 0.0016/((gap+0.018)*(gap+0.018)) + 0.012/(gap+0.1)
		spike := func(across float64) float64 { return 1 / (1 + across*across*9e4) }
		rays := (spike(0.94*x+0.34*y) + spike(0.94*y-0.34*x)) * 0.045 / (out + 0.05) * space.Ease(0.06, 0.02, disc)
		return tint.Scale(float32(30*space.Ease(1.05*disc, 0.9*disc, out) + halo + rays))
	})
}
