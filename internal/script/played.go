package script

import (
	"strings"

	"example.com/framestep"
	"example.com/framestep/internal/host/mailbox"
)

// Played is a game as it stood when its test failed, with all that it takes to get there again.
type Played struct {
	Target  string
	Options framestep.Options
	Journal framestep.Journal
	Tick    int
	Hash    string         // of the state, or ""
	Picture framestep.Shot // zero if none could be taken
	Death   error
	IsLive  bool
}

// opening is a game with the arguments that opened it.
type opening struct {
	game    *framestep.Game
	target  string
	options framestep.Options
}

// noteOpening takes the outcome of an attempt to open a game. isGiven says that it is the one of Config.Game.
func (s *session) noteOpening(opened opening, isGiven bool, err error) {
	s.outcome.UsedGame = s.outcome.UsedGame || isGiven
	if isGiven && (err == nil || isAboutTheGame(err) && s.outcome.Opened == nil) {
		s.outcome.Opened = new(err == nil)
	}
	if err == nil {
		s.openings = append(s.openings, opened)
	}
}

// notePlayed describes the last few games, given their pictures.
func (s *session) notePlayed(pictures map[*framestep.Game]framestep.Shot) {
	for _, opened := range s.openings[max(len(s.openings)-mostPictures, 0):] {
		game := opened.game
		status, _ := game.Status() // a game that is closed or dead has none
		played := Played{
			Target: opened.target, Options: opened.options, Journal: game.Journal(), Tick: game.Tick(),
			Picture: pictures[game], Death: game.Err(), IsLive: game.IsLive(),
		}
		if status.Hash != nil {
			played.Hash = *status.Hash
		}
		s.outcome.Played = append(s.outcome.Played, played)
	}
}

// IsLiveTarget tells whether opening target attaches to a game that runs on its own clock.
func IsLiveTarget(target string) bool { return strings.HasPrefix(target, mailbox.Scheme) }
