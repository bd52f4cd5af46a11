package runner

import (
	"context"
	"slices"
	"strings"
	"sync"

	"example.com/framestep"
	"example.com/framestep/internal/explore/diverge"
	"example.com/framestep/internal/script"
	"example.com/framestep/internal/value"
	"example.com/framestep/internal/verdict"
)

const (
	// mostCompared is how many games of one test are compared with those of its repeats.
	mostCompared = 8
	// mostReplays is how many pairs of runs may agree before the search for the first difference is given up.
	mostReplays = 6
)

// ending is a game as its test left it.
type ending struct {
	game   *framestep.Game // closed
	calls  framestep.Journal
	tick   int
	state  []byte
	hash   string
	isDead bool
}

func noteEnding(ended []ending, game *framestep.Game) []ending {
	if len(ended) == mostCompared || game.IsLive() {
		return ended
	}
	end := ending{game: game, calls: game.Journal(), tick: game.Tick(), isDead: game.Err() != nil}
	moment, _ := game.Moment(value.Limit) // a game that is dead has no state
	if state, err := value.Decode(moment.State); err == nil {
		end.state, end.hash = moment.State, value.Hash(state)
	}
	return append(ended, end)
}

func hashOf(ended []ending) string {
	var hashes []string
	for _, end := range ended {
		hashes = append(hashes, end.hash)
	}
	return strings.TrimSpace(strings.Join(hashes, " "))
}

// repeats holds the first run of each test that has repeats to come.
type repeats struct {
	sync.Mutex
	byTest map[string]*firstRun
}

type firstRun struct {
	isKnown, hasFailed bool
	ended              []ending
	isExplained        bool
	left               int
}

// compareRepeat says how a run parted from the first run of its test, if it is the first to do so.
func (r *runner) compareRepeat(ctx context.Context, j job, outcome script.Outcome, ended []ending) string {
	first, differs := r.repeats.add(j, r.config.Repeat, outcome, ended)
	if !differs {
		return ""
	}
	// The games whose last states differ are the likeliest to differ again.
	for _, isSuspect := range []bool{true, false} {
		for i, end := range ended {
			if isSuspect != (i < len(first) && first[i].hash != end.hash) {
				continue
			}
			if found := replayUntilDifferent(ctx, end); found != nil {
				return found.String()
			}
			if !isSuspect || first[i].tick != end.tick {
				continue
			}
			left, _ := value.Decode(first[i].state) // a game that died has none
			right, _ := value.Decode(end.state)
			if found := diverge.Between(left, right, -1, end.tick); found != nil {
				return found.String() + "; replays did not differ, so it may begin earlier, or in the test itself"
			}
		}
	}
	return "replays of its calls did not differ, so the test itself may read the date or a file that changes"
}

func replayUntilDifferent(ctx context.Context, end ending) *diverge.Difference {
	open := func(context.Context) (*framestep.Game, error) { return end.game.Twin() }
	for range mostReplays {
		if found, err := diverge.Find(ctx, open, end.calls); found != nil || err != nil || end.isDead {
			return found
		}
	}
	return nil
}

// add notes a run. If it is the first to differ from the first run, it gives how that one ended.
func (r *repeats) add(j job, count int, outcome script.Outcome, ended []ending) (first []ending, differs bool) {
	j.repeat = 0
	r.Lock()
	defer r.Unlock()
	if r.byTest == nil {
		r.byTest = map[string]*firstRun{}
	}
	known := r.byTest[j.id()]
	if known == nil {
		known = &firstRun{left: count}
		r.byTest[j.id()] = known
	}
	if known.left--; known.left == 0 {
		delete(r.byTest, j.id())
	}
	hasFailed := outcome.Failure != nil
	if outcome.Skipped != nil || hasFailed && verdict.Of(outcome.Failure) != verdict.Fail {
		return nil, false
	}
	if !known.isKnown {
		known.isKnown, known.hasFailed, known.ended = true, hasFailed, slices.Clone(ended)
		for i := range known.ended {
			known.ended[i].game, known.ended[i].calls = nil, nil
		}
	}
	differs = !known.isExplained && (hasFailed != known.hasFailed || hashOf(ended) != hashOf(known.ended))
	known.isExplained = known.isExplained || differs
	return known.ended, differs
}
