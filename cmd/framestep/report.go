package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"example.com/framestep/internal/suite/report"
	"example.com/framestep/internal/suite/report/html"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/verdict"
)

type reportCommand struct {
	Dirs     []string `arg:"" optional:"" name:"dir" sep:"none" help:"Output folders, of which the latest run is taken, or folders of runs (default: that of --out)."`
	Reporter string   `enum:"text,json,junit" default:"text" help:"What goes to standard output: text, json or junit."`
	Out      string   `placeholder:"DIR" default:"${out}" help:"The report is written to DIR/report (default: ${out})."`
	Replays  int      `placeholder:"N" default:"50" help:"Replay at most N failed tests for their timelines; 0 runs no game (default: 50)."`
	Jobs     int      `placeholder:"N" default:"${cores}" help:"How many are replayed at once (default: ${cores}, the cores)."`
	Offline  bool     `help:"Let no request of a replay leave this machine."`
	Headed   bool     `help:"Show the windows of the games that are replayed."`
}

func (c reportCommand) Run(ctx context.Context) error {
	if c.Replays < 0 || c.Jobs < 1 {
		return verdict.Usagef("--replays takes a whole number from 0 up, and --jobs one from 1 up")
	}
	if len(c.Dirs) == 0 {
		c.Dirs = []string{c.Out}
	}
	set := results.Merge(c.Dirs)
	if len(set.Parts) == 0 {
		return verdict.Mark(verdict.ErrUsage, errors.Join(set.Problems...))
	}
	printer := newPrinter(c.Reporter)
	live := printer.live(func() {})
	live.Planned(len(set.Results))
	for order, result := range set.Results {
		result.Order = order // runs that are not shards count from 0 each
		live.Started(order, result.Name)
		live.Ended(result)
	}
	unprinted := printer.finish(set, 0)
	unwritten := c.writeHTML(ctx, set, printer)
	return conclude(results.Count(set.Results), cmp.Or(errors.Join(set.Err(), unwritten), unprinted))
}

func (c reportCommand) writeHTML(ctx context.Context, set results.Set, printer printer) error {
	config := html.Config{Out: c.Out, Replays: c.Replays, Jobs: c.Jobs, Offline: c.Offline, Headed: c.Headed, Progress: func(int, int) {}}
	if report.IsTerminal(os.Stderr) {
		config.Progress = func(ended, all int) { report.ShowReplays(os.Stderr, ended, all) }
	}
	page, err := html.Write(ctx, set, config)
	if err == nil {
		fmt.Fprintln(printer.aside(), "The report is", report.Printable(results.Display(page)))
	}
	return err
}
