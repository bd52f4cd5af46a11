package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"slices"

	"example.com/framestep"
)

var (
	herdHosts = []string{"web", "engine", "ebitengine", "love", "godot"}
	herdSizes = []int{200, 2000}
)

// prices are the ms of each part of costs, for one game.
type prices struct{ trip, tick, encoding, frame, file float64 }

func (p prices) of(c costs) float64 {
	return c.trips*p.trip + c.ticks*p.tick + c.encodings*p.encoding + c.frames*p.frame + c.files*p.file
}

func (b *bench) verbs(ctx context.Context) (table, error) {
	measured := table{
		title: "Every verb beside its floor",
		note: "Times are in ms, and each row includes its ticks. The floor is a round trip to a verb that does nothing, plus the game's own " +
			"time for its ticks, for writing its state as text and for drawing, plus image/png's for a file. For MCP add an empty request, and " +
			"for do the start of a process, as in the row (trip). Bold is over twice that. A verb that a host or its game lacks has no row.",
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
	options.Draw = "all"
	floor, err := b.prices(game, func() (*framestep.Game, error) { return pool.Open(ctx, b.target(h), options) })
	if err != nil {
		return err
	}
	inGo, err := b.timeEach(chosen, func() error { return nil }, func(w work) error { return w.inGo(game) })
	if err := cmp.Or(err, game.Close()); err != nil {
		return err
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
			cell := milliseconds(times[w.name])
			if isOurs := index < len(columns)-1; isOurs && cell != "" && times[w.name] > 2*(floor.of(w.costs)+times[ownTrip]) {
				cell = "**" + cell + "**"
			}
			row = append(row, cell)
		}
		measured.add(row...)
	}
	return nil
}

// prices measures the parts of the floor. openDrawing opens the same game so that it draws every frame.
func (b *bench) prices(game *framestep.Game, openDrawing func() (*framestep.Game, error)) (p prices, err error) {
	const ticks, frames = 500, 30
	drawing, err := openDrawing()
	if err != nil {
		return p, err
	}
	defer drawing.Close()
	picture, err := game.Image()
	time := func(count float64, do func() error) float64 {
		ms, failed := b.mean(do)
		err = cmp.Or(err, failed)
		return ms / count
	}
	if err != nil {
		return p, err
	}
	p.trip = time(1, func() error { return errorOf(game.Debug("ping")) })
	p.tick = time(ticks, func() error { return game.Step(ticks) })
	p.encoding = max(0, time(1, func() error { return errorOf(game.Debug("encode")) })-p.trip)
	p.frame = max(0, time(frames, func() error { return cmp.Or(drawing.Step(frames), errorOf(drawing.Image())) })-p.tick)
	p.file = time(1, func() error { return (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(new(bytes.Buffer), picture) })
	return p, err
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
