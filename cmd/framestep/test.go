package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"
	"time"

	"example.com/framestep/internal/suite/report"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/suite/runner"
	"example.com/framestep/internal/system/shell"
	"example.com/framestep/internal/verdict"
)

type testCommand struct {
	Paths     []string      `arg:"" optional:"" name:"path" sep:"none" help:"Play files, or folders to search (default: the working directory)."`
	Game      []string      `placeholder:"TARGET" sep:"none" help:"The game that open() opens when it has no target. Repeat it to run the suite on each."`
	Builds    string        `placeholder:"DIR" help:"Take each folder in DIR as one more --game."`
	Reference string        `placeholder:"TARGET" help:"A known good build. The suite runs on it too, and the report shows its media beside each build's."`
	Tag       []string      `placeholder:"TAG" help:"Run only the tests that have one of these tags. !TAG leaves those out."`
	Grep      string        `placeholder:"PATTERN" help:"Run only the tests whose name has this text or regular expression."`
	Repeat    int           `placeholder:"N" default:"1" help:"Run each test N times; with --seed, on consecutive seeds."`
	Jobs      int           `placeholder:"N" default:"${cores}" help:"How many tests run at once (default: ${cores}, the cores)."`
	Shard     results.Shard `placeholder:"I/N" help:"Run only part I of N. \"framestep report\" merges the parts."`
	Resume    bool          `help:"Keep the verdicts of the last run in the output folder, and run only the rest."`
	Watch     bool          `help:"Keep the browser open, and run again the tests that each change to a play file or a game touches."`
	Update    bool          `help:"Write the reference pictures that are missing or differ."`
	Reporter  string        `enum:"text,json,junit" default:"text" help:"What goes to standard output: text, json or junit."`

	Flags gameFlags `embed:""`
}

func (c testCommand) Run(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	if c.Watch {
		return c.watch(ctx, stop)
	}
	return c.runOnce(ctx, stop, nil)
}

// runOnce calls stop if the output takes no more. The series may be nil.
func (c testCommand) runOnce(ctx context.Context, stop func(), series *runner.Series) error {
	printer := newPrinter(c.Reporter)
	live := printer.live(stop)
	if report.IsTerminal(os.Stderr) {
		live.Progress = os.Stderr
	}
	began := time.Now()
	dir, err := runner.Run(ctx, c.config(series), live)
	if dir == "" {
		return err
	}
	read := results.Read
	if c.Reporter == "text" && !printer.annotates {
		read = results.ReadBrief // the rest has been printed
	}
	set := results.Open(dir, read)
	tally, unprinted := results.Count(set.Results), printer.finish(set, time.Since(began))
	if tally.Failed > 0 && report.IsTerminal(os.Stderr) {
		fmt.Fprintln(os.Stderr, "To see each failure tick by tick:", c.reportCommand())
	}
	return conclude(tally, cmp.Or(err, set.Err(), unprinted))
}

func (c testCommand) config(series *runner.Series) runner.Config {
	config := c.Flags.tests()
	config.Paths, config.Tags, config.Grep = c.Paths, c.Tag, c.Grep
	config.Games, config.Builds, config.Reference = c.Game, c.Builds, c.Reference
	config.Repeat, config.Jobs, config.Shard = c.Repeat, c.Jobs, c.Shard
	config.Resume, config.Update, config.Series = c.Resume, c.Update, series
	return config
}

func (c testCommand) reportCommand() string {
	if c.Flags.Out == results.DefaultFolder {
		return "framestep report"
	}
	return "framestep report --out=" + shell.Quote(c.Flags.Out)
}

// conclude gives the error behind the exit status. Trouble with the run itself is framestep's or the
// machine's, and does not hide that a test has failed.
func conclude(tally results.Tally, trouble error) error {
	switch {
	case errors.Is(trouble, syscall.EPIPE): // the reader has seen enough, as with "| head"
		return conclude(tally, nil)
	case errors.Is(trouble, verdict.ErrUsage):
		return trouble
	case trouble != nil && tally.Failed > 0:
		return errors.New(trouble.Error())
	case trouble != nil:
		return verdict.Mark(verdict.ErrInconclusive, trouble)
	case tally.Failed > 0:
		return reportedError{errors.New("a test failed")}
	case tally.Inconclusive > 0:
		return reportedError{verdict.ErrInconclusive}
	}
	return nil
}
