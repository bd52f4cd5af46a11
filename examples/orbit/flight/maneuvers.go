package flight

import (
	"cmp"
	"fmt"
	"math"

	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

// Each method here boards the ship first. One that gives an error has changed nothing.

// farthestOrbit is the widest round a star.
const farthestOrbit = 10_000 * space.AU

// Put places the ship, and cuts its drive and its thrusters.
func (w *World) Put(body *universe.Body, motion space.Motion, attitude space.Basis) {
	w.Body, w.Walker = body, Walker{}
	w.Ship = Ship{Frame: body.Address, Motion: motion, Attitude: attitude, Assist: w.Ship.Assist, Flown: true}
	w.read(Controls{})
}

// PutInOrbit places the ship at a position, on the circle through it that is nearest to the equator.
func (w *World) PutInOrbit(body *universe.Body, position space.Vec, attitude space.Basis) {
	w.Put(body, circular(body, position), attitude)
}

func circular(body *universe.Body, position space.Vec) space.Motion {
	east := body.Equator.Z.Cross(position).Across(position.Unit())
	return space.Motion{Position: position, Velocity: east.Times(math.Sqrt(body.GM / position.Len()))}
}

// LowOrbit gives a safe altitude near a body: 400 km over Earth.
func LowOrbit(body *universe.Body) float64 { return max(body.Radius/6371*400, 2*body.Band()) }

// Orbit puts the ship into a circular orbit, on the sunward side and pointing along it.
func (w *World) Orbit(body *universe.Body, altitude float64) error {
	highest := min(0.9*body.Influence, farthestOrbit) - body.Radius
	advice := fmt.Sprintf("Give an altitude above %g km and up to %.0f km", body.Relief/space.Km, math.Floor(highest/space.Km))
	if !(altitude > body.Relief) {
		return fmt.Errorf("an orbit at %g km is below the ground of %s. %s", altitude/space.Km, body.Name, advice)
	} else if altitude > highest {
		return fmt.Errorf("at %g km a ship is outside the influence of %s. %s", altitude/space.Km, body.Name, advice)
	}
	w.circle(body, altitude)
	return nil
}

func (w *World) circle(body *universe.Body, altitude float64) {
	motion := circular(body, body.Sunward(w.Time()).Times(body.Radius+altitude))
	w.Put(body, motion, space.Facing(motion.Velocity, motion.Position))
}

// GoTo puts the ship into a high orbit on the day side, facing the body. Round a star, it is where Earth's
// light would fall.
func (w *World) GoTo(body *universe.Body) {
	distance := body.Radius * (3.4 + body.Rings)
	if body.Parent == nil {
		distance = space.AU * math.Sqrt(body.Star.Luminosity())
	}
	w.holdOff(body, distance)
}

// GoToSystem is GoTo for the star of a body, at a distance.
func (w *World) GoToSystem(body *universe.Body, distance float64) error {
	if err := space.Within("the distance in AU", distance/space.AU, 2*body.Sun().Radius/space.AU, farthestOrbit/space.AU); err != nil {
		return err
	}
	w.holdOff(body.Sun(), distance)
	return nil
}

func (w *World) holdOff(body *universe.Body, distance float64) {
	sunward := body.Sunward(w.Time())
	out := sunward.Toward(body.Equator.Z.Cross(sunward).Across(sunward), 40*space.Degree)
	w.PutInOrbit(body, out.Times(distance), space.Facing(out.Times(-1), body.Equator.Z))
}

// Land stands the ship on the ground. The contact test makes it landed in the next tick.
func (w *World) Land(body *universe.Body, latitude, longitude float64) error {
	if err := cmp.Or(body.NeedGround(), universe.CheckLatLon(latitude, longitude)); err != nil {
		return err
	}
	own := space.Polar(latitude, longitude)
	position := body.Axes(w.Time()).Out(own).Times(body.Radius + body.Ground(own))
	light := body.Sunward(w.Time()).Across(position.Unit())
	w.Put(body, space.Motion{Position: position, Velocity: body.Wind(position)}, space.Facing(position, light.Plus(position.Unit().Cross(light))))
	w.Ship.Flown = false
	return nil
}

// Point turns the nose at once, and leaves the trajectory as it is.
func (w *World) Point(direction space.Vec) {
	ship := &w.Ship
	if direction != (space.Vec{}) {
		ship.Attitude, ship.Spin = space.Facing(direction, ship.Attitude.Y), space.Vec{}
	}
	if axes := w.Body.Axes(w.Time()); ship.Landed {
		ship.Stand.Attitude = space.Facing(axes.In(ship.Attitude.Forward()), axes.In(ship.Attitude.Y))
	}
	w.Steer(ship.Controls)
}

// Face points the nose at the centre of a body, which becomes the target.
func (w *World) Face(body *universe.Body) {
	w.Target = body.Address
	w.Point(universe.Place{Body: w.Body, Offset: w.Ship.Position}.To(body, w.Time()))
}

// Steer replaces the controls, which must pass their Check.
func (w *World) Steer(controls Controls) {
	w.Walker, w.Ship.Controls = Walker{}, controls
	w.read(controls)
}

// Check refuses controls that are out of range.
func (c Controls) Check() error {
	reach := func(v space.Vec) float64 { return max(math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z)) }
	return cmp.Or(space.Within("the throttle", c.Throttle, 0, 1),
		space.Within("the size of a part of translation", reach(c.Translation), 0, 1), space.Within("the size of a part of rotation", reach(c.Rotation), 0, 1))
}

// SetAssist turns flight assist on or off.
func (w *World) SetAssist(enabled bool) {
	w.Ship.Assist = enabled
	w.Steer(w.Ship.Controls)
}
