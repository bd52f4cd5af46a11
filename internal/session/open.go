package session

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"example.com/framestep"
	"example.com/framestep/internal/game/journal"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/verdict"
)

// reach sees to it that the game which a call asks for is open.
func (s *session) reach(c call) error {
	opensItself := strings.Contains(c.Code, "open(")
	target, err := s.resolve(c, opensItself)
	if err != nil {
		return err
	}
	isOther := target != "" && s.record != nil && !isSameTarget(target, s.record.Target)
	switch {
	case isOther && (s.isOpen() || c.Replay):
		return verdict.Usagef("this session has %s, at tick %d. To close that and open %s, run the code open(%[3]q). To keep both, %s",
			results.Display(s.record.Target), s.record.tick, c.Game, c.Face.advice("").apart)
	case c.Replay:
		return s.replay(c)
	case s.isLost() && !s.record.told && !isOther && (target != "" || c.Save == "" && !opensItself && s.game == nil):
		s.record.add(entry{Tick: s.record.tick, Told: true})
		return s.errNoGame(c)
	case target != "" && !s.isOpen():
		return s.open(c, target)
	case target != "" && c.Flags.against(s.record.Flags) != "":
		return verdict.Usagef("the game is open, at tick %d, and %s would change how it is opened. To make the same calls that way: %s, with the flags. "+
			"To start anew: framestep down", s.record.tick, c.Flags.against(s.record.Flags), c.Face.advice("").replay)
	}
	differing := c.Flags.against(s.flags)
	if differing != "" && s.isOpen() && !opensItself {
		c.note("%s will hold for the games that are opened from now on, and not for this one", differing)
	}
	if s.isLost() && !s.record.told && c.Save == "" {
		s.record.add(entry{Tick: s.record.tick, Told: true})
	}
	if differing != "" || s.media == nil || opensItself {
		return s.configure(c, c.Flags.over(s.flags))
	}
	return nil
}

// resolve gives the game that a call asks for, or "".
func (s *session) resolve(c call, opensItself bool) (target string, err error) {
	named := cmp.Or(c.Game, c.Fallback)
	if named == "" {
		return "", nil
	}
	if target, err = framestep.ResolveTarget(named, c.Dir); err != nil {
		return "", verdict.Mark(verdict.ErrUsage, err)
	}
	if c.Game != "" {
		return target, nil
	}
	if s.config.Game = cmp.Or(s.config.Game, target); s.record != nil || opensItself {
		return "", nil
	}
	return target, nil
}

func isSameTarget(one, other string) bool {
	first, _ := os.Stat(one) // what is no file is the same as no other
	second, _ := os.Stat(other)
	return one == other || os.SameFile(first, second)
}

// open opens a game at tick 0. It takes the flags of a lost one only if it is the same game.
func (s *session) open(c call, target string) error {
	earlier, lost := Flags{Out: s.flags.Out, Offline: s.flags.Offline}, s.record
	if lost != nil && isSameTarget(target, lost.Target) {
		earlier = lost.Flags
	}
	if err := s.configure(c, c.Flags.over(earlier)); err != nil {
		return err
	}
	s.config.Game = target
	if failure := s.evaluate(c, "void open()").Failure; failure != nil {
		if s.isOpen() { // its set-up has failed
			s.evaluate(c, "game.close()")
		}
		failure.Stack = failure.Stack[:max(len(failure.Stack)-1, 0)] // the user has not typed that line
		return s.explain(c, failure)
	}
	if lost != nil {
		c.note("opened %s at tick 0, in place of the game that was lost at tick %d", results.Display(target), lost.tick)
	} else if c.Code != "" {
		c.note("opened %s", results.Display(target))
	}
	return nil
}

// replay opens the game from its latest files, and makes the recorded calls on it. If that fails, nothing has changed.
func (s *session) replay(c call) error {
	r := s.record
	if r == nil {
		return s.errNoGame(c)
	}
	calls, err := r.journal()
	if err != nil {
		return err
	}
	flags := c.Flags.over(r.Flags)
	flags.Offline = flags.Offline || s.flags.Offline
	if err := s.configure(c, flags); err != nil {
		return err
	}
	options, now := r.options(), s.config.Options
	options.MediaDir, options.Hide, options.Offline, options.Headed = now.MediaDir, now.Hide, now.Offline, now.Headed
	if flags.seed() != r.Flags.seed() {
		options.Seed = now.Seed
	}
	before, reached := s.hash(), 0
	err = s.prompt.Reopen(c.ctx, s.config.Pool, r.Target, options, func(game *framestep.Game) error {
		defer func() { reached = game.Tick() }()
		return cmp.Or(calls.Replay(game), game.Err())
	})
	if err != nil && r.lost == "" && !s.isOpen() { // a live game must be let go before it is opened again
		r.add(entry{Tick: r.tick, Lost: "it was closed for a replay, which has failed"})
		return fmt.Errorf("the replay has stopped at tick %d of %d: %w", reached, r.tick, err)
	} else if err != nil {
		return fmt.Errorf("the replay has stopped at tick %d of %d, so the session is as it was: %w", reached, r.tick, err)
	}
	s.config.Game, s.game, s.lastRead, s.changed = cmp.Or(s.config.Game, r.Target), s.prompt.Game(), nil, nil
	_, s.position = s.game.JournalSince(journal.Position{})
	r.Options, r.Flags = options, flags
	r.add(entry{Tick: reached, Reopened: &r.head})

	comparison := ""
	if after := s.hash(); before != "" && after == before {
		comparison = "; the state is the same as before"
	} else if before != "" {
		comparison = "; the state differs from before"
	}
	c.note("replayed to tick %d%s", reached, comparison)
	return nil
}

// hash gives that of the game's state, or "" if there is none.
func (s *session) hash() string {
	if !s.isOpen() {
		return ""
	}
	hash, _ := s.game.Hash() // an empty or very large state has none
	return hash
}
