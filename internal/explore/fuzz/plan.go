package fuzz

import (
	"context"
	"math/rand/v2"
	"slices"

	"example.com/framestep/internal/explore/learn"
	"example.com/framestep/internal/explore/moves"
)

// ahead is how many episodes may be under way. Those that are planned before a milestone is merged
// cannot go on from it, so there are fewer while milestones come often.
func (s *search) ahead() int {
	return min(4+s.archive.merged/64+(s.archive.merged-s.archive.milestoneAt)/4, mostAhead)
}

// launch starts the next piece of work, if the ticks that are left allow.
func (s *search) launch(ctx context.Context) bool {
	left := s.Ticks - s.spent - s.reserved
	if left <= 0 || left < 2*longestWander && len(s.pending) > 1 {
		return false
	}
	if most := min(learningTicks, s.Ticks/4, left); !s.isLearning && s.spent >= learnAfter {
		s.isLearning = true
		s.start(ctx, most, func() outcome {
			lesson, err := learn.Learn(ctx, s.Subject.Open, most)
			return outcome{err: err, ticks: lesson.Ticks, lesson: &lesson}
		})
		return true
	}
	e := s.plan(left)
	s.start(ctx, e.most, func() outcome { return e.play(ctx, s.Subject, s.Invariants) })
	return true
}

func (s *search) start(ctx context.Context, ticks int, work func() outcome) {
	next := pending{outcome: make(chan outcome, 1), reserved: ticks}
	s.pending, s.reserved = append(s.pending, next), s.reserved+ticks
	s.workers.Go(func() {
		s.cores <- struct{}{}
		defer func() { <-s.cores }()
		if ctx.Err() != nil {
			next.outcome <- outcome{err: ctx.Err()}
			return
		}
		next.outcome <- work()
	})
}

// plan makes an episode of at most left ticks.
func (s *search) plan(left int) episode {
	const freshOneIn = 12
	e := episode{
		random: rand.New(rand.NewPCG(s.random.Uint64(), 0)), lesson: s.lesson, finds: s.archive.finds,
		insight: s.archive.insight, isNew: s.archive.novelty(), isHurried: s.hangs > 0, isThrifty: s.isCostly && s.isLearning,
	}
	if len(s.openings) > 0 {
		e.opening, s.openings = s.openings[0], s.openings[1:]
	} else if s.random.IntN(freshOneIn) > 0 {
		if from := s.archive.pick(s.random, min(left/2, longestScript)); from != nil {
			s.route(&e, from)
		}
	}
	length := e.prefix.Ticks() + e.opening.Ticks()
	e.patience = max(leastPatience, length/4)
	e.most = min(left, length+max(min(2*leastPatience+s.spent/100, longestWander), length/2))
	if e.isThrifty && s.random.IntN(2) == 0 { // a fresh game costs as much as a thousand ticks
		e.patience, e.most = max(e.patience, longestWander), min(left, e.most+longestWander)
	}
	return e
}

// route leads an episode to a cell.
func (s *search) route(e *episode, to *cell) {
	const longestRewind, worthCutting = 40, 100
	way := to.script.Until(to.tick)
	if to.resetAt > worthCutting {
		// What came before the player was sent back to the start may not be needed.
		e.opening, e.goal = append(way.From(to.resetAt-s.random.IntN(stateEvery)), moves.Wait(stateEvery)), to.id
		if to.cuts++; to.cuts >= mostCuts {
			e.opening, to.resetAt = slices.Concat(s.lesson.Way, e.opening), 0
		}
		return
	}
	switch {
	case s.random.IntN(to.picks+patientPicks) >= patientPicks && s.random.IntN(4) > 0: // it may be too late there to do anything else
		e.prefix = way.Until(to.tick - s.random.IntN(longestRewind))
	case s.random.IntN(3) == 0:
		e.prefix = way.Released()
	default:
		if e.prefix = way; len(way) == 0 || way[len(way)-1].Kind != moves.Touch {
			e.sum = to.sum
		}
	}
}
