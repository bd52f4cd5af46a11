package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"example.com/framestep/internal/suggest"
	"example.com/framestep/internal/suite/report"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/suite/runner"
	"example.com/framestep/internal/verdict"
)

// watch runs the tests, and then those that each change touches, until ctx ends. It gives the outcome of the last run.
func (c testCommand) watch(ctx context.Context, stop func()) (err error) {
	if c.Resume || c.Shard.Count > 0 {
		return verdict.Usagef("--watch chooses the tests to run by what has changed, so it takes neither --resume nor --shard")
	}
	series := runner.NewSeries()
	defer func() { err = errors.Join(err, series.Close()) }()
	if err = c.runOnce(ctx, stop, series); errors.Is(err, verdict.ErrUsage) {
		return err
	}
	for ctx.Err() == nil {
		if _, isReported := errors.AsType[reportedError](err); err != nil && !isReported {
			warn(err.Error())
			err = reportedError{err}
		}
		fmt.Fprintln(os.Stderr, "Watching for changes. Ctrl-C ends it.")
		changed := series.Await(ctx, warn)
		if changed == nil {
			break
		}
		for i, path := range changed {
			changed[i] = results.Display(path)
		}
		fmt.Fprintf(os.Stderr, "\nChanged: %s\n", report.Printable(suggest.List(changed)))
		err = c.runOnce(ctx, stop, series)
	}
	return err
}
