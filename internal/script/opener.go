package script

import (
	"context"
	"errors"
	"fmt"

	"example.com/framestep"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/verdict"
)

// LoadSetup makes the file at path, unless that is "", the set-up of c. It gives the options for open
// with those of the file laid over them. A mistake in the file is wrong usage.
func (c *Config) LoadSetup(ctx context.Context, path string) (options framestep.Options, err error) {
	if path == "" {
		return c.Options, nil
	}
	if c.Setup, err = Bundle(path); err == nil {
		err = c.withSetup(ctx, func(loaded *setup) error {
			options = loaded.options
			return nil
		})
	}
	if err != nil {
		return options, verdict.Usagef("--setup %s: %w", path, err)
	}
	return options, nil
}

// Open opens a game with options, and gives it to the function of the set-up, if there is one. What
// that does is in the game's journal. Open is safe for concurrent use.
func (c *Config) Open(ctx context.Context, target string, options framestep.Options) (*framestep.Game, error) {
	game, err := c.Pool.Open(ctx, target, options)
	if err != nil || c.Setup == nil {
		return game, err
	}
	if err := c.withSetup(ctx, func(loaded *setup) error { return loaded.prepare(game) }); err != nil {
		_ = game.Close() // it has failed already, and the reason for that says more
		return nil, err
	}
	return game, nil
}

// withSetup evaluates the set-up afresh for use. An error names its line.
func (c *Config) withSetup(ctx context.Context, use func(*setup) error) error {
	failure := inSession(ctx, *c, func(s *session) error {
		loaded, err := s.loadSetup()
		if err != nil {
			return err
		}
		return use(loaded)
	}).Failure
	switch {
	case failure == nil:
		return nil
	case len(failure.Stack) == 0 || errors.Is(failure, ErrInterrupted):
		return failure
	}
	return fmt.Errorf("%s:%d: %w", results.Display(failure.Stack[0].File), failure.Stack[0].Line, failure)
}
