package diverge

import (
	"context"
	"errors"

	"example.com/framestep"
)

// mostLooks is for how many ticks in a row pictures are compared.
const mostLooks = 120

// Find makes calls on two fresh games, and gives the first difference in their states, or else in
// their last pictures. It gives nil if there is none.
func Find(ctx context.Context, open Opener, calls framestep.Journal) (*Difference, error) {
	found, err := inTwins(ctx, open, func(twins *Twins) error {
		for i := 0; i < len(calls) && twins.Difference == nil; i++ {
			if err := twins.Play(calls[i : i+1]); err != nil {
				return err
			}
		}
		_, err := twins.Look()
		return err
	})
	if found == nil {
		return nil, err
	}
	return Narrow(ctx, open, calls, found), nil
}

// Narrow finds the very tick of a difference that was seen only some ticks after the last comparison.
// It gives the one that it has if two more runs do not differ there. calls are those from the opening on.
func Narrow(ctx context.Context, open Opener, calls framestep.Journal, seen *Difference) *Difference {
	if seen.sameAt >= seen.Tick-1 {
		return seen
	}
	found, _ := inTwins(ctx, open, func(twins *Twins) error {
		before, rest := calls.Split(seen.sameAt - twins.Game.Tick())
		err := twins.Play(before)
		twins.isExact = true
		for looks := 0; err == nil && twins.Difference == nil && twins.Game.Tick() < seen.Tick && len(rest) > 0; looks++ {
			if seen.Path == inPicture && looks < mostLooks {
				_, err = twins.Look()
			}
			if before, rest = rest.Split(1); err == nil && twins.Difference == nil {
				err = twins.Play(before)
			}
		}
		if err == nil && seen.Path == inPicture {
			_, err = twins.Look()
		}
		return err
	})
	if found == nil {
		return seen
	}
	return found
}

// inTwins gives the difference that play comes to. An error of the game's ends the comparison, and is none of its own.
func inTwins(ctx context.Context, open Opener, play func(*Twins) error) (*Difference, error) {
	twins, err := OpenTwins(ctx, open)
	if err != nil {
		return nil, err
	}
	defer twins.Close()
	if err = twins.Read(); err == nil {
		err = play(twins)
	}
	if !errors.Is(err, framestep.ErrInconclusive) {
		err = nil
	}
	return twins.Difference, err
}
