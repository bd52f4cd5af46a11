package main

import (
	"context"
	"fmt"
	"path/filepath"
)

// mostOpenMS is the target for the second open of a game that is a program.
const mostOpenMS = 500

// programs times the conformance probe of each engine.
func (b *bench) programs(ctx context.Context) (table, error) {
	measured := table{
		title: "Games on other engines",
		note: "The game is the conformance probe, 320 × 180, played by a play file. An open is the first of a new " +
			"framestep process, for a game that has been opened before.",
		columns: []string{"engine", "ticks a second", "target", "with a read of state", "with a pixel", "open"},
	}
	for _, engine := range []struct {
		name, folder string
		target       int
	}{{"Ebitengine", "ebitengine", 10_000}, {"LÖVE", "love", 20_000}, {"Godot", "godot", 5_000}} {
		if !b.wants("programs", engine.name) {
			continue
		}
		figures := map[string]float64{}
		for _, work := range []string{"ticks", "read", "pixel", "open"} {
			medians, err := b.medians(ctx, task{Page: engine.folder, Work: work}, driver{"play file, its own figure", b.onProbe})
			if err != nil {
				return table{}, err
			}
			figures[work] = medians[0]
		}
		measured.add(engine.name, fmt.Sprintf("%.0f%s", figures["ticks"], shortfall(figures["ticks"], engine.target)), fmt.Sprint(engine.target),
			fmt.Sprintf("%.0f", figures["read"]), fmt.Sprintf("%.0f", figures["pixel"]),
			fmt.Sprintf("%.0f ms%s", figures["open"], shortfall(mostOpenMS/figures["open"], 1)))
	}
	return measured, nil
}

// onProbe gives the figure that a work of drivers/program.play.js logs.
func (b *bench) onProbe(ctx context.Context, t task) (got result, err error) {
	err = readLog(command(ctx, b.binary, "test", filepath.Join(b.drivers, "program.play.js"), "--grep", "the work "+t.Work,
		"--game", filepath.Join("tests", "conformance", t.Page), "--reporter", "json", "--out", filepath.Join(b.Scratch, "out")), &got.MS)
	return got, err
}
