package verbs

import (
	"cmp"
	"errors"
	"fmt"

	"example.com/framestep/examples/orbit/flight"
	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

// reach says from where a question is asked, "ship" or "observer", and how far out.
type reach struct {
	Origin     *string
	LightYears *float64
}

// sphere gives the centre and the radius that a question is about, and its time.
func (s *Session) sphere(w flight.World, options *reach, usual, most float64) (from universe.Place, time, radius float64, err error) {
	lightYears := or(given(options).LightYears, usual)
	switch origin := or(given(options).Origin, "ship"); origin {
	case "ship":
		from, time = w.Place(), w.Time()
	case "observer":
		view := s.Rig.View(&w)
		from, time = view.Place, view.Time
	default:
		err = fmt.Errorf("there is no origin %.60q. There are: ship, observer", origin)
	}
	return from, time, lightYears * space.LightYear, cmp.Or(err, space.Within("lightYears", lightYears, 0, most))
}

// Targets lists what is near: the bodies of this system and the stars within 10 light years, the nearest
// first. With origin "observer" that is near the camera.
func (d Debug) Targets(w flight.World, options *reach) ([]universe.Target, error) {
	from, time, radius, err := d.s.sphere(w, options, 10, 50)
	if err != nil {
		return nil, err
	}
	return w.Galaxy.Targets(from, time, radius), nil
}

// Search lists the 50 nearest stars and known bodies whose name holds text, however far they are.
func (d Debug) Search(w flight.World, text string, options *struct{ Origin *string }) ([]universe.Target, error) {
	from, time, _, err := d.s.sphere(w, &reach{Origin: given(options).Origin}, 0, 0)
	if err != nil {
		return nil, err
	}
	return w.Galaxy.Search(text, from, time), nil
}

// Dossier says what a body is, or gives null if the address names nothing. A fact that is unknown is null,
// with the reason as pending.
func (d Debug) Dossier(w flight.World, address *string) *universe.Dossier {
	if body, err := d.s.subject(w, address); err == nil {
		return new(body.Dossier())
	}
	return nil
}

// FindWorlds starts a search of every system within 25 light years, unless told, on all cores. It takes
// the place of any earlier one. Follow it with sweep.progress, sweep.done and sweep.cancel.
func (d Debug) FindWorlds(w flight.World, query *universe.Query, options *reach) (started struct{ Systems int }, err error) {
	from, time, radius, err := d.s.sphere(w, options, 25, universe.Reach/space.LightYear)
	if err != nil {
		return started, err
	}
	job, err := w.Galaxy.Sweep(given(query), from.Galactic(time), radius)
	if err != nil {
		return started, err
	}
	if d.s.sweep != nil {
		d.s.sweep.Cancel()
	}
	d.s.sweep, started.Systems = job, job.Progress().Systems
	return started, nil
}

type sweep struct{ s *Session }

func (g sweep) ask(question func(*universe.Sweep) universe.Progress) (universe.Progress, error) {
	if g.s.sweep == nil {
		return universe.Progress{}, errors.New("no search has been started. Call findWorlds(query) first")
	}
	return question(g.s.sweep), nil
}

// Progress gives how far findWorlds has come, and the nearest matches so far. That depends on the machine.
func (g sweep) Progress() (universe.Progress, error) { return g.ask((*universe.Sweep).Progress) }

// Done waits for findWorlds, and gives the nearest thousand matches in order. No tick passes.
func (g sweep) Done() (universe.Progress, error) { return g.ask((*universe.Sweep).Wait) }

// Cancel stops findWorlds, and gives what it has found.
func (g sweep) Cancel() (universe.Progress, error) { return g.ask((*universe.Sweep).Cancel) }
