package main

import (
	"context"
	"errors"

	"example.com/framestep"
	"example.com/framestep/internal/session"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/verdict"
)

type downCommand struct {
	Name  sessionFlag `embed:""`
	All   bool        `help:"Close every session of this user."`
	Quit  bool        `help:"Also end the live games that framestep has launched."`
	Games []string    `name:"game" placeholder:"TARGET" sep:"none" help:"With --quit, end only the game of this mailbox. Repeatable."`
}

func (c downCommand) Run(ctx context.Context) error {
	if len(c.Games) > 0 && !c.Quit {
		return verdict.Usagef("--game chooses what --quit ends. Add --quit, or choose a session with --session")
	}
	err := c.closeSessions(ctx)
	if !c.Quit {
		return err
	}
	ended, unended := framestep.QuitLaunched(ctx, c.Games...)
	for _, dir := range ended {
		warn("ended the game of mailbox:" + results.Display(dir))
	}
	if len(ended) == 0 && unended == nil {
		warn("no game that framestep launched is running")
	}
	return errors.Join(err, unended)
}

func (c downCommand) closeSessions(ctx context.Context) error {
	place, err := session.Find(c.Name.Session)
	if err != nil {
		return err
	}
	for _, open := range place.All() {
		if !c.All && open.Name != place.Name {
			continue
		}
		if problem := open.Down(ctx); problem != nil {
			err = errors.Join(err, problem)
		} else {
			warn("closed " + results.Display(open.Target))
		}
	}
	return errors.Join(err, place.Down(ctx)) // it may have variables and no game
}
