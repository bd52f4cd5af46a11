package verbs

import (
	"fmt"
	"math"

	"example.com/framestep/engine"
	"example.com/framestep/engine/portable"
	"example.com/framestep/examples/orbit/flight"
	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

// check flies a scratch world, and compares what it measures with a closed form.
type check struct {
	name, help, unit string
	// tolerance is the error that is allowed, as a share of what is expected.
	tolerance float64
	run       func(w *flight.World) (measured, expected float64)
}

var checks = []check{
	{"year", "Earth comes round in a sidereal year", "days", 1e-5, year},
	{"circularOrbit", "a ship that is put into orbit goes round as Kepler's third law says", "degrees in an hour", 1e-9, circularOrbit},
	{"freeFall", "a ship that is let go over Luna falls as Newton says", "m in 60 s", 1e-6, freeFall},
	{"energy", "an integrated fall keeps its energy", "J/kg", 1e-9, energy},
	{"drive", "the drive gives three g", "m/s in 10 s", 1e-9, drive},
	{"transfer", "a Hohmann transfer reaches the stationary orbit", "km", 1e-9, transfer},
	{"escape", "a ship on a hyperbola slows as the vis-viva equation says", "m/s", 1e-9, escape},
	{"warp", "a year in one frame ends where the orbit's period says", "degrees", 1e-6, warp},
	{"terminalSpeed", "a ship in the air falls at its terminal speed", "m/s", 0.03, terminalSpeed},
	{"surfaceSpeed", "a landed ship turns with its world", "m/s", 1e-6, surfaceSpeed},
	{"rebasing", "500 changes of frame move the ship by less than a millimetre", "m from Earth's centre", 1e-10, rebasing},
	{"precision", "4.37 light years from the Sun, one tick of thrust moves the ship by ½at²", "mm", 1e-3, precision},
}

func offerChecks(v *engine.Vocabulary[flight.World]) {
	for _, c := range checks {
		v.Check(c.name, c.help, func(live flight.World) (bool, string) {
			measured, expected := c.run(new(flight.New(universe.New(live.Seed))))
			miss := math.Abs(measured/expected - 1)
			return miss <= c.tolerance, fmt.Sprintf("%.8g %s, against %.8g: off by %.1e", measured, c.unit, expected, miss)
		})
	}
}

func ticks(seconds float64) int64 { return int64(math.Round(seconds * flight.Hz)) }

// launch puts the ship at a distance over a body's pole, with a speed across.
func launch(w *flight.World, body *universe.Body, distance, speed float64) {
	w.Put(body, space.Motion{Position: body.Equator.Z.Times(distance), Velocity: body.Equator.X.Times(speed)}, space.Axes)
}

func year(w *flight.World) (measured, expected float64) {
	earth := w.Galaxy.Earth()
	before, after := earth.Motion(0), earth.Motion(365*space.Day)
	return 365 + after.Position.Minus(before.Position).Len()/before.Velocity.Len()/space.Day, 365.25636
}

// turned flies a low orbit with fly, and gives the angle from its start as measured and by Kepler's third law.
func turned(w *flight.World, fly func()) (measured, expected float64) {
	start := w.Ship.Position
	fly()
	rate := math.Sqrt(w.Body.GM / portable.Pow(start.Len(), 3))
	return start.Angle(w.Ship.Position) / space.Degree, math.Abs(math.Remainder(rate*w.Time(), 2*math.Pi)) / space.Degree
}

func circularOrbit(w *flight.World) (measured, expected float64) {
	return turned(w, func() { w.Advance(ticks(3600)) })
}

func warp(w *flight.World) (measured, expected float64) {
	w.TimeScale = space.Year * flight.Hz
	if measured, expected = turned(w, func() { w.Run(1.0/flight.Hz, flight.Controls{}) }); w.Time() != space.Year {
		return 0, expected
	}
	return measured, expected
}

func freeFall(w *flight.World) (measured, expected float64) {
	luna := w.Galaxy.Earth().Children[0]
	start := luna.Radius + 500*space.Km
	launch(w, luna, start, 0)
	w.Advance(ticks(60))
	even := luna.GM / (start * start) * 60 * 60 / 2 // the pull grows on the way, by the second term
	return start - w.Ship.Position.Len(), even + even*even/(3*start)
}

func energy(w *flight.World) (measured, expected float64) {
	launch(w, w.Body, 2*w.Body.Radius, 3000)
	specific := func() float64 { return w.Player.Speed*w.Player.Speed/2 - w.Body.GM/w.Ship.Position.Len() }
	expected = specific()
	w.Advance(ticks(300))
	return specific(), expected
}

func drive(w *flight.World) (measured, expected float64) {
	launch(w, w.Galaxy.Sol(), 5000*space.AU, 0)
	w.Point(space.Vec{X: 1})
	w.Steer(flight.Controls{Throttle: 1})
	w.Advance(ticks(10))
	return w.Player.Speed, 3 * 9.80665 * 10
}

func transfer(w *flight.World) (measured, expected float64) {
	low, high, gm := 6771*space.Km, 42164*space.Km, w.Body.GM
	axis := (low + high) / 2
	launch(w, w.Body, low, math.Sqrt(gm*(2/low-1/axis)))
	w.Advance(ticks(math.Pi * math.Sqrt(axis*axis*axis/gm)))
	return w.Ship.Position.Len() / space.Km, high / space.Km
}

func escape(w *flight.World) (measured, expected float64) {
	start, speed := 7000*space.Km, 12*space.Km
	launch(w, w.Body, start, speed)
	w.Advance(ticks(space.Day))
	return w.Player.Speed, math.Sqrt(speed*speed - 2*w.Body.GM*(1/start-1/w.Ship.Position.Len()))
}

func terminalSpeed(w *flight.World) (measured, expected float64) {
	venus := w.Galaxy.Sol().Children[1]
	launch(w, venus, venus.Radius+20*space.Km, 0)
	w.Advance(ticks(30))
	return w.Player.Speed, math.Sqrt(venus.Gravity() / (flight.Drag * venus.Density(w.Ship.Position.Len()-venus.Radius)))
}

func surfaceSpeed(w *flight.World) (measured, expected float64) {
	if w.Land(w.Body, 60, -30) != nil { // at sea level
		return 0, 1
	}
	w.Advance(ticks(3600))
	return w.Player.Speed, 2 * math.Pi * 6371 * space.Km / 2 / 86164.1
}

func rebasing(w *flight.World) (measured, expected float64) {
	earth, start := w.Body, w.Ship.Position
	for range 250 {
		w.Rebase(earth.Parent)
		w.Rebase(earth)
	}
	return start.Len() + w.Ship.Position.Minus(start).Len(), start.Len()
}

func precision(w *flight.World) (measured, expected float64) {
	w.GoTo(w.Galaxy.AlphaCentauri().Children[0])
	pushed := *w
	pushed.Steer(flight.Controls{Translation: space.Vec{Y: 1}})
	pushed.Advance(1)
	w.Advance(1)
	return pushed.Ship.Position.Minus(w.Ship.Position).Len() * 1000, flight.Thrusters / (flight.Hz * flight.Hz) / 2 * 1000
}
