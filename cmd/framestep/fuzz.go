package main

import (
	"context"
	"errors"
	"strings"

	"example.com/framestep/internal/explore/finding"
	"example.com/framestep/internal/explore/fuzz"
	"example.com/framestep/internal/script"
	"example.com/framestep/internal/value"
	"example.com/framestep/internal/verdict"
)

type fuzzCommand struct {
	Target    string   `arg:"" help:"The game: a folder, a page or a URL."`
	Invariant []string `placeholder:"FUNCTION" sep:"none" help:"What must hold after every tick, like 'state => state.lives >= 0'. Repeat it for more."`
	Ticks     int      `placeholder:"N" default:"200000" help:"The most ticks to search for, replays included (default: 200000)."`
	Findings  int      `placeholder:"N" default:"10" help:"End the search at this many findings (default: 10)."`
	Jobs      int      `placeholder:"N" default:"${cores}" help:"How many games run at once (default: ${cores}, the cores). The findings do not depend on it."`
	Reporter  string   `enum:"text,json" default:"text" help:"What goes to standard output: text or json."`

	Flags gameFlags `embed:""`
}

func (c fuzzCommand) Run(ctx context.Context) error {
	if c.Ticks < 1 || c.Findings < 1 || c.Jobs < 1 {
		return verdict.Usagef("--ticks, --findings and --jobs take a whole number from 1 up")
	}
	return c.Flags.explore(ctx, c.Target, c.Reporter, func(subject finding.Subject, o *opener, status *statusLine) (explored, int, error) {
		config := fuzz.Config{Subject: subject, Ticks: c.Ticks, Findings: c.Findings, Jobs: c.Jobs, Seed: subject.Seed(), Progress: c.progress(status)}
		for _, source := range c.Invariant {
			source = strings.TrimRight(strings.TrimSpace(source), ";")
			compiled, err := script.CompileInvariant(o.Config, source)
			if err != nil {
				return fuzz.Report{}, 0, verdict.Usagef(`--invariant %s: %w. Write it like "state => state.lives >= 0"`, value.Literal(source), err)
			}
			config.Invariants = append(config.Invariants, fuzz.Invariant{
				Source: source, Keys: compiled.Keys, Start: compiled.Start, Throws: func(err error) bool { return errors.Is(err, script.ErrThrown) },
			})
		}
		outcome, err := fuzz.Run(ctx, config)
		if ctx.Err() != nil {
			outcome.Stopped = "it was interrupted"
		}
		return outcome, len(outcome.Findings), err
	})
}

// progress shows the search as it goes, and each finding as it comes.
func (c fuzzCommand) progress(status *statusLine) func(fuzz.Report, string) {
	told := 0
	return func(sofar fuzz.Report, activity string) {
		for _, found := range sofar.Findings[told:] {
			status.tell(found.Headline("found"))
		}
		told = len(sofar.Findings)
		status.show(strings.TrimSpace(sofar.Line(c.Ticks) + "  " + activity))
	}
}
