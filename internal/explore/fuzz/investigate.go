package fuzz

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"example.com/framestep/internal/explore/finding"
	"example.com/framestep/internal/explore/moves"
	"example.com/framestep/internal/explore/shrink"
	"example.com/framestep/internal/verdict"
)

const (
	// shrinkingTicks is the effort that one finding gets, with openingTicks counted for each game.
	shrinkingTicks = 2_000_000
	openingTicks   = 500
	// hangingTicks is what a hang counts as.
	hangingTicks = 100_000
	// graceTicks is how much later than its script's end a fault may come.
	graceTicks = 30
)

// investigation is the work on one distinct finding.
type investigation struct {
	first Found // as the search met it
	found Found // belongs to the goroutine that shrinks it
	err   error
}

// investigate writes a fault down at once if it is new, and starts to shrink it.
func (s *search) investigate(f fault, after int) error {
	isKnown := slices.ContainsFunc(s.cases, func(c *investigation) bool { return c.first.Identity() == f.Identity() })
	if isKnown || len(s.cases) >= s.Findings {
		return nil
	}
	c := &investigation{found: Found{FoundAfter: after}}
	if err := s.save(&c.found, f); err != nil {
		return err
	}
	c.first, s.cases = c.found, append(s.cases, c)
	s.workers.Go(func() { c.err = s.refine(&c.found, f) })
	return nil
}

// refine shrinks a fault and confirms it. If that is interrupted, the shortest so far is kept.
func (s *search) refine(found *Found, original fault) (err error) {
	s.cores <- struct{}{}
	defer func() { <-s.cores }()
	best, effort := original, 0
	shrink.Script(original.script, func(script moves.Script) (moves.Script, shrink.Answer) {
		if err != nil || effort > shrinkingTicks {
			return nil, shrink.Stop
		}
		var again *fault
		again, err = s.reproduce(original, append(slices.Clip(script), moves.Wait(graceTicks)), original.Kind == finding.Hang)
		if effort += openingTicks + script.Ticks(); again == nil || again.afterErrors && !best.afterErrors {
			return nil, shrink.Passes
		}
		if again.Kind == finding.Hang {
			effort += hangingTicks
		}
		if shrink.IsSimpler(again.script, best.script) {
			best = *again
		}
		return again.script, shrink.Fails
	})
	// The script runs a tick past the fault, in case it was input that threw.
	candidates := []moves.Script{best.script, original.script}
	if best.Kind == finding.Error {
		candidates = slices.Insert(candidates, 0, best.script.Until(best.script.Ticks()-1))
	}
	for i := 0; i < len(candidates) && err == nil && !found.Confirmed; i++ {
		var again *fault
		script := candidates[i].Tidy()
		if again, err = s.reproduce(original, script, false); again != nil {
			best, found.Confirmed = *again, true
			best.script = script
		}
	}
	draft := found.File
	if unsaved := s.save(found, best); unsaved != nil {
		return unsaved
	}
	if found.File != draft {
		_ = os.Remove(draft) // it would only be a longer test of the same
	}
	if s.ctx.Err() != nil {
		return nil
	}
	return err
}

// reproduce plays script in a fresh game, and gives the fault if it is like the one wanted.
func (s *search) reproduce(wanted fault, script moves.Script, isHurried bool) (*fault, error) {
	var invariants []Invariant
	if wanted.Kind == finding.Invariant {
		invariants = s.Invariants[wanted.invariant:][:1]
	}
	r, err := startRun(s.ctx, s.Subject, invariants, isHurried)
	if err != nil {
		if verdict.Of(err) == verdict.Fail && s.ctx.Err() == nil {
			if wanted.Tick == 0 && wanted.Kind == finding.Crash {
				return &wanted, nil
			}
			return nil, nil
		}
		return nil, err
	}
	defer r.close()
	if err = r.conclude(nil); err == nil {
		err = r.play(script)
	}
	if err == nil && !r.isOver {
		_, undelivered := r.game.Events("escape") // this delivers the last releases, as closing the game would
		err = r.conclude(cmp.Or(r.game.Err(), undelivered))
	}
	again := r.find(wanted.Identity())
	if again != nil {
		again.invariant = wanted.invariant
	}
	return again, cmp.Or(err, s.ctx.Err())
}

func (s *search) save(found *Found, f fault) error {
	proof := finding.Proof{Setup: s.setup, Script: f.script, PastErrors: f.afterErrors}
	switch {
	case f.Kind == finding.Invariant:
		source := f.Message
		if strings.Contains(source, "//") {
			source += "\n"
		}
		proof.Ending = []string{fmt.Sprintf("expect(game.state).toSatisfy(%s);", source)}
	case f.Kind == finding.Error && f.afterErrors:
		proof.Ending = f.ErrorEnding()
	}
	found.Finding, found.Inputs = f.Finding, f.script.Inputs()
	return s.Subject.Save(&found.Finding, proof)
}
