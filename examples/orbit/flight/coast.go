package flight

import (
	"math"

	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

// Beyond deepSpace from its star, a ship may be nearer to another.
const deepSpace = space.LightYear

// Coast is the epoch from which a ship in free fall is propagated. It is zero for any other.
type Coast struct {
	// Until is the first tick at which the ship may be under another body's influence.
	Tick, Until int64
	space.Motion
	Attitude space.Basis
}

// planCoast tells whether the ship is in a free fall that meets neither ground nor air, and keeps its
// epoch while it is.
func (w *World) planCoast(controls Controls) bool {
	ship, body := &w.Ship, w.Body
	if ship.Landed || controls != (Controls{}) || ship.Assist && ship.Spin != (space.Vec{}) {
		ship.Coast = Coast{}
		return false
	}
	if ship.Coast.Until > w.Tick {
		return true
	}
	conic := ship.Conic(body.GM)
	lowest := conic.Periapsis
	if math.IsInf(conic.Apoapsis, 1) && ship.Velocity.Dot(ship.Position) > 0 {
		lowest = ship.Position.Len()
	}
	if ship.Coast = (Coast{}); lowest <= body.Radius+body.Band() {
		return false
	}
	ticks := space.Clamp(w.timeInFrame(lowest, conic.Apoapsis)*Hz, 1, float64(LastTick))
	ship.Coast = Coast{w.Tick, w.Tick + int64(ticks), ship.Motion, ship.Attitude}
	return true
}

// timeInFrame gives a time within which a ship that stays between two distances cannot cross into or out
// of a sphere of influence by more than a twentieth of it.
func (w *World) timeInFrame(lowest, highest float64) float64 {
	ship, body := &w.Ship, w.Body
	distance := ship.Position.Len()
	// This is its speed at half the distance, which bounds it for a move of no more than that half.
	fastest := math.Sqrt(ship.Velocity.Dot(ship.Velocity) + 2*body.GM/distance)
	seconds := math.Inf(1)
	approach := func(gap, sphere, speed float64) {
		seconds = min(seconds, min(max(gap, 0)+sphere/20, distance/2)/(fastest+speed))
	}
	if edge := min(body.Influence, deepSpace); highest > edge {
		approach(edge-distance, edge, 0)
	}
	for _, child := range body.Children {
		if orbit := &child.Orbit; mayMeet(child, lowest, highest) {
			gap := ship.Position.Minus(orbit.At(w.Time()).Position).Len() - child.Influence
			approach(gap, child.Influence, orbit.Axis*orbit.Rate*(1+2*orbit.Eccentricity))
		}
	}
	return seconds
}

func mayMeet(child *universe.Body, lowest, highest float64) bool {
	spread := child.Orbit.Axis*child.Orbit.Eccentricity + child.Influence
	return highest > child.Orbit.Axis-spread && lowest < child.Orbit.Axis+spread
}

// coast jumps to the tick end, or as near to it as the epoch holds.
func (w *World) coast(end int64) {
	ship := &w.Ship
	w.Tick = min(end, ship.Coast.Until)
	seconds := float64(w.Tick-ship.Coast.Tick) * tickLength
	if ship.Motion = ship.Coast.After(seconds, w.Body.GM); ship.Spin != (space.Vec{}) {
		ship.Attitude = ship.Coast.Attitude.Turned(ship.Spin.Times(seconds))
	}
	if w.Tick == ship.Coast.Until {
		w.changeFrame(true)
	}
}

// changeFrame hands the ship to the body whose influence it is under. Looking for stars is costly.
func (w *World) changeFrame(amongStars bool) {
	body, position := w.Body, w.Ship.Position
	distance := position.Len()
	if distance > body.Influence {
		w.Rebase(body.Parent)
		return
	}
	for _, child := range body.Children {
		if mayMeet(child, distance, distance) && position.Minus(child.Orbit.At(w.Time()).Position).Len() < child.Influence {
			w.Rebase(child)
			return
		}
	}
	if amongStars && distance > deepSpace {
		if near := w.Galaxy.Near(body.Star.Position.Plus(position), min(distance, 10*space.LightYear)); len(near) > 0 && near[0].ID != body.Star.ID {
			w.Rebase(w.Galaxy.System(near[0]))
		}
	}
}

// Rebase describes the same flight from the centre of another body.
func (w *World) Rebase(to *universe.Body) {
	shift := w.Body.Motion(w.Time()).Minus(to.Motion(w.Time()))
	shift.Position = shift.Position.Plus(w.Body.Star.Position.Minus(to.Star.Position))
	w.Body, w.Ship.Frame, w.Ship.Motion, w.Ship.Coast = to, to.Address, w.Ship.Plus(shift), Coast{}
}
