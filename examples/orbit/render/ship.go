package render

import (
	"math"

	"example.com/framestep/engine"
	"example.com/framestep/engine/scene"
	"example.com/framestep/examples/orbit/camera"
	"example.com/framestep/examples/orbit/space"
)

const hullRadius, padRadius = 2.3, 11.0

const (
	paintWhite, paintOrange, paintGlass = 0xe9ebee, 0xe8622c, 0x16283c
	paintSteel, paintSoot               = 0x8b929c, 0x34373d
)

// station is a place along a turned shape: how far from the tail, its radius, and the colour from there on.
type station struct {
	along, radius float64
	color         uint32
}

// addTurned adds a shape that is round about a line along the ship.
func addTurned(hull *scene.Geometry, axis space.Vec, stations ...station) {
	for i, from := range stations[:len(stations)-1] {
		to := stations[i+1]
		hull.AddSurface(20, 1, func(u, v float64) (scene.Vec3, scene.Vec3) {
			out := space.Polar(0, -360*math.Mod(u, 1))
			hull.Colors = append(hull.Colors, engine.RGB(from.color))
			return vec3(axis.Step(out, space.Mix(from.radius, to.radius, v)).Plus(space.Vec{Z: -space.Mix(from.along, to.along, v)})),
				vec3(out.Times(to.along - from.along).Plus(space.Vec{Z: to.radius - from.radius}))
		})
	}
}

// addFin adds a swept fin, which is thick along its middle.
func addFin(hull *scene.Geometry, out space.Vec) {
	side := out.Cross(space.Vec{Z: 1})
	for _, sign := range [...]float64{1, -1} {
		hull.AddSurface(2, 1, func(u, v float64) (scene.Vec3, scene.Vec3) {
			if sign < 0 {
				u = 1 - u
			}
			hull.Colors = append(hull.Colors, engine.RGB(paintOrange))
			along := space.Mix(space.Mix(3.6, 10.5, u), space.Mix(1.2, 4, u), v)
			return vec3(out.Times(space.Mix(2, 5.6, v)).Step(side, sign*(0.34-math.Abs(0.68*u-0.34))).Plus(space.Vec{Z: -along})),
				vec3(side.Times(sign).Plus(space.Vec{Z: 0.8 * (1 - 2*u)}))
		})
	}
}

// hull has its tail at the origin, and its nose along −Z.
var hull = func() *scene.Geometry {
	hull := &scene.Geometry{}
	addTurned(hull, space.Vec{},
		station{2.6, 0, paintSoot}, station{1, 1.35, paintSteel}, station{1, 1.5, paintSteel}, station{2.8, 0.8, paintSoot},
		station{3, 1.8, paintSteel}, station{4.2, 2.15, paintWhite}, station{8, hullRadius, paintSoot}, station{8.15, hullRadius, paintWhite},
		station{12.4, hullRadius, paintOrange}, station{13.6, 2.26, paintWhite}, station{16, 2.1, paintWhite}, station{18, 1.84, paintGlass},
		station{19, 1.66, paintWhite}, station{21, 1.18, paintOrange}, station{22.8, 0.58, paintSteel}, station{camera.HullLength, 0, 0})
	for _, angle := range [...]float64{45, 135, 225, 315} {
		out := space.Polar(0, angle)
		addFin(hull, out)
		addTurned(hull, out.Times(5.6), station{-0.5, 0, paintSoot}, station{-0.5, 0.6, paintSteel}, station{0.4, 0.2, paintSteel},
			station{1, 0.42, paintWhite}, station{4, 0.42, paintWhite}, station{5.6, 0, 0})
	}
	return hull
}()

// showsShip tells whether the view is of the ship's own time and body.
func (r *Renderer) showsShip() bool {
	return r.View.Body == r.World.Body && r.View.Time == r.World.Time()
}

func (r *Renderer) addShip() {
	ship := &r.World.Ship
	tail := ship.Position.Minus(r.View.Offset)
	mesh := scene.NewMesh("ship", hull, white)
	mesh.Position, mesh.Rotation = vec3(tail), rotation(ship.Attitude)
	r.stage.Scene.Add(mesh)
	if ship.Throttle == 0 {
		return
	}
	const puffs = 26
	flicker := space.Dice(0).With(r.World.Tick)
	for i := range puffs {
		share := float64(i) / puffs
		tint := mix(scene.Light{R: 0.5, G: 0.75, B: 1.5}, scene.Light{R: 0.16, G: 0.12, B: 0.6}, share).Scale(float32((1 - share) * flicker.Roll(0.85, 1.1)))
		centre := tail.Step(ship.Attitude.Z, share*(4+15*ship.Throttle)-0.6)
		r.addGlow("flame", centre, (2.8-1.3*share)*(0.6+0.4*ship.Throttle), flameOrder, func(x, y float64) scene.Light {
			return tint.Scale(float32(0.055 / (x*x + y*y + 0.06)))
		})
	}
}

// shipShadow is what a ship does to the ground near it. Its vectors are from the camera.
type shipShadow struct {
	tail, nose, sun space.Vec
	hasPad          bool
}

func (g *globe) shadowNear(entry *tileEntry) *shipShadow {
	ship := &g.World.Ship
	if !g.showsShip() || g.Body != g.World.Body || g.axes.Out(entry.centre).Minus(ship.Position).Len() > entry.reach+300 {
		return nil
	}
	return &shipShadow{ship.Position.Minus(g.View.Offset), ship.Attitude.Forward(), g.sun, ship.Landed && ship.Impact < 0.5}
}

// mark gives the colour of the ground at a point and the light on it, with the pad and the shadow.
func (s *shipShadow) mark(point space.Vec, albedo scene.Light, direct float64) (scene.Light, float64) {
	way := s.tail.Minus(point)
	if out := way.Len(); s.hasPad && out < padRadius {
		albedo = mix(gray(0.07), scene.Light{R: 0.6, G: 0.42, B: 0.04}, space.Ease(0.45, 0.3, math.Abs(out-padRadius+1.6)))
	}
	// Seen from the star, the ship is a tapered line.
	tail, axis := way.Step(s.sun, -way.Dot(s.sun)), s.nose.Step(s.sun, -s.nose.Dot(s.sun))
	along := space.Clamp(-tail.Dot(axis)/(axis.Dot(axis)+1e-9), 0, camera.HullLength)
	if way.Step(s.nose, along).Dot(s.sun) < -hullRadius {
		return albedo, direct
	}
	width := hullRadius*math.Sqrt(min((camera.HullLength-along)/9, 1)) + 0.35*max(8-along, 0)
	return albedo, direct * (0.08 + 0.92*space.Ease(width-0.3, width+0.3, tail.Step(axis, along).Len()))
}
