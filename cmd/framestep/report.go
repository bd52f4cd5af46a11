package main

import (
	"cmp"
	"context"
	"errors"

	"example.com/framestep/internal/results"
	"example.com/framestep/internal/verdict"
)

type reportCommand struct {
	Dirs     []string `arg:"" optional:"" name:"dir" sep:"none" default:"${out}" help:"Output folders, of which the latest run is taken, or folders of runs (default: ${out})."`
	Reporter string   `enum:"text,json,junit" default:"text" help:"What goes to standard output: text, json or junit."`
}

func (c reportCommand) Run(ctx context.Context) error {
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
	unwritten := printer.finish(set, 0)
	return conclude(results.Count(set.Results), cmp.Or(set.Err(), unwritten))
}
