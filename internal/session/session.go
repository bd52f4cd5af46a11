package session

import (
	"context"
	"errors"
	"strings"
	"time"

	"example.com/framestep"
	"example.com/framestep/internal/game/journal"
	"example.com/framestep/internal/script"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/value"
	"example.com/framestep/internal/verdict"
)

var errInterrupted = verdict.Inconclusivef("interrupted")

// session is a prompt with the record of its game. Use it from one goroutine at a time.
type session struct {
	place  Place
	prompt *script.Prompt
	flags  Flags
	config script.Config
	media  *results.Run
	lasts  bool // it is to outlive its clients

	game     *script.OpenGame // the one that record is of; nil if that is from an earlier server
	record   *record          // nil while there is no game, open or lost
	position journal.Position // up to which the game's calls are in the record
	lastRead *reading
	saved    map[string]uint64 // the hashes of the play files that it has written, by path

	changed   []string // the game's files, when they were last checked
	checkedAt time.Time
}

// call is a request with the response so far.
type call struct {
	Request
	*Response
	ctx context.Context
}

func newSession(life context.Context, place Place) (*session, error) {
	s := &session{place: place, record: findRecord(place.file(recordFile)), saved: map[string]uint64{}}
	s.config = script.Config{Pool: framestep.NewPool(), Watchdog: script.NewWatchdog(life, script.DefaultLimits)}
	if s.record != nil {
		s.flags, s.lasts = s.record.Flags, true
	}
	var err error
	s.prompt, err = script.NewPrompt(life)
	return s, err
}

func (s *session) isOpen() bool { return s.game != nil && s.game.IsRunning() }
func (s *session) isLost() bool { return s.record != nil && !s.isOpen() }

// isSpent tells whether the server may leave with its last client.
func (s *session) isSpent() bool { return !s.lasts || s.game == nil && !s.prompt.HasVariables() }

func (s *session) do(ctx context.Context, request Request) (response Response) {
	if request.Complete {
		response.Words, response.Typed = s.prompt.Complete(ctx, request.Code)
		return response
	}
	s.lasts = s.lasts || request.Face == Do
	c := call{request, &response, ctx}
	err := s.carryOut(c)
	if s.game != nil && s.game.Err() != nil && s.record.lost == "" { // it has died outside of the call's code
		s.record.add(entry{Tick: s.record.tick, Lost: s.game.Err().Error()})
	}
	switch {
	case s.isLost() && !errors.As(err, new(lossError)):
		c.note("%s", s.describeLoss(c, err == nil || !strings.Contains(err.Error(), s.record.lost)))
	case s.isOpen():
		s.noteChanges(c)
	}
	if s.record != nil && s.record.broken != nil && s.isOpen() {
		c.note("the calls cannot be recorded, so they can be neither saved nor replayed: %v", s.record.broken)
	}
	if s.prompt.Rest(); err != nil {
		response.fail(err)
	}
	return response
}

func (s *session) carryOut(c call) error {
	if c.Save != "" {
		if err := s.checkSave(c.Save); err != nil {
			return err
		}
	}
	if err := s.reach(c); err != nil {
		return err
	}
	if c.Code == "" && c.Save == "" {
		return s.summarize(c)
	}
	if err := s.run(c); err != nil || c.Save == "" {
		return err
	}
	return s.save(c)
}

// summarize answers a call that has no code.
func (s *session) summarize(c call) error {
	if !s.isOpen() {
		return s.errNoGame(c)
	}
	summary, err := s.game.Summary()
	c.Output, c.IsText = results.Display(s.record.Target)+": "+summary, true
	return err
}

// run runs the code of a call, and shows its value.
func (s *session) run(c call) error {
	answer := s.evaluate(c, c.Code)
	if failure := answer.Failure; failure != nil {
		if len(failure.Stack) > 0 && strings.Contains(failure.Message, "undefined") {
			s.hintAtState(c, failure.Stack[0].Text)
		}
		hintAtVerb(c, failure.Message)
		return s.explain(c, failure)
	}
	if answer.Value == (value.Undefined{}) {
		s.hintAtState(c, c.Code[strings.LastIndexAny(strings.TrimRight(c.Code, "; \t\r\n"), ";\n")+1:])
	}
	if text, isString := answer.Value.(string); isString && (answer.IsText || c.Face != Do && strings.Contains(text, "\n") && len(text) <= mostShown) {
		c.Output, c.IsText = strings.TrimRight(text, "\n"), true
		return nil
	}
	return show(c, answer.Value)
}

func (s *session) evaluate(c call, code string) script.Answer {
	answer := s.prompt.Run(c.ctx, script.Call{Code: code, Dir: c.Dir, Config: s.config, After: s.noteStatement})
	c.Logs, c.Pictures = append(c.Logs, cutLogs(c, answer.Logs)...), append(c.Pictures, answer.Pictures...)
	return answer
}

// close ends the games. The record stays, unless nobody is going to ask for the game.
func (s *session) close(why error) error {
	if s.isOpen() {
		s.record.add(entry{Tick: s.record.tick, Lost: why.Error()})
	}
	if s.record != nil {
		s.record.close()
	}
	var unremoved error
	if errors.Is(why, errDown) || errors.Is(why, errUnused) && !s.lasts {
		unremoved = remove(s.place.file(recordFile))
	}
	_ = s.prompt.Close() // what their last input does is of no interest
	return errors.Join(unremoved, s.config.Pool.Close(), s.closeMedia())
}

func (s *session) closeMedia() error {
	media := s.media
	if s.media = nil; media == nil {
		return nil
	}
	return media.CloseTidily()
}
