package framestep

import (
	"errors"
	"fmt"

	"example.com/framestep/internal/game/journal"
	"example.com/framestep/internal/game/snapshot"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/verdict"
)

// Journal is a list of the calls that changed a game, each with its verb, arguments, tick and source
// line. Its Replay method makes them again on another *Game, and Print writes them as a play file.
type Journal = journal.Journal

// Journal gives the calls that have changed the game so far. Until and Sample appear as steps.
//
//framestep:go
func (g *Game) Journal() Journal {
	return g.journal.Between(journal.Position{}, stateSource{g}.Position())
}

// JournalSince gives the calls that have changed the game since a position, and the position now.
// It serves framestep's own commands, and may change.
//
//framestep:go
func (g *Game) JournalSince(from journal.Position) (Journal, journal.Position) {
	now := stateSource{g}.Position()
	return g.journal.Between(from, now), now
}

// Twin opens the same game again, at tick 0. It works also once this one is closed.
// It serves framestep's own commands, and may change.
//
//framestep:go
func (g *Game) Twin() (*Game, error) { return g.reopen() }

// inTwin runs use on a second copy of the game, at tick 0.
func (g *Game) inTwin(use func(twin *Game) error) error {
	if g.live != nil {
		return errNoTwin
	}
	twin, err := g.reopen()
	if err != nil {
		return err
	}
	return errors.Join(use(twin), twin.Close())
}

func (s stateSource) Revisit(positions []journal.Position, visit func(index int, read snapshot.Reader)) error {
	return s.game.inTwin(func(twin *Game) error {
		var reached journal.Position
		for i, position := range positions {
			if err := s.game.journal.Between(reached, position).Replay(twin); err != nil {
				return err
			}
			visit(i, stateSource{twin}.Read)
			reached = position
		}
		return nil
	})
}

// findDeath learns at which tick the game died on its way to tick end, by running a twin there one
// tick at a time.
func (g *Game) findDeath(end int) error {
	death, known := g.lost, g.tick
	if end > known+1 {
		_ = g.inTwin(func(twin *Game) error {
			err := g.Journal().Replay(twin)
			for err == nil && twin.tick < end {
				_, err = twin.advance(twin.tick+1, nil)
			}
			if verdict.Of(err) == verdict.Fail {
				known = twin.tick
			}
			return nil
		}) // a twin that does not die leaves the last tick that is known
	}
	g.tick = known + 1
	g.lost = fmt.Errorf("at tick %d %s", g.tick, death.Error())
	if errors.Is(death, host.ErrQuit) {
		g.lost = verdict.Mark(host.ErrQuit, g.lost)
	}
	return g.lost
}
