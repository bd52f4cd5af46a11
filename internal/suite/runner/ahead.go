package runner

import (
	"example.com/framestep/internal/suite/results"
)

// ahead compiles the builds that come next. Without it, every worker would wait for the same compiler.
type ahead struct {
	games    []string // those with a job to run, in order
	places   map[string]int
	distance int
	prepared int // how many of games
	prepare  func(game string)
}

func (r *runner) lookAhead(jobs []job, kept map[string]results.Result) *ahead {
	a := &ahead{places: map[string]int{}, distance: r.config.Jobs - 1}
	a.prepare = func(game string) { r.shared.Pool.Prepare(game, r.shared.Options) }
	for _, j := range jobs {
		if _, isListed := a.places[j.game]; !isListed && kept[j.id()].ID == "" {
			a.places[j.game], a.games = len(a.games), append(a.games, j.game)
		}
	}
	return a
}

// reach says that a job of game is starting.
func (a *ahead) reach(game string) {
	place, isListed := a.places[game]
	for a.prepared = max(a.prepared, 1); isListed && a.prepared <= min(place+a.distance, len(a.games)-1); a.prepared++ {
		a.prepare(a.games[a.prepared])
	}
}
