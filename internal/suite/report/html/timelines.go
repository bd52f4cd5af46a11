package html

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"sync"

	"example.com/framestep"
	"example.com/framestep/internal/suite/trace"
	"golang.org/x/sync/errgroup"
)

// timelines is the games of one failed test.
type timelines struct {
	Games    []trace.Timeline  `json:"games"`
	Sources  map[string]string `json:"sources"`
	Pictures string            `json:"pictures"`         // the URL of their folder
	Problem  string            `json:"problem,omitzero"` // why there are none
}

// writeTimelines writes one for each failed test that has left its calls, and gives those tests.
func (s site) writeTimelines(ctx context.Context) (written map[int]bool, err error) {
	pool := framestep.NewPool()
	defer func() { err = errors.Join(err, pool.Close()) }()
	homes := map[string]string{}
	for _, part := range s.set.Parts {
		for _, result := range part.Results {
			homes[result.ID] = cmp.Or(homes[result.ID], part.Home)
		}
	}
	failed := s.failedInTurn()
	replays := min(len(failed), s.Replays)
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(s.Jobs)
	var mutex sync.Mutex
	written, ended := map[int]bool{}, 0
	for turn, test := range failed {
		written[test] = true
		group.Go(func() error {
			if turn >= replays || ctx.Err() != nil {
				return cmp.Or(ctx.Err(), s.writeTimeline(ctx, test, nil))
			}
			err := s.writeTimeline(ctx, test, &trace.Replayer{Pool: pool, Home: homes[s.set.Results[test].ID], Offline: s.Offline, Headed: s.Headed})
			mutex.Lock()
			defer mutex.Unlock()
			ended++
			s.Progress(ended, replays)
			return err
		})
	}
	return written, group.Wait()
}

// failedInTurn lists the tests that have calls to replay: the first failure of each build, then the
// second of each, and so on, so that one broken build does not use up the replays.
func (s site) failedInTurn() (failed []int) {
	turns, counts := map[int]int{}, map[string]int{}
	for i, result := range s.set.Results {
		if result.Calls != "" {
			failed, turns[i] = append(failed, i), counts[result.Game]
			counts[result.Game]++
		}
	}
	slices.SortStableFunc(failed, func(a, b int) int { return turns[a] - turns[b] })
	return failed
}

// writeTimeline only outlines the games if replayer is nil.
func (s site) writeTimeline(ctx context.Context, test int, replayer *trace.Replayer) error {
	result := s.set.Results[test]
	recording, err := trace.Read(result.Calls)
	made := timelines{Sources: recording.Sources, Pictures: fmt.Sprintf("frames/%d/", test)}
	if err != nil {
		made.Problem = err.Error()
	}
	for _, game := range recording.Games {
		if replayer == nil {
			outline := game.Outline()
			outline.Obstacle = cmp.Or(outline.Obstacle,
				fmt.Sprintf("this report replays at most %d failed tests. Raise --replays, or run this test again by itself", s.Replays))
			made.Games = append(made.Games, outline)
			continue
		}
		reference := ""
		if game.Target == result.Game && game.Dir == "" && result.Game != s.set.Reference {
			reference = s.set.Reference
		}
		replayer.Pictures = filepath.Join(s.dir, made.Pictures)
		made.Games = append(made.Games, replayer.Replay(ctx, game, reference))
	}
	return s.writeData(fmt.Sprint("timeline-", test), made)
}
