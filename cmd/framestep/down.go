package main

import (
	"context"
	"errors"

	"example.com/framestep/internal/results"
	"example.com/framestep/internal/session"
)

type downCommand struct {
	Name sessionFlag `embed:""`
	All  bool        `help:"Close every session of this user."`
}

func (c downCommand) Run(ctx context.Context) error {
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
