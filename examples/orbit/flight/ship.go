package flight

import (
	"slices"

	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

const (
	// Drive is the acceleration at full throttle.
	Drive = 3 * 9.80665
	// Thrusters is that of the small jets.
	Thrusters = 0.8 * 9.80665
	// SoftLanding is the highest speed of one that counts.
	SoftLanding = 10.0
	// Drag is the deceleration in air of density 1 at a speed of 1.
	Drag = 0.0004

	turnAcceleration = 90 * space.Degree
	assistedTurn     = 45 * space.Degree
	fastestTurn      = 360 * space.Degree
)

// Controls are the ship's settings, each from −1 to 1 but for the throttle.
type Controls struct {
	// Translation is right, up and ahead. Rotation is nose up, nose right and roll right.
	Translation, Rotation space.Vec
	Throttle              float64
}

// Ship moves relative to the centre of the body at Frame, in axes that do not turn. Its position is that of its tail.
type Ship struct {
	Frame universe.Address
	space.Motion
	Attitude space.Basis
	// Spin is in radians a second, about its own axes.
	Spin space.Vec
	Controls
	// Assist stops a turn when the controls are let go.
	Assist bool
	Coast  Coast
	// Landed says that it stands at Stand, which is in the body's own axes.
	Landed bool
	Stand  Stand
	// Flown says that it was last put somewhere other than on the ground, and Impact how fast it last came down.
	Flown  bool
	Impact float64
}

// Stand is a pose on the ground.
type Stand struct {
	Position space.Vec
	Attitude space.Basis
}

func limit(v space.Vec, most float64) space.Vec {
	return space.Vec{X: space.Clamp(v.X, -most, most), Y: space.Clamp(v.Y, -most, most), Z: space.Clamp(v.Z, -most, most)}
}

// thrust gives the acceleration in the ship's own axes.
func (c Controls) thrust() space.Vec {
	return space.Vec{X: c.Translation.X * Thrusters, Y: c.Translation.Y * Thrusters, Z: -c.Translation.Z*Thrusters - c.Throttle*Drive}
}

func gravity(body *universe.Body, position space.Vec) space.Vec {
	distance := position.Len()
	return position.Times(-body.GM / (distance * distance * distance))
}

// integrate runs one tick of flight, by velocity Verlet.
func (w *World) integrate(controls Controls) {
	ship, body := &w.Ship, w.Body
	ship.Landed, ship.Stand = false, Stand{}
	ship.turn(controls.Rotation)
	thrust := ship.Attitude.Out(controls.thrust())
	ship.Velocity = ship.Velocity.Step(gravity(body, ship.Position).Plus(thrust), tickLength/2)
	ship.Position = ship.Position.Step(ship.Velocity, tickLength)
	ship.Velocity = ship.Velocity.Step(gravity(body, ship.Position).Plus(thrust), tickLength/2)
	w.Tick++

	if height := ship.Position.Len() - body.Radius; height <= body.Band() {
		wind := body.Wind(ship.Position)
		through := ship.Velocity.Minus(wind)
		ship.Velocity = wind.Step(through, 1/(1+Drag*body.Density(height)*through.Len()*tickLength))
		if height <= body.Relief {
			w.touch(height, through.Len())
		}
	} else if w.Tick%16 == 0 {
		w.changeFrame(w.Tick%4096 == 0)
	}
}

func (s *Ship) turn(rotation space.Vec) {
	wanted := space.Vec{X: rotation.X, Y: -rotation.Y, Z: -rotation.Z}
	change := wanted.Times(turnAcceleration * tickLength)
	if s.Assist {
		change = limit(wanted.Times(assistedTurn).Minus(s.Spin), turnAcceleration*tickLength)
	}
	s.Spin = limit(s.Spin.Plus(change), fastestTurn)
	s.Attitude = s.Attitude.Turned(s.Spin.Times(tickLength))
}

func (w *World) groundBelow() float64 {
	return w.Body.Ground(w.Body.Axes(w.Time()).In(w.Ship.Position.Unit()))
}

// touch is the contact test, and the only way to become landed. A ship that meets a giant floats on it.
func (w *World) touch(height, speed float64) {
	const slack = 1e-7
	ship, body, ground := &w.Ship, w.Body, w.groundBelow()
	if height > ground+slack {
		return
	}
	up := ship.Position.Unit()
	ship.Position = up.Times(body.Radius + ground)
	if ship.Velocity = body.Wind(ship.Position); !body.IsSolid() {
		return
	}
	axes := body.Axes(w.Time())
	ship.Landed, ship.Spin, ship.Impact = true, space.Vec{}, speed
	ship.Stand = Stand{axes.In(ship.Position), space.Facing(axes.In(up), axes.In(ship.Attitude.Y))}
	if ship.Flown && speed <= SoftLanding && !slices.Contains(w.Logbook, body.Address) {
		w.Logbook = append(slices.Clip(w.Logbook), body.Address)
	}
	ship.Flown = false
	w.rest(w.Tick)
}

// isParked tells whether the ship is landed, with too little thrust to lift it.
func (w *World) isParked(controls Controls) bool {
	stand := &w.Ship.Stand
	return w.Ship.Landed && stand.Attitude.Out(controls.thrust()).Plus(gravity(w.Body, stand.Position)).Dot(stand.Position) <= 0
}

// rest lets a landed ship turn with its world until a tick.
func (w *World) rest(tick int64) {
	w.Tick = tick
	ship, axes := &w.Ship, w.Body.Axes(w.Time())
	ship.Position, ship.Attitude = axes.Out(ship.Stand.Position), axes.Carry(ship.Stand.Attitude)
	ship.Velocity = w.Body.Wind(ship.Position)
}
