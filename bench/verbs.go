package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.com/framestep"
)

var (
	herdHosts = []string{"web", "engine", "ebitengine", "love", "godot"}
	herdSizes = []int{200, 2000}
)

func (b *bench) verbs(ctx context.Context) (table, error) {
	measured := table{
		title: "Every verb beside its floor",
		note: "Times are in ms, and each row includes its ticks. The floor is measured without framestep: a line through a pipe and back, or " +
			"the shortest command of the DevTools protocol; the game's own time for its ticks, for writing its state as text and for drawing; " +
			"the time to carry those bytes; and that of image/png or ffmpeg for a file. For MCP add an empty request, and for do the start of " +
			"an empty Go program, as in the row (trip). Bold is over twice that. A verb that a host or its game lacks has no row.",
		columns: []string{"host", "sheep", "verb", "floor", "Go", "play file", "MCP", "do", "Playwright"},
	}
	pool := framestep.NewPool()
	defer pool.Close()
	for _, host := range herdHosts {
		for _, size := range herdSizes {
			chosen := slices.DeleteFunc(slices.Clone(works), func(w work) bool { return !b.wants("verbs", fmt.Sprint(host, " ", size), w.name) })
			if len(chosen) == 0 {
				continue
			}
			if err := b.timeHerd(ctx, pool, herd{host, size}, chosen, &measured); err != nil {
				return table{}, fmt.Errorf("verbs, %s, %d sheep: %w", host, size, err)
			}
		}
	}
	return measured, nil
}

func (b *bench) timeHerd(ctx context.Context, pool *framestep.Pool, h herd, chosen []work, measured *table) error {
	options := b.options(h)
	options.MediaDir = filepath.Join(b.Scratch, "media")
	game, err := pool.Open(ctx, b.target(h), options)
	if err != nil {
		return err
	}
	defer game.Close()
	chosen = slices.DeleteFunc(chosen, func(w work) bool {
		lack := w.inGo(game)
		if lack != nil {
			fmt.Fprintf(os.Stderr, "%s has no row %q: %.100s\n", h.host, w.name, lack)
		}
		return lack != nil
	})
	picture, err := game.Image()
	if err != nil {
		return err
	}
	inGo, err := b.timeEach(chosen, func() error { return nil }, func(w work) error { return w.inGo(game) })
	if err := cmp.Or(err, game.Close()); err != nil {
		return err
	}
	floor, err := b.prices(ctx, h, picture)
	if err != nil {
		return fmt.Errorf("the floor: %w", err)
	}
	columns := []timings{inGo}
	for _, through := range []func(context.Context, herd, []work) (timings, error){b.throughPlayFile, b.throughMCP, b.throughDo, b.throughPlaywright} {
		times, err := through(ctx, h, chosen)
		if err != nil {
			return err
		}
		columns = append(columns, times)
	}
	for _, w := range append([]work{{name: ownTrip}}, chosen...) {
		row := []string{h.host, fmt.Sprint(h.size), w.name, milliseconds(floor.of(w.costs))}
		for index, times := range columns {
			if isOurs := index < len(columns)-1; isOurs {
				row = append(row, boldOver(times[w.name], 2*(floor.of(w.costs)+times[ownTrip])))
			} else {
				row = append(row, milliseconds(times[w.name]))
			}
		}
		measured.add(row...)
	}
	return nil
}

func boldOver(ms, limit float64) string {
	if text := milliseconds(ms); text == "" || ms <= limit {
		return text
	}
	return "**" + milliseconds(ms) + "**"
}

// milliseconds gives three digits, and nothing for what has taken no time.
func milliseconds(ms float64) string {
	switch {
	case ms < 0.001:
		return ""
	case ms >= 100:
		return fmt.Sprintf("%.0f", ms)
	}
	return fmt.Sprintf("%.3g", ms)
}
