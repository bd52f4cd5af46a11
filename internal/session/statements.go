package session

import (
	"cmp"
	"regexp"
	"slices"

	"example.com/framestep"
	"example.com/framestep/internal/game/journal"
	"example.com/framestep/internal/script"
)

// reading is a value that a call has printed.
type reading struct {
	entry int // the index of the statement that gave it
	value any
}

// looks are the verbs whose results are for the user's eyes, and differ from run to run.
var looks = []string{"shot", "filmstrip", "strobe", "profile", "realtime", "stopVideo", "help"}

var asserts = regexp.MustCompile(`\bexpect[.(]`)

// noteStatement adds a statement that has just run to the record.
func (s *session) noteStatement(ran script.Statement) {
	if s.prompt.Game() != s.game {
		s.follow(s.prompt.Game())
	}
	if s.game == nil || s.record == nil || s.record.lost != "" {
		return
	}
	if !s.game.IsRunning() && s.game.Err() == nil { // the code has closed it
		s.follow(nil)
		return
	}
	next := entry{
		Tick: s.game.Tick(), Source: ran.Source, AsVar: ran.AsVar, Uses: ran.Uses, Sets: ran.Sets, Declares: ran.Declares,
		Portable: ran.Portable, Failed: ran.Failed, HasValue: ran.Read != nil,
	}
	isLook := slices.ContainsFunc(ran.Verbs, func(verb string) bool { return slices.Contains(looks, verb) })
	if isLook && len(ran.Sets) == 0 && ran.Read != nil { // a test needs only the ticks that it has run
		next.Portable = false
	}
	var calls journal.Journal
	calls, s.position = s.game.JournalSince(s.position)
	if death := s.game.Err(); death != nil {
		next.Lost, calls = death.Error(), withoutDeath(calls)
	}
	var err error
	next.Calls, err = calls.Store()
	s.record.broken = cmp.Or(s.record.broken, err)

	isReading := ran.Read != nil && (ran.UsedGame || len(ran.Uses) > 0) && !isLook && !slices.Contains(ran.Verbs, "scenario")
	if isReading {
		s.lastRead = &reading{s.record.entries, *ran.Read}
	}
	if isReading || len(calls)+len(ran.Uses)+len(ran.Sets) > 0 || next.Lost != "" || asserts.MatchString(ran.Source) {
		s.record.add(next)
	}
	for _, name := range s.prompt.Aliases() {
		if slices.Contains(ran.Sets, name) && !ran.Portable {
			s.record.add(entry{
				Tick: next.Tick, Source: "const " + name + " = game;", AsVar: "var " + name + " = game;",
				Sets: []string{name}, Declares: []string{name}, Portable: true,
			})
		}
	}
}

// withoutDeath leaves out what has killed a game, so that a replay stops short of it.
func withoutDeath(calls journal.Journal) journal.Journal {
	last := len(calls) - 1
	switch {
	case last < 0 || !calls[last].Failed:
	case calls[last].IsStep(): // it counts only the ticks that have ended
		calls[last].Failed = false
	default:
		return calls[:last]
	}
	return calls
}

// follow starts the record of another game, or of none.
func (s *session) follow(game *script.OpenGame) {
	if game != nil && !game.IsRunning() && game.Err() == nil {
		game = nil
	}
	if game == nil && s.game == nil {
		return
	}
	if s.record != nil {
		s.record.close()
	}
	s.game, s.record, s.position, s.lastRead, s.changed = game, nil, journal.Position{}, nil, nil
	if game == nil {
		_ = remove(s.place.file(recordFile)) // if it stays, a later server takes the game for lost
		return
	}
	target, err := framestep.ResolveTarget(game.Target, game.Options.Dir)
	s.record = startRecord(s.place.file(recordFile), head{
		Name: s.place.Name, Target: target, Dir: game.Options.Dir, LaunchDir: game.Options.LaunchDir, Options: game.Options, Flags: s.flags,
	})
	s.record.broken = cmp.Or(s.record.broken, err)
	s.config.Game = cmp.Or(s.config.Game, target)
}
