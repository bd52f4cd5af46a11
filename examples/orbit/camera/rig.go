// Package camera decides what is seen of a world. It never changes one.
package camera

import (
	"cmp"

	"example.com/framestep/examples/orbit/flight"
	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

// Rig is every camera. A cutscene goes before the observatory, and that before the flight camera.
type Rig struct {
	Flight      FlightCamera
	Observatory Observatory
	Director    Director
	// Lens is the one in use. It is Own, the player's, unless a picture has brought another.
	Lens, Own Lens
	// Chrome shows the instruments, and Layers the names and the traces.
	Chrome, Layers bool
}

// NewRig makes one that chases the ship.
func NewRig() Rig {
	return Rig{Flight: FlightCamera{View: "chase", Orbit: Tether{Lengths: chaseLengths}}, Lens: Standard, Own: Standard, Chrome: true, Layers: true}
}

// Run moves what moves by itself, by some real seconds.
func (r *Rig) Run(seconds float64) {
	r.Observatory.run(seconds)
	r.Director.run(seconds)
}

// View gives what is seen now.
func (r *Rig) View(w *flight.World) View {
	if r.Director.scene != nil {
		return r.Director.view(w.Galaxy)
	} else if o := &r.Observatory; o.Body != nil {
		return o.Current().View(o.Body, o.Time(w.Time()), r.Lens)
	}
	return r.Flight.view(w, r.Lens)
}

// InFlight tells whether the flight camera has the view.
func (r *Rig) InFlight() bool { return r.Director.scene == nil && r.Observatory.Body == nil }

// Release gives the view back to the flight camera.
func (r *Rig) Release() {
	r.Observatory, r.Lens = Observatory{}, r.Own
	r.Director.End(Abandoned)
}

// Look cuts to a pose of the observatory, through a lens.
func (r *Rig) Look(body *universe.Body, pose Pose, lens Lens) error {
	if err := r.Observatory.Set(body, pose); err != nil {
		return err
	}
	r.Lens = lens
	r.Director.End(Abandoned)
	return nil
}

// Aim turns the head of whichever camera is in use.
func (r *Rig) Aim(yaw, pitch float64) error {
	if r.Observatory.Body != nil {
		return r.Observatory.Aim(yaw, pitch)
	}
	err := cmp.Or(checkAngle("the yaw", yaw), space.Within("the pitch", pitch, -90, 90))
	if err == nil {
		r.Flight.Look = Head{yaw, pitch}
	}
	return err
}
