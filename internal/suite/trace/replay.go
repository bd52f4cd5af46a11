package trace

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"example.com/framestep"
	"example.com/framestep/internal/game/journal"
	"example.com/framestep/internal/media/picture"
	"example.com/framestep/internal/script"
)

// Replayer plays recordings again.
type Replayer struct {
	Pool *framestep.Pool
	// Home is the directory in which the run was started. If a game is no longer there, it is looked
	// for in the same place below the working directory.
	Home string
	// Pictures is the folder that takes the pictures.
	Pictures        string
	Offline, Headed bool
}

// Replay makes the calls of a recorded game again, and checks that it ends as it did. It never opens
// a live game. With a reference, the same calls are also made on that build.
func (r Replayer) Replay(ctx context.Context, recorded Game, reference string) Timeline {
	timeline := recorded.Outline()
	if timeline.Obstacle != "" {
		return timeline
	}
	var err error
	timeline.Film, err = r.film(ctx, recorded, func(game *framestep.Game, stopped error) {
		timeline.Differences, timeline.IsChecked = recorded.compare(game, stopped)
	})
	if err != nil {
		timeline.Obstacle = err.Error()
		return timeline
	}
	if reference == "" {
		return timeline
	}
	var stopped error
	recorded.Target = reference
	timeline.Reference, err = r.film(ctx, recorded, func(_ *framestep.Game, err error) { stopped = err })
	if err = cmp.Or(err, stopped); err != nil {
		timeline.Film.Notes = append(timeline.Film.Notes, "The reference build does not take all of these calls: "+err.Error())
	}
	return timeline
}

// film gives an error only if the game does not open. It hands ended the game, and what stopped it early.
func (r Replayer) film(ctx context.Context, recorded Game, ended func(game *framestep.Game, stopped error)) (*Film, error) {
	if script.IsLiveTarget(recorded.Target) {
		return nil, errors.New(liveObstacle)
	}
	game, err := r.Pool.Open(ctx, recorded.Target, r.options(recorded))
	if err != nil {
		return nil, fmt.Errorf("it does not open: %w", err)
	}
	defer game.Close()
	camera := newCamera(game, recorded, r.Pictures)
	stopped := recorded.play(game, camera)
	film := camera.finish()
	ended(game, stopped)
	return film, nil
}

func (r Replayer) options(recorded Game) framestep.Options {
	options := recorded.Options
	options.Offline, options.Headed, options.MediaDir = recorded.Offline || r.Offline, r.Headed, r.Pictures
	options.Dir, options.Hide = recorded.Dir, recorded.Hide
	if !filepath.IsAbs(options.Dir) {
		options.Dir = filepath.Join(r.Home, options.Dir)
	}
	if _, err := framestep.ResolveTarget(recorded.Target, options.Dir); err == nil {
		return options
	}
	here := func(path string) string {
		if below, err := filepath.Rel(r.Home, path); err == nil && path != "" {
			path, _ = filepath.Abs(below) // without a working directory the game does not open
		}
		return path
	}
	options.Dir, options.Root, options.Cwd = here(options.Dir), here(options.Root), here(options.Cwd)
	options.Routes, options.Hide = maps.Clone(options.Routes), slices.Clone(options.Hide)
	for prefix, path := range options.Routes {
		options.Routes[prefix] = here(path)
	}
	for i, path := range options.Hide {
		options.Hide[i] = here(path)
	}
	return options
}

// fatal gives the call in which the game died, if there is one.
func (g Game) fatal() *Call {
	if n := len(g.Calls); g.Death != "" && n > 0 && g.Calls[n-1].Failed {
		return &g.Calls[n-1]
	}
	return nil
}

// last is the last tick to replay. What a game died of is left out: it would only die again, perhaps slowly.
func (g Game) last() int {
	switch fatal := g.fatal(); {
	case fatal == nil:
		return g.Tick
	case fatal.IsStep():
		return g.Tick - 1
	default:
		return fatal.Tick
	}
}

// play gives the error of a call that fails now and did not fail then.
func (g Game) play(game *framestep.Game, camera *camera) error {
	camera.take(0)
	for i, call := range g.Calls {
		entry, err := call.entry()
		switch {
		case err != nil:
		case entry.IsStep():
			end := entry.Tick + entry.Ticks()
			if err = camera.stepTo(min(end, g.last()), i+1); entry.Failed && game.Tick() == end {
				err = nil
			}
		case &g.Calls[i] != g.fatal():
			err = journal.Journal{entry}.Replay(game)
			camera.take(i + 1)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// compare says how a replayed game differs from the recorded one, and whether there was anything to compare.
func (g Game) compare(game *framestep.Game, stopped error) (differences []string, isChecked bool) {
	if stopped != nil {
		return []string{fmt.Sprintf("it stopped at tick %d of %d: %s", game.Tick(), g.Tick, stopped)}, true
	}
	if game.Tick() != g.last() {
		return []string{fmt.Sprintf("it ended at tick %d, not %d", game.Tick(), g.last())}, true
	}
	if g.Hash != "" {
		if hash, _ := game.Hash(); hash != g.Hash { // a state that cannot be read differs too
			differences = append(differences, fmt.Sprintf("its state at tick %d is not the same", g.Tick))
		}
	}
	if g.Picture != "" {
		if taken, err := game.Image(); err != nil || picture.Hash(taken) != g.Picture {
			differences = append(differences, fmt.Sprintf("its picture at tick %d is not the same", g.Tick))
		}
	}
	return differences, g.Hash != "" || g.Picture != ""
}
