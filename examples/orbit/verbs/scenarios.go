package verbs

import (
	"example.com/framestep/engine"
	"example.com/framestep/examples/orbit/camera"
	"example.com/framestep/examples/orbit/flight"
	"example.com/framestep/examples/orbit/space"
)

// offerScenarios adds the five. Each starts from a new world, so it gives the same hash whatever went before.
func (s *Session) offerScenarios(v *engine.Vocabulary[flight.World]) {
	add := func(name, help string, setUp func(w *flight.World) error) {
		v.Scenario(name, help, func(old flight.World) (flight.World, error) {
			w := flight.New(old.Galaxy)
			s.Rig.Release()
			s.Rig.Flight, s.descents = camera.NewRig().Flight, nil
			err := setUp(&w)
			return w, err
		})
	}
	add("orbit", "a circular orbit, 300 km over Earth", func(w *flight.World) error { return w.Orbit(w.Galaxy.Earth(), 300*space.Km) })
	add("approach", "burning towards Mars", func(w *flight.World) error {
		w.GoTo(w.Galaxy.Mars())
		w.Face(w.Galaxy.Mars())
		w.Steer(flight.Controls{Throttle: 1})
		return nil
	})
	add("surface", "parked on Mars, in the morning", func(w *flight.World) error {
		latitude, longitude := w.Galaxy.Mars().Morning(w.Time())
		err := w.Land(w.Galaxy.Mars(), latitude, longitude)
		w.Advance(flight.Hz)
		return err
	})
	add("interstellar", "holding off Alpha Centauri", func(w *flight.World) error {
		w.GoTo(w.Galaxy.AlphaCentauri())
		return nil
	})
	add("descent", "from orbit to 2 m over each world of the zoo, on paper: see game.descents in the status", func(w *flight.World) error {
		for _, body := range w.Galaxy.Zoo() {
			flown, err := s.descend(body, descent{})
			if err != nil {
				return err
			}
			s.descents = append(s.descents, flown)
		}
		return nil
	})
}
