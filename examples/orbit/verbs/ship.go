package verbs

import (
	"cmp"
	"fmt"

	"example.com/framestep/examples/orbit/camera"
	"example.com/framestep/examples/orbit/flight"
	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

// place resolves an address and puts the ship there. The camera then goes back to the ship.
func (d Debug) place(w flight.World, address string, put func(*flight.World, *universe.Body) error) (flight.World, Status, error) {
	body, err := w.Galaxy.Resolve(address, w.Body)
	if err == nil {
		err = put(&w, body)
	}
	if err == nil {
		d.s.Rig.Release()
	}
	return w, d.s.status(w), err
}

// Orbit puts the ship into a circular orbit, on the sunward side and pointing along it. It stays there.
// Like every verb that places the ship, it cuts the drive.
func (d Debug) Orbit(w flight.World, address string, altitudeKm *float64) (flight.World, Status, error) {
	return d.place(w, address, func(w *flight.World, body *universe.Body) error {
		return w.Orbit(body, or(altitudeKm, flight.LowOrbit(body)/space.Km)*space.Km)
	})
}

// Land puts the ship on a pad. It is landed one tick later, when it touches the ground.
func (d Debug) Land(w flight.World, address string, latitude, longitude *float64) (flight.World, Status, error) {
	return d.place(w, address, func(w *flight.World, body *universe.Body) error {
		return w.Land(body, given(latitude), given(longitude))
	})
}

// GoTo puts the ship into a high orbit on the day side of a body, facing it.
func (d Debug) GoTo(w flight.World, address string) (flight.World, Status, error) {
	return d.place(w, address, func(w *flight.World, body *universe.Body) error {
		w.GoTo(body)
		return nil
	})
}

// GoToSystem puts the ship into orbit of a star, at 1 AU unless told, facing it.
func (d Debug) GoToSystem(w flight.World, id string, au *float64) (flight.World, Status, error) {
	return d.place(w, id, func(w *flight.World, body *universe.Body) error { return w.GoToSystem(body, or(au, 1)*space.AU) })
}

// Shot moves the ship into one of the framings that shots() lists. compose moves only the camera.
func (d Debug) Shot(w flight.World, id string, address *string) (flight.World, Status, error) {
	return d.place(w, or(address, string(w.Body.Address)), func(w *flight.World, body *universe.Body) error {
		pose, err := camera.Compose(id, body, w.Time())
		if err != nil {
			return err
		}
		view := pose.View(body, w.Time(), camera.Standard)
		w.PutInOrbit(body, view.Offset.Unit().Times(max(view.Offset.Len(), body.Radius+1.05*body.Band())), view.Attitude)
		d.s.Rig.Flight = camera.AlongNose(w)
		return nil
	})
}

// Face points the nose at a body and makes it the target. The trajectory stays as it is.
func (d Debug) Face(w flight.World, address string) (flight.World, Status, error) {
	body, err := w.Galaxy.Resolve(address, w.Body)
	if err == nil {
		w.Face(body)
	}
	return w, d.s.status(w), err
}

// BurnToward faces a body and lights the drive, at full throttle unless told.
func (d Debug) BurnToward(w flight.World, address string, throttle *float64) (flight.World, Status, error) {
	w, status, err := d.Face(w, address)
	if err != nil {
		return w, status, err
	}
	return d.Throttle(w, or(throttle, 1))
}

// Throttle sets the main drive, from 0 to 1 of three g. It stays where it is put.
func (d Debug) Throttle(w flight.World, level float64) (flight.World, Status, error) {
	return d.Control(w, controls{Throttle: &level})
}

type controls struct {
	Translation, Rotation any
	Throttle              *float64
}

// Control sets the thrusters until the next call: translation is [right, up, ahead] and rotation is
// [nose up, nose right, roll right], or the same as {x, y, z}, from −1 to 1. The throttle stays unless it is given.
func (d Debug) Control(w flight.World, input controls) (flight.World, Status, error) {
	translation, first := vector("translation", input.Translation)
	rotation, second := vector("rotation", input.Rotation)
	wanted := flight.Controls{Translation: translation, Rotation: rotation, Throttle: or(input.Throttle, w.Ship.Throttle)}
	if input.Translation == nil && input.Rotation == nil && input.Throttle != nil {
		wanted.Translation, wanted.Rotation = w.Ship.Translation, w.Ship.Rotation
	}
	if err := cmp.Or(first, second, wanted.Check()); err != nil {
		return w, Status{}, err
	}
	w.Steer(wanted)
	return w, d.s.status(w), nil
}

// vector reads [x, y, z], or {x, y, z} with any of them left out.
func vector(name string, data any) (v space.Vec, err error) {
	parts, isValid := data.(map[string]any)
	if list, isList := data.([]any); isList && len(list) == 3 {
		parts, isValid = map[string]any{"x": list[0], "y": list[1], "z": list[2]}, true
	}
	for key, part := range parts {
		into := map[string]*float64{"x": &v.X, "y": &v.Y, "z": &v.Z}[key]
		if number, isNumber := part.(float64); isNumber && into != nil {
			*into = number
		} else {
			isValid = false
		}
	}
	if !isValid && data != nil {
		return v, fmt.Errorf("%s is no vector. Give three numbers, as [x, y, z] or {x, y, z}", name)
	}
	return v, nil
}

// Hold takes the hands off everything, the drive included.
func (d Debug) Hold(w flight.World) (flight.World, Status) {
	w.Steer(flight.Controls{})
	return w, d.s.status(w)
}

// FlightAssist says whether a turn stops when the controls are let go. It is in the hash.
func (d Debug) FlightAssist(w flight.World, enabled bool) (flight.World, Status) {
	w.SetAssist(enabled)
	return w, d.s.status(w)
}

// TimeWarp sets the simulated seconds in a second. A ship that coasts or is parked gets any scale, and
// any other 1,920 at most: world.achievedTimeScale says which.
func (d Debug) TimeWarp(w flight.World, scale float64) (flight.World, Status, error) {
	err := w.Warp(scale)
	return w, d.s.status(w), err
}

// Entity is the pose and the velocity of something that moves, from the centre of the body at Frame.
type Entity struct {
	ID    string
	Frame universe.Address
	space.Motion
	Heading          space.Vec
	Landed, Coasting bool
}

// Inspect gives the pose and the velocity of "ship" or "walker", or else of the player. For a body, see dossier.
func (Debug) Inspect(w flight.World, id *string) (Entity, error) {
	entities := []Entity{{"ship", w.Ship.Frame, w.Ship.Motion, w.Ship.Attitude.Forward(), w.Ship.Landed, w.Player.Coasting}}
	if at := w.Player.Local; w.Walker.Active {
		entities = append(entities, Entity{"walker", w.Ship.Frame, space.Motion{Position: at, Velocity: w.Body.Wind(at)}, w.Player.Heading, w.Walker.Jump == 0, false})
	}
	return camera.Find("entity", or(id, entities[len(entities)-1].ID), entities, func(e Entity) string { return e.ID })
}
