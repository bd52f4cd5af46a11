package verbs

import "example.com/framestep/examples/orbit/flight"

type onFoot struct{}

// Answer is a value, or the reason why there is none.
type Answer struct {
	OK    bool
	Value *Footing `json:",omitzero"`
	Error string   `json:",omitzero"`
}

// Footing says whether the pilot is on foot, and where.
type Footing struct {
	Active, Grounded bool
	Ship             string
	Walker           *Whereabouts
}

// Whereabouts are in degrees, and metres from the ship.
type Whereabouts struct{ Latitude, Longitude, FromShip float64 }

func (f onFoot) answer(w flight.World, err error) (flight.World, Answer) {
	if err != nil {
		return w, Answer{Error: err.Error()}
	}
	return w, Answer{OK: true, Value: new(f.Status(w))}
}

// StepOut puts the pilot beside a landed ship. It gives {ok, value}, or {ok: false, error}.
func (f onFoot) StepOut(w flight.World) (flight.World, Answer) {
	err := w.StepOut()
	return f.answer(w, err)
}

// Board puts the pilot back into the ship, as any ship verb does first. It answers as stepOut does.
func (f onFoot) Board(w flight.World) (flight.World, Answer) {
	err := w.Board()
	return f.answer(w, err)
}

// AtMarsPad parks the ship on Mars, and stands the pilot beside it.
func (f onFoot) AtMarsPad(w flight.World) (flight.World, Answer) {
	if err := w.Land(w.Galaxy.Mars(), 20, -63); err != nil {
		return f.answer(w, err)
	}
	w.Advance(1)
	return f.StepOut(w)
}

// Status says whether the pilot is on foot, and where.
func (onFoot) Status(w flight.World) Footing {
	footing := Footing{Active: w.Walker.Active, Grounded: w.Walker.Active && w.Walker.Jump == 0, Ship: "ship"}
	if w.Walker.Active {
		latitude, longitude := w.Walker.Position.LatLon()
		footing.Walker = &Whereabouts{latitude, longitude, w.Walker.Position.Minus(w.Ship.Stand.Position).Len()}
	}
	return footing
}
