package verbs

import (
	"example.com/framestep/engine/portable"
	"example.com/framestep/examples/orbit/camera"
	"example.com/framestep/examples/orbit/flight"
	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

// Observer is where the observatory is. Instant is null unless it holds one.
type Observer struct {
	Target universe.Address
	camera.Pose
	Instant  *float64
	FOV      float64
	Dropping bool
}

func (s *Session) observer() *Observer {
	o := &s.Rig.Observatory
	if o.Body == nil {
		return nil
	}
	return &Observer{o.Body.Address, o.Current(), o.Instant, s.Rig.Lens.FOV(), o.IsDropping()}
}

// moved ends a camera verb.
func (s *Session) moved(err error) (*Observer, error) { return s.observer(), err }

// timeAt gives the time that the observatory would show of a body.
func (s *Session) timeAt(w flight.World, body *universe.Body) float64 {
	if body == s.Rig.Observatory.Body {
		return s.Rig.Observatory.Time(w.Time())
	}
	return w.Time()
}

// ObserverStatus gives where the observatory is, or null while the flight camera has the view.
func (d Debug) ObserverStatus() *Observer { return d.s.observer() }

// Look moves the camera to a body, and leaves the ship where it is. phase is round from the star, tilt is
// towards the pole, and radii is the distance.
func (d Debug) Look(w flight.World, target string, options *struct{ Phase, Tilt, Radii *float64 }) (*Observer, error) {
	body, err := d.s.subject(w, &target)
	if err != nil {
		return nil, err
	}
	pose, wanted := camera.Framing(body, w.Time()), given(options)
	pose.Phase, pose.Tilt, pose.Radii = or(wanted.Phase, pose.Phase), or(wanted.Tilt, pose.Tilt), or(wanted.Radii, pose.Radii)
	if err = d.s.Rig.Look(body, pose, d.s.Rig.Own); err == nil {
		d.s.Rig.Observatory.Instant = nil
	}
	return d.s.moved(err)
}

// Aim turns the camera's head without moving it, and aim(0, 0) is the way back. Standing, it sets the
// heading and the pitch.
func (d Debug) Aim(yaw, pitch float64) (*Observer, error) { return d.s.moved(d.s.Rig.Aim(yaw, pitch)) }

// View gives the view to the flight camera: "chase" or "orbit", or else the other one.
func (d Debug) View(w flight.World, view *string) (camera.FlightCamera, error) {
	rig := &d.s.Rig
	err := rig.Flight.SetView(or(view, rig.Flight.OtherView()), &w)
	if err == nil {
		rig.Release()
	}
	return rig.Flight, err
}

// Shots lists the sixteen framings.
func (Debug) Shots() []camera.Composition { return camera.Compositions }

// Compose moves the camera into one of the framings, of a body or else of the one under it.
func (d Debug) Compose(w flight.World, id string, address *string) (*Observer, error) {
	body, err := d.s.subject(w, address)
	if err != nil {
		return nil, err
	}
	pose, err := camera.Compose(id, body, d.s.timeAt(w, body))
	if err != nil {
		return nil, err
	}
	return d.s.moved(d.s.Rig.Look(body, pose, d.s.Rig.Own))
}

// Rise stands on the moon under the camera, with its planet clearance degrees over the horizon. It fits
// the lens to the planet, and gives that fov.
func (d Debug) Rise(w flight.World, options *camera.Rise) (*Observer, error) {
	moon, _ := d.s.subject(w, nil)
	time := d.s.timeAt(w, moon)
	stance, fov, err := given(options).Solve(moon, time)
	if err != nil {
		return nil, err
	}
	pose := camera.Framing(moon, time)
	pose.Stance = stance
	return d.s.moved(d.s.Rig.Look(moon, pose, d.s.Rig.Own.WithFOV(fov)))
}

// lensChange is the settings of a lens that are to change.
type lensChange struct{ FocalLength, Gauge, Zoom, FStop, Focus, Shutter, ISO *float64 }

func (c lensChange) of(l camera.Lens) camera.Lens {
	return camera.Lens{
		FocalLength: or(c.FocalLength, l.FocalLength), Gauge: or(c.Gauge, l.Gauge), Zoom: or(c.Zoom, l.Zoom), FStop: or(c.FStop, l.FStop),
		Focus: or(c.Focus, l.Focus), Shutter: or(c.Shutter, l.Shutter), ISO: or(c.ISO, l.ISO),
	}
}

// Lens gives the optics, after making any changes to them: the settings, and the figures that follow for this window.
func (d Debug) Lens(w flight.World, change *lensChange) (camera.Optics, error) {
	if rig := &d.s.Rig; change != nil {
		lens := change.of(rig.Lens)
		if err := lens.Check(); err != nil {
			return camera.Optics{}, err
		}
		rig.Lens, rig.Own = lens, lens
	}
	return d.s.status(w).Lens, nil
}

// Presets lists the pictures that are built in.
func (Debug) Presets() []camera.Preset { return camera.Presets }

// Preset takes one of them, with its lens and at its instant.
func (d Debug) Preset(w flight.World, id string) (*Observer, error) {
	picture, err := camera.FindPreset(id, w.Galaxy)
	if err != nil {
		return nil, err
	}
	return d.TakePicture(w, picture)
}

// CapturePicture gives all that is needed to take the observatory's picture again.
func (d Debug) CapturePicture(w flight.World, id, label *string) (camera.Picture, error) {
	return d.s.Rig.Capture(or(id, "picture"), or(label, or(id, "Picture")), &w)
}

// TakePicture restores a picture, and holds its instant. It refuses one of another seed or generator version.
func (d Debug) TakePicture(w flight.World, picture camera.Picture) (*Observer, error) {
	return d.s.moved(d.s.Rig.Take(picture, w.Galaxy))
}

// Chrome shows or hides the instruments, and gives whether they show.
func (d Debug) Chrome(shown *bool) bool {
	d.s.Rig.Chrome = or(shown, d.s.Rig.Chrome)
	return d.s.Rig.Chrome
}

// Layers shows or hides the names and the traces, and gives whether they show.
func (d Debug) Layers(shown *bool) bool {
	d.s.Rig.Layers = or(shown, d.s.Rig.Layers)
	return d.s.Rig.Layers
}

type observatory struct{ s *Session }

// Drag swings the observatory round its target, by units of the screen.
func (o observatory) Drag(dx, dy float64) (*Observer, error) {
	return o.s.moved(o.s.Rig.Observatory.Drag(dx, dy))
}

// Zoom moves it as that many notches of the wheel do: away, or closer if they are negative.
func (o observatory) Zoom(delta float64) (*Observer, error) {
	return o.s.moved(o.s.Rig.Observatory.Dolly(portable.Pow(1.15, delta)))
}

// SetPhase puts it at an angle from the star: 0 over the full face, and 180 behind.
func (o observatory) SetPhase(angle float64) (*Observer, error) {
	eye := &o.s.Rig.Observatory
	pose := eye.Pose
	pose.Phase, pose.Tilt, pose.Stance = angle, 0, nil
	return o.s.moved(eye.Set(eye.Body, pose))
}

// FrameTarget stands it back to show all of its target.
func (o observatory) FrameTarget(w flight.World) (*Observer, error) {
	eye := &o.s.Rig.Observatory
	if eye.Body == nil {
		return nil, camera.ErrNoTarget
	}
	return o.s.moved(o.s.Rig.Look(eye.Body, camera.Framing(eye.Body, eye.Time(w.Time())), o.s.Rig.Own))
}

// SetStanceScrub sets its height where it stands: 0 is eye height and 1 half a radius, on a logarithmic scale.
func (o observatory) SetStanceScrub(share float64) (*Observer, error) {
	return o.s.moved(o.s.Rig.Observatory.Scrub(share))
}

// Clear gives the view back to the flight camera.
func (o observatory) Clear() { o.s.Rig.Release() }

type flightCamera struct{ s *Session }

func (f flightCamera) moved(err error) (camera.FlightCamera, error) { return f.s.Rig.Flight, err }

// Drag swings the orbit view round the ship, or turns the head in the chase.
func (f flightCamera) Drag(dx, dy float64) (camera.FlightCamera, error) {
	return f.moved(f.s.Rig.Flight.Drag(dx, dy))
}

// Turn turns the head, in either view.
func (f flightCamera) Turn(dx, dy float64) (camera.FlightCamera, error) {
	return f.moved(f.s.Rig.Flight.Turn(dx, dy))
}

// Zoom multiplies the distance of the orbit view, up to eight hull lengths.
func (f flightCamera) Zoom(factor float64) (camera.FlightCamera, error) {
	err := space.Within("the factor", factor, 0.001, 1000)
	if err == nil {
		f.s.Rig.Flight.Dolly(factor)
	}
	return f.moved(err)
}

// Recenter looks where the view aims again.
func (f flightCamera) Recenter() camera.FlightCamera {
	f.s.Rig.Flight.Look = camera.Head{}
	return f.s.Rig.Flight
}
