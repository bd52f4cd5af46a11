package camera

import (
	"cmp"
	"fmt"

	"example.com/framestep/examples/orbit/flight"
	"example.com/framestep/examples/orbit/space"
)

const (
	// HullLength is the ship's, from tail to nose.
	HullLength = 24.0

	chaseLengths, nearestLengths, tether = 2.6, 1.0, 8.0
)

// FlightCamera goes with the ship: behind it in the "chase" view, and round it in the "orbit" view.
type FlightCamera struct {
	View  string
	Orbit Tether
	Look  Head
}

// Tether is a place round the ship: degrees about the local up and over the level, and hull lengths.
type Tether struct{ Azimuth, Elevation, Lengths float64 }

// Head is a turn away from what a view aims at, in degrees.
type Head struct{ Yaw, Pitch float64 }

// SetView chooses a view. The orbit opens where the chase was standing.
func (f *FlightCamera) SetView(view string, w *flight.World) error {
	if view != "chase" && view != "orbit" {
		return fmt.Errorf("there is no view %.60q. There are: chase, orbit", view)
	}
	if view != f.View {
		out, _ := chase(w)
		*f = FlightCamera{View: view, Orbit: Tether{Lengths: out.Len() / HullLength}}
		f.Orbit.Azimuth, f.Orbit.Elevation = space.Level(w.Ship.Position.Unit()).Bearing(out)
	}
	return nil
}

// OtherView gives the one that is not in use.
func (f *FlightCamera) OtherView() string {
	if f.View == "chase" {
		return "orbit"
	}
	return "chase"
}

func checkDrag(dx, dy float64) error {
	return cmp.Or(space.Within("dx", dx, -1e6, 1e6), space.Within("dy", dy, -1e6, 1e6))
}

// Drag swings the orbit, or turns the head in the chase.
func (f *FlightCamera) Drag(dx, dy float64) error {
	if f.View == "chase" || checkDrag(dx, dy) != nil {
		return f.Turn(dx, dy)
	}
	f.Orbit.Azimuth, f.Orbit.Elevation = wrap(f.Orbit.Azimuth+dx*degreesPerUnit), space.Clamp(f.Orbit.Elevation+dy*degreesPerUnit, -89, 89)
	return nil
}

// Turn turns the head, in either view.
func (f *FlightCamera) Turn(dx, dy float64) error {
	err := checkDrag(dx, dy)
	if err == nil {
		f.Look = Head{wrap(f.Look.Yaw + dx*degreesPerUnit), space.Clamp(f.Look.Pitch-dy*degreesPerUnit, -89, 89)}
	}
	return err
}

// Dolly multiplies the length of the tether.
func (f *FlightCamera) Dolly(factor float64) {
	f.Orbit.Lengths = space.Clamp(f.Orbit.Lengths*factor, nearestLengths, tether)
}

// chase gives the way from the middle of the hull to the chase camera, and its attitude. Behind a ship that
// stands on its tail is the ground, so near that it swings up beside the hull.
func chase(w *flight.World) (space.Vec, space.Basis) {
	upright := max(w.Player.Heading.Dot(w.Player.Local.Unit()), 0) * space.Ease(3000, 200, w.Player.Altitude)
	out := w.Ship.Attitude.Z.Toward(w.Ship.Attitude.Y, space.Mix(12, 99, upright)*space.Degree)
	return out.Times(chaseLengths * HullLength), w.Ship.Attitude.Aimed(0, -space.Mix(chasePitch(w), 99, upright))
}

// chasePitch gives how many degrees below the nose the chase looks: more when a world lies below.
func chasePitch(w *flight.World) float64 {
	return 4 + 7*max(w.Ship.Attitude.Y.Dot(w.Ship.Position.Unit()), 0)
}

// AlongNose gives a chase that looks just where the ship points.
func AlongNose(w *flight.World) FlightCamera {
	chase := NewRig().Flight
	chase.Look.Pitch = chasePitch(w)
	return chase
}

func (f *FlightCamera) view(w *flight.World, lens Lens) View {
	view := View{Place: w.Place(), Time: w.Time(), Lens: lens}
	if w.Walker.Active {
		_, attitude := w.WalkerPose()
		view.Offset, view.Attitude = view.Offset.Step(attitude.Y, 1.7), attitude.Aimed(f.Look.Yaw, f.Look.Pitch+6)
		return view
	}
	out, attitude := chase(w)
	up := view.Offset.Unit()
	if f.View == "orbit" {
		out = space.Level(up).Looking(f.Orbit.Azimuth, f.Orbit.Elevation).Forward().Times(f.Orbit.Lengths * HullLength)
		attitude = space.Facing(out.Times(-1), up)
	}
	view.Offset, view.Attitude = view.Offset.Step(w.Player.Heading, HullLength/2).Plus(out), attitude.Aimed(f.Look.Yaw, f.Look.Pitch)
	if body := w.Body; w.Player.Altitude < 2*tether*HullLength {
		floor := body.Radius + body.Ground(body.Axes(view.Time).In(view.Offset.Unit())) + EyeHeight
		view.Offset = view.Offset.Step(up, max(floor-view.Offset.Len(), 0))
	}
	return view
}
