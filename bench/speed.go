package main

import (
	"context"
	"fmt"
)

// comparisons are the rows of the table that compares framestep with Playwright.
var comparisons = []struct {
	game          game
	work, label   string
	count, target int
}{
	{shooter, "ticks", "many ticks, then one picture", 10_000, 20},
	{shooter, "read", "step, read state", 1000, 10},
	{shooter, "key", "key down, step, key up", 500, 5},
	{shooter, "mouse", "mouse move, step", 500, 10},
	{shooter, "picture", "step, picture", 100, 2},
	{shooter, "start", "cold start to the first reading", 0, 3},
	{arena, "ticks", "many ticks, then one picture", 2500, 50},
	{arena, "read", "step, read state", 500, 10},
	{arena, "key", "key down, step, key up", 300, 5},
	{arena, "mouse", "mouse move, step", 300, 10},
	{arena, "picture", "step, picture", 50, 2},
	{arena, "start", "cold start to the first reading", 0, 3},
}

func (b *bench) speed(ctx context.Context) (table, error) {
	measured := table{
		title: "Times faster than Playwright",
		note: "Times are for one tick, and each timed block ends with a picture. The ceiling is the game's loop called directly, " +
			"with empty draw calls. A cold start includes starting the process, except through the Go API.",
		columns: []string{"game", "work", "Playwright", "play file", "Go API", "target", "ceiling"},
	}
	for _, row := range comparisons {
		if !b.wants("speed", row.game.name, row.work) {
			continue
		}
		t := b.task(row.game, row.work, row.count)
		times, err := b.medians(ctx, t, b.playwright(), b.playFile(), b.library())
		if err != nil {
			return table{}, err
		}
		ceiling := ""
		if row.work == "ticks" {
			undrawn, err := b.medians(ctx, b.task(row.game, "ceiling", row.count), b.playwright())
			if err != nil {
				return table{}, err
			}
			ceiling = factor(times[0] / undrawn[0])
		}
		versus := func(ms float64) string {
			return fmt.Sprintf("%s (%s)", against(times[0]/ms, row.target), perTick(ms, t))
		}
		measured.add(row.game.name, row.label, perTick(times[0], t), versus(times[1]), versus(times[2]), fmt.Sprintf("%d×", row.target), ceiling)
	}
	return measured, nil
}

func (b *bench) realtime(ctx context.Context) (table, error) {
	const ticks, target = 3000, 10
	measured := table{
		title:   "Times faster than real time",
		note:    "Playwright's clock steps neither CSS animations nor workers, so it has no column.",
		columns: []string{"game", "play file", "Go API", "target"},
	}
	for _, g := range []game{tiles, flock} {
		if !b.wants("realtime", g.name, "ticks") {
			continue
		}
		t := b.task(g, "ticks", ticks)
		times, err := b.medians(ctx, t, b.playFile(), b.library())
		if err != nil {
			return table{}, err
		}
		gameTime := float64(t.Count) * 1000 / 60
		measured.add(g.name, against(gameTime/times[0], target), against(gameTime/times[1], target), fmt.Sprintf("%d×", target))
	}
	return measured, nil
}

func (b *bench) waits(ctx context.Context) (table, error) {
	const ticks = 2000
	measured := table{
		title:   "The cost of a tick under until and sample",
		note:    "Each reads one number a tick, from a state of 80 bytes or of 200 kB. None should cost more than a step and a read.",
		columns: []string{"game", "work", "play file", "Go API"},
	}
	for _, g := range []game{shooter, largeShooter} {
		for _, work := range []string{"read", "until", "sample"} {
			if !b.wants("waits", g.name, work) {
				continue
			}
			t := b.task(g, work, ticks)
			times, err := b.medians(ctx, t, b.playFile(), b.library())
			if err != nil {
				return table{}, err
			}
			measured.add(g.name, work, perTick(times[0], t), perTick(times[1], t))
		}
	}
	return measured, nil
}
