// Package flight simulates a ship and its pilot.
package flight

import (
	"math"

	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

const (
	// Hz is the ticks in a simulated second.
	Hz = 64
	// MostWarp is the highest time scale.
	MostWarp = 1e10
	// MostIntegrated is the highest that a ship gets if it does not coast.
	MostIntegrated = 1920
	// LastTick is when time stops: after 100,000 years.
	LastTick = int64(100_000 * space.Year * Hz)

	tickLength = 1.0 / Hz
)

// World is all that is simulated, and so all that is hashed and saved. It is a value: a copy is a world
// of its own.
type World struct {
	Seed int64
	// Tick counts simulated ticks since J2000. Under time warp a frame has many.
	Tick      int64
	TimeScale float64
	// Owed is the part of a tick that the frames so far have left over.
	Owed   float64
	Player Player
	Ship   Ship
	Walker Walker
	Target universe.Address
	// Logbook lists the worlds on which the ship has been flown to a soft landing.
	Logbook []universe.Address

	// Achieved is the time scale that the last frame delivered.
	Achieved float64          `json:"-"`
	Galaxy   *universe.Galaxy `json:"-"`
	// Body is the one at Ship.Frame.
	Body *universe.Body `json:"-"`
}

// Player is what the instruments show of whoever is in control: the ship, or the pilot on foot.
type Player struct {
	Frame                    universe.Address
	Landed, Coasting, OnFoot bool
	Throttle                 float64
	// Altitude is over the ground when that is near, and over the mean radius from twice its relief up.
	Altitude float64
	// Speed is relative to the body's centre, and GroundSpeed to its turning surface.
	Speed, GroundSpeed, Climb float64
	// Local is the position from the body's centre, and Heading the direction faced.
	Local, Heading space.Vec
}

// New makes a world whose ship is in a low orbit of Earth.
func New(galaxy *universe.Galaxy) World {
	w := World{Seed: galaxy.Seed, TimeScale: 1, Achieved: 1, Galaxy: galaxy, Ship: Ship{Assist: true}, Target: galaxy.Earth().Children[0].Address}
	w.circle(galaxy.Earth(), LowOrbit(galaxy.Earth()))
	return w
}

// Time gives the seconds since J2000.
func (w *World) Time() float64 { return float64(w.Tick) * tickLength }

// Place gives where the player is.
func (w *World) Place() universe.Place { return universe.Place{Body: w.Body, Offset: w.Player.Local} }

// Warp sets the time scale, and Achieved to what the next frame can deliver if nothing changes.
func (w *World) Warp(scale float64) error {
	if err := space.Within("the time scale", scale, 0, MostWarp); err != nil {
		return err
	}
	if w.TimeScale, w.Achieved = scale, scale; !w.Player.Coasting && !w.isParked(w.Ship.Controls) {
		w.Achieved = min(scale, MostIntegrated)
	}
	return nil
}

// Run simulates a frame of some real seconds. stick is what the player's hands add to the ship's controls.
func (w *World) Run(seconds float64, stick Controls) {
	due, owed := math.Modf(w.Owed + seconds*Hz*w.TimeScale)
	ticks, start := int64(min(due, float64(LastTick))), w.Tick
	w.advance(min(start+ticks, LastTick), int64(math.Ceil(min(seconds, 1)*Hz*MostIntegrated)), stick)
	if w.Owed, w.Achieved = owed, w.TimeScale; w.Tick-start < ticks {
		w.Owed, w.Achieved = 0, float64(w.Tick-start)*tickLength/seconds
	}
}

// Advance simulates that many ticks, however long it takes.
func (w *World) Advance(ticks int64) { w.advance(w.Tick+ticks, ticks, Controls{}) }

// advance goes to the tick end in at most so many moves. Where it stops on the way makes no difference
// to where it arrives.
func (w *World) advance(end, moves int64, stick Controls) {
	controls := w.Ship.Controls
	if !w.Walker.Active {
		controls.Translation, controls.Rotation = limit(controls.Translation.Plus(stick.Translation), 1), limit(controls.Rotation.Plus(stick.Rotation), 1)
	}
	for ; w.Tick < end && moves > 0; moves-- {
		switch {
		case w.Walker.Active && (stick != Controls{} || w.Walker.Jump > 0):
			w.Walker.walk(w.Body, stick)
			w.rest(w.Tick + 1)
		case w.isParked(controls):
			w.rest(end)
		case w.planCoast(controls):
			w.coast(end)
		default:
			w.integrate(controls)
		}
	}
	w.read(controls)
}

// read brings Player up to date.
func (w *World) read(controls Controls) {
	ship, body := &w.Ship, w.Body
	motion, heading, altitude := ship.Motion, ship.Attitude.Forward(), ship.Position.Len()-body.Radius
	switch {
	case w.Walker.Active:
		position, attitude := w.WalkerPose()
		motion, heading, altitude = space.Motion{Position: position, Velocity: body.Wind(position)}, attitude.Forward(), w.Walker.Jump
	case ship.Landed:
		altitude = 0
	case altitude < 2*body.Relief:
		altitude -= w.groundBelow() * min(2-altitude/body.Relief, 1)
	}
	w.Player = Player{
		Frame: ship.Frame, Landed: ship.Landed, Coasting: w.planCoast(controls), OnFoot: w.Walker.Active, Throttle: ship.Throttle,
		Altitude: max(altitude, 0), Speed: motion.Velocity.Len(), GroundSpeed: motion.Velocity.Minus(body.Wind(motion.Position)).Len(),
		Climb: motion.Velocity.Dot(motion.Position.Unit()), Local: motion.Position, Heading: heading,
	}
}

// Doing gives a word or two for what the player is doing.
func (w *World) Doing() string {
	switch {
	case w.Player.OnFoot:
		return "on foot"
	case w.Player.Landed:
		return "landed"
	case w.Player.Coasting:
		return "coasting"
	case w.Player.Throttle > 0:
		return "burning"
	}
	return "flying"
}

// TargetBody gives the one at Target, which always names one.
func (w *World) TargetBody() *universe.Body {
	body, _ := w.Galaxy.Body(w.Target)
	return body
}

// IsLow tells whether the ground matters more to a pilot than the orbit.
func (w *World) IsLow() bool { return w.Player.Altitude < w.Body.Band()/2 }

// Path gives the ship's velocity: over the ground when it is low.
func (w *World) Path() space.Vec {
	if w.IsLow() {
		return w.Ship.Velocity.Minus(w.Body.Wind(w.Ship.Position))
	}
	return w.Ship.Velocity
}
