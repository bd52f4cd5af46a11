package script

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"example.com/framestep"
	"example.com/framestep/internal/media/picture"
	"example.com/framestep/internal/verdict"
)

const (
	defaultCalls = 1_000_000
	mostPictures = 4
)

// session is all that one test opens, logs and gets wrong, in its own realm and that of the set-up.
type session struct {
	ctx     context.Context
	config  Config
	guard   *guard
	running *realm
	setup   *setup
	prompt  *Prompt // nil in a test

	games     []*framestep.Game
	openings  []opening
	lastUsed  *framestep.Game
	calls     map[string]int // by verb
	mostCalls int

	// failures is in order of time, and the first decides the verdict.
	failures []*Failure
	caught   map[*Failure]bool
	logs     logs
	attached picture.Folder
	pictured bool
	outcome  Outcome
}

// inSession runs play, closes the games that it opened, and says how it went.
func inSession(ctx context.Context, config Config, play func(*session) error) Outcome {
	s := &session{ctx: ctx, config: config, calls: map[string]int{}, mostCalls: defaultCalls, caught: map[*Failure]bool{}}
	s.guard = config.Watchdog.guard(ctx)
	err := s.survive(play)
	s.guard.release()
	if err != nil {
		s.fail(AsFailure(err))
	}
	if len(s.failures) > 0 {
		s.takePictures()
	}
	for _, game := range s.games {
		s.outcome.Ticks += game.Tick()
		if err := game.Close(); err != nil {
			s.note(AsFailure(err))
		}
	}
	if len(s.failures) > 0 {
		s.outcome.Failure, s.outcome.Escapes, s.outcome.FailedAssets = s.failures[0], s.escapes(), s.failedAssets()
		s.outcome.Failure.realm, s.outcome.Failure.thrown = nil, nil // they hold all of the interpreter
		if s.caught[s.failures[0]] {
			s.outcome.Failure.Message += "\nThe test caught this error, which does not undo it. To require it, use expect(() => …).toThrow(message)."
		}
	}
	s.outcome.Logs = s.logs.all()
	return s.outcome
}

// survive keeps a bug in framestep or in the interpreter from ending the other tests.
func (s *session) survive(play func(*session) error) (err error) {
	defer func() {
		if problem := recover(); problem != nil {
			err = verdict.Inconclusivef("framestep has a bug; please report it: %v\n%s", problem, debug.Stack())
		}
	}()
	return play(s)
}

// note adds a failure. Once the run is cancelled, that is the reason for whatever goes wrong.
func (s *session) note(failure *Failure) {
	if s.lastUsed != nil && failure.Tick == nil {
		failure.Tick = new(s.lastUsed.Tick())
	}
	if s.ctx.Err() != nil {
		failure = &Failure{Message: ErrInterrupted.Error(), Stack: failure.Stack, Tick: failure.Tick, cause: ErrInterrupted}
	}
	s.failures = append(s.failures, failure)
}

// outlivesCatch tells whether err stands even if the test catches it: the game threw it or died of
// it, or it says nothing about the game.
func (s *session) outlivesCatch(err error) bool {
	_, gameThrew := errors.AsType[*framestep.GameError](err)
	gameDied := slices.ContainsFunc(s.games, func(game *framestep.Game) bool { return errors.Is(err, game.Err()) })
	return gameThrew || gameDied || !isAboutTheGame(err)
}

func isAboutTheGame(err error) bool {
	return verdict.Of(err) == verdict.Fail && !errors.Is(err, verdict.ErrUsage)
}

// suspect notes an error that is about to be thrown, and that stands unless it is excused.
func (s *session) suspect(failure *Failure) {
	if !slices.ContainsFunc(s.failures, failure.repeats) {
		s.note(failure)
		s.caught[failure] = true
	}
}

// repeats tells whether f is an earlier error, thrown again.
func (f *Failure) repeats(earlier *Failure) bool {
	return f == earlier || earlier.cause != nil && errors.Is(f, earlier.cause)
}

// fail notes an error that has ended a test or a hook.
func (s *session) fail(failure *Failure) {
	for _, earlier := range s.failures {
		if failure.repeats(earlier) {
			delete(s.caught, earlier)
		}
	}
	s.note(failure)
	s.takePictures()
}

// excuse takes back an error that the test asked for. One that says nothing about the game must have
// been asked for by its text.
func (s *session) excuse(cause error, byText bool) {
	if cause == nil || errors.Is(cause, verdict.ErrRetry) || !isAboutTheGame(cause) && !byText {
		return
	}
	s.failures = slices.DeleteFunc(s.failures, func(earlier *Failure) bool {
		return s.caught[earlier] && AsFailure(cause).repeats(earlier)
	})
}

// takePictures shows the games at the first failure, before a hook can close them.
func (s *session) takePictures() {
	if s.pictured || s.ctx.Err() != nil || verdict.Of(s.failures[0]) != verdict.Fail {
		return
	}
	s.pictured = true
	defer s.guard.during(true)()
	shots := map[*framestep.Game]framestep.Shot{}
	for _, game := range s.games {
		if len(s.outcome.Pictures) == mostPictures {
			break
		}
		if shot, err := game.Shot("failure"); err == nil {
			s.outcome.Pictures = append(s.outcome.Pictures, shot.Path)
			shots[game] = shot
		}
	}
	s.notePlayed(shots)
}

func (s *session) escapes() (lines []string) {
	for _, game := range s.games {
		events, _ := game.Events("escape") // it fails only past the limit on events
		for _, event := range events {
			line := fmt.Sprintf("%s at tick %d", event.Get("name"), event.Tick)
			if source := event.Get("source"); source.Exists() && source.String() != "" {
				line += ", from " + source.String()
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// failedAssets lists the first few, which are often why a game did nothing.
func (s *session) failedAssets() (lines []string) {
	const most = 5
	for _, game := range s.games {
		events, _ := game.Events("asset") // the test has failed already, and for a reason of its own
		for _, event := range events {
			if !event.Get("ok").Bool() && len(lines) < most {
				lines = append(lines, fmt.Sprintf("%s at tick %d: %s", event.Get("path"), event.Tick, event.Get("reason")))
			}
		}
	}
	return lines
}

// count ends a test that calls a verb without end. It is a count, so it is the same on every machine.
func (s *session) count(verb string) {
	if s.calls[verb]++; s.calls[verb] > s.mostCalls {
		s.running.vm.Interrupt(fmt.Errorf("the test has used game.%s %d times, so it counts as an endless loop. "+
			"Wait with game.until, which has a limit, or allow more: test(name, { calls: %d }, …)", verb, s.mostCalls, 10*s.mostCalls))
	}
}
