package main

import (
	"context"

	"example.com/framestep/internal/explore/check"
	"example.com/framestep/internal/explore/finding"
	"example.com/framestep/internal/verdict"
)

type checkCommand struct {
	Target   string `arg:"" help:"The game: a folder, a page or a URL."`
	Ticks    int    `placeholder:"N" default:"1200" help:"For how many ticks it is played once its controls are known (default: 1200)."`
	Reporter string `enum:"text,json" default:"text" help:"What goes to standard output: text or json."`

	Flags gameFlags `embed:""`
}

func (c checkCommand) Run(ctx context.Context) error {
	const mostTicks = 1_000_000
	if c.Ticks < 1 || c.Ticks > mostTicks {
		return verdict.Usagef("--ticks takes a whole number from 1 to %d. For a longer search, use framestep fuzz", mostTicks)
	}
	return c.Flags.explore(ctx, c.Target, c.Reporter, func(subject finding.Subject, _ *opener, status *statusLine) (explored, int, error) {
		outcome, err := check.Run(ctx, subject, c.Ticks, status.show)
		return outcome, len(outcome.Findings), err
	})
}
