package session

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/framestep/internal/script"
	"example.com/framestep/internal/suggest"
	"example.com/framestep/internal/suite/report"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/system/shell"
	"example.com/framestep/internal/verdict"
)

// explain gives an error with the lines that led to it.
func (s *session) explain(c call, failure *script.Failure) error {
	const mostFrames, longestFrame = 5, 120
	var cause error = failure
	lines := []string{failure.Message}
	switch {
	case errors.Is(failure, script.ErrNoGame):
		return s.errNoGame(c)
	case errors.Is(failure, script.ErrInterrupted) && !errors.Is(context.Cause(c.ctx), context.Canceled):
		lines[0] = fmt.Sprint("interrupted: ", context.Cause(c.ctx))
	case errors.Is(failure, script.ErrInterrupted):
		if lines[0] = "interrupted"; s.isOpen() {
			lines[0] += fmt.Sprintf(" at tick %d. The game stays open", s.game.Tick())
		}
	case failure.Expected != nil:
		lines = append(lines, "expected "+failure.Expected.Text, "actual   "+failure.Actual.Text)
	}
	for _, place := range failure.Stack[:min(len(failure.Stack), mostFrames)] {
		where := fmt.Sprintf("%s:%d", results.Display(place.File), place.Line)
		if filepath.Base(place.File) == script.TypedFile {
			where = fmt.Sprint("line ", place.Line)
		}
		lines = append(lines, fmt.Sprintf("at %s: %s", where, report.Shorten(place.Text, longestFrame)))
	}
	if !c.Full {
		lines[0] = report.Shorten(lines[0], mostShown)
	}
	return verdict.Mark(cause, errors.New(strings.Join(lines, "\n  ")))
}

// lossError says all that there is to say of a lost game.
type lossError struct{ error }

func (e lossError) Unwrap() error { return e.error }

func (s *session) errNoGame(c call) error {
	if s.isLost() {
		return lossError{verdict.Inconclusivef("%s", s.describeLoss(c, true))}
	}
	var others strings.Builder
	for _, other := range s.place.All() {
		fmt.Fprintf(&others, "\n  --session %s has %s", shell.Quote(other.Name), results.Display(other.Target))
	}
	return verdict.Usagef("no game is open. Open one: %s%s", c.Face.advice("./game").open, &others)
}

func (s *session) describeLoss(c call, withReason bool) string {
	r, target := s.record, results.Display(s.record.Target)
	text, advice := fmt.Sprintf("the game %s is lost, at tick %d", target, r.tick), c.Face.advice(target)
	if s.game == nil {
		text += ", and the variables with it"
	}
	if withReason {
		text += ": " + strings.TrimPrefix(strings.TrimSuffix(r.lost, "."), fmt.Sprintf("at tick %d ", r.tick))
	}
	if r.broken != nil {
		return fmt.Sprintf("%s. Its record cannot be read: %v\n  to start from tick 0: %s", text, r.broken, advice.open)
	}
	return fmt.Sprintf("%s\n  to return there:      %s\n  to start from tick 0: %s", text, advice.replay, advice.open)
}

func (s *session) noteChanges(c call) {
	const fewFiles = 500 // more take too long to check at every call
	if s.game.Files.Len() <= fewFiles || time.Since(s.checkedAt) > time.Second {
		s.changed, s.checkedAt = s.game.Files.Changed(), time.Now()
	}
	if len(s.changed) == 0 {
		return
	}
	names := slices.Clone(s.changed)
	for i, path := range names {
		names[i] = results.Display(path)
	}
	c.note("changed since the game was opened: %s. To bring the new code to this point: %s", suggest.List(names), c.Face.advice("").replay)
}
