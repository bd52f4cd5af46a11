// Package verbs is the game's vocabulary: what a test, a prompt or an agent can say to it.
//
// A verb that changes the world gives the next one first. A camera verb gives none, so it cannot change the hash.
package verbs

import (
	"embed"
	"fmt"

	"example.com/framestep/engine"
	"example.com/framestep/examples/orbit/camera"
	"example.com/framestep/examples/orbit/flight"
	"example.com/framestep/examples/orbit/ground"
	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

//go:embed *.go
var sources embed.FS

// Session is all of a game that is not its world: none of it is hashed or saved.
type Session struct {
	Rig      camera.Rig
	Quality  ground.Quality
	Streamer ground.Streamer
	Viewport camera.Viewport
	// IsShown tells whether the last frame showed this world through these cameras.
	IsShown func(flight.World) bool

	sweep    *universe.Sweep
	descents []ground.Descent
}

// Debug is game.debug. Its fields are the groups of verbs that have dotted names.
type Debug struct {
	OnFoot       onFoot
	Observatory  observatory
	FlightCamera flightCamera
	Cutscene     cutscene
	Sweep        sweep

	s *Session
}

// Offer fills in the vocabulary, and gives the debug surface.
func Offer(s *Session, v *engine.Vocabulary[flight.World]) Debug {
	d := Debug{Observatory: observatory{s}, FlightCamera: flightCamera{s}, Cutscene: cutscene{s}, Sweep: sweep{s}, s: s}
	v.Sources, v.Summary, v.Settled, v.Save = sources, summary, s.isSettled, flight.Save
	v.Status = func(w flight.World) any { return s.status(w) }
	v.Load = func(_ flight.World, saved string) (flight.World, error) {
		w, err := flight.Load(saved)
		if err == nil {
			s.Rig.Release()
		}
		return w, err
	}
	s.offerScenarios(v)
	offerChecks(v)
	return d
}

func (s *Session) isSettled(w flight.World) bool {
	return s.IsShown(w) && s.Streamer.IsSettled() && !s.Rig.Observatory.IsDropping()
}

// Status is status().game, and what a verb that moves the ship gives.
type Status struct {
	World  Clock
	Player struct {
		flight.Player
		Phase float64
	}
	Lens         camera.Optics
	FlightCamera camera.FlightCamera
	Observer     *Observer
	// Descents are those of the scenario of that name.
	Descents []ground.Descent `json:",omitzero"`
}

// Clock is the world's. It counts simulated ticks and seconds.
type Clock struct {
	Tick                               int64
	Time, TimeScale, AchievedTimeScale float64
}

func (s *Session) status(w flight.World) Status {
	status := Status{
		World: Clock{w.Tick, w.Time(), w.TimeScale, w.Achieved}, Lens: s.Rig.View(&w).Lens.Optics(s.Viewport),
		FlightCamera: s.Rig.Flight, Observer: s.observer(), Descents: s.descents,
	}
	status.Player.Player, status.Player.Phase = w.Player, w.Place().Phase(w.Time())
	return status
}

func summary(w flight.World) string {
	return fmt.Sprintf("%.2f s at %.0f× | %s (%s) | %.1f m/s, altitude %s, %s",
		w.Time(), w.Achieved, w.Body.Name, w.Body.Address, w.Player.Speed, space.Distance(w.Player.Altitude), w.Doing())
}

// subject gives the body at an address, or without one the body that is under the camera.
func (s *Session) subject(w flight.World, address *string) (*universe.Body, error) {
	here := s.Rig.Observatory.Body
	if here == nil {
		here = w.Body
	}
	if address == nil {
		return here, nil
	}
	return w.Galaxy.Resolve(*address, here)
}

// or gives what an optional argument holds, or else a default.
func or[T any](given *T, otherwise T) T {
	if given == nil {
		return otherwise
	}
	return *given
}

// given gives the options of a call, which are all zero if it had none.
func given[T any](options *T) T { return or(options, *new(T)) }
