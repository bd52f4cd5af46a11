// Package record turns what a person does in a window into a play file.
package record

import (
	"context"
	"fmt"
	"time"

	"example.com/framestep"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/record/viewer"
)

const (
	// mostLag is how far the game may fall behind the clock. Past it the game slows down, and does not jump.
	mostLag = 200 * time.Millisecond
	// refresh is the shortest time between pictures.
	refresh = time.Second / 75
)

// Window is where the person plays.
type Window interface {
	Events() (events []viewer.Event, isOpen bool)
	Show(take func() (host.Glimpse, error)) error
}

// Pace is how smoothly a game has run.
type Pace struct {
	Real, Game time.Duration
	Pictures   int
}

func (p Pace) String() string {
	seconds := max(p.Real, p.Game, time.Millisecond).Seconds()
	return fmt.Sprintf("%.1f s at %.0f%% of normal speed, with %.0f pictures a second", seconds, 100*p.Game.Seconds()/seconds, float64(p.Pictures)/seconds)
}

// Play runs game against the real clock with the input from window, until that is closed, ctx ends,
// the game fails or it reaches tick end. It shows as many frames as there is time for.
func Play(ctx context.Context, game *framestep.Game, window Window, end int) (pace Pace, err error) {
	hands, began, first := newHands(game), time.Now(), game.Time()
	played := func() time.Duration { return time.Duration((game.Time() - first) * float64(time.Millisecond)) }
	glimpse := func() (host.Glimpse, error) {
		pace.Pictures++
		return game.Glimpse()
	}
	origin, shown := began, time.Time{}
	for isOpen := true; isOpen && err == nil && game.Tick() < end; {
		time.Sleep(min(time.Until(origin.Add(played())), mostLag))
		var events []viewer.Event
		events, isOpen = window.Events()
		hands.waiting, isOpen = append(hands.waiting, events...), isOpen && ctx.Err() == nil
		now := time.Now()
		origin = origin.Add(max(now.Sub(origin)-played()-mostLag, 0))
		for err == nil && game.Tick() < end && (played() <= now.Sub(origin) || !isOpen && len(hands.waiting) > 0) {
			// A tick that is caught up on gets the input of its own time, so a press is as long as it was.
			err = hands.runTick(origin.Add(played() + refresh))
		}
		if err == nil && now.Sub(shown) >= refresh {
			shown, err = now, window.Show(glimpse)
		}
	}
	pace.Real, pace.Game = time.Since(began), played()
	return pace, err
}
