package main

import (
	"cmp"
	"context"
	"errors"
	"os"

	"example.com/framestep/internal/verbs"
)

type typesCommand struct {
	Game  string    `placeholder:"TARGET" help:"Add this game's verbs, scenarios and state, as it has them at tick 0."`
	Flags gameFlags `embed:""`
}

func (c typesCommand) Run(ctx context.Context) (err error) {
	text := verbs.Builtin().Declarations()
	if c.Game != "" {
		if text, err = c.declarations(ctx); err != nil {
			return err
		}
	}
	_, err = os.Stdout.WriteString(text)
	return err
}

func (c typesCommand) declarations(ctx context.Context) (text string, err error) {
	opener, err := c.Flags.opener(ctx, c.Game)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, opener.Close()) }()
	game, err := opener.Open(ctx)
	if err != nil {
		return "", err
	}
	vocabulary, unnamed := game.Vocabulary()
	var whole any
	state, unread := game.State()
	if unread == nil {
		whole, unread = state.Whole()
	}
	if unread != nil && game.Err() == nil {
		warn("the state has no type: " + unread.Error())
	}
	return verbs.Builtin().DeclarationsFor(vocabulary, whole), cmp.Or(unnamed, game.Err(), game.Close())
}
