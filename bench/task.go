package main

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"
)

// game is a page in bench/games.
type game struct{ name, page string }

var (
	shooter      = game{"2D", "shooter.html"}
	largeShooter = game{"2D, large state", "shooter.html?large"}
	arena        = game{"three.js", "arena.html"}
	tiles        = game{"DOM and CSS", "tiles.html"}
	flock        = game{"worker", "flock.html"}
	paint        = game{"never clears", "paint.html"}
)

// task is one timed block. Every driver opens Page, does Work for WarmUp ticks and takes a picture, and then
// times Work for Count ticks and another picture. The work "start" only opens the page and reads its state.
type task struct {
	Page   string `json:"page"`
	Work   string `json:"work"`
	Count  int    `json:"count"`
	WarmUp int    `json:"warmUp"`
}

// result is what a driver reports for a task.
type result struct {
	MS     float64 `json:"ms"`
	Frames int     `json:"frames"` // as the game counted them
	ReadAt int64   `json:"readAt"` // for "start", the Unix time in ms of the first reading
}

// driver is a way to do a task, in a browser that it starts for it.
type driver struct {
	name string
	do   func(context.Context, task) (result, error)
}

func (b *bench) task(g game, work string, count int) task {
	count /= b.divisor
	return task{Page: g.page, Work: work, Count: count, WarmUp: count/10 + 1}
}

// wants reports whether the row with these names is to be measured.
func (b *bench) wants(names ...string) bool {
	return b.only.MatchString(strings.Join(names, "/"))
}

// medians gives each driver's time for t in ms. The drivers take turns, so that a busy spell hits them all.
func (b *bench) medians(ctx context.Context, t task, drivers ...driver) ([]float64, error) {
	times := make([][]float64, len(drivers))
	for range b.rounds {
		for index, d := range drivers {
			began := time.Now()
			got, err := d.do(ctx, t)
			if err != nil {
				return nil, fmt.Errorf("%s, %s, %s: %w", t.Page, t.Work, d.name, err)
			}
			if got.Frames != t.Count {
				return nil, fmt.Errorf("%s, %s, %s: the game ran %d frames, not %d", t.Page, t.Work, d.name, got.Frames, t.Count)
			}
			if t.Work == "start" {
				got.MS = float64(got.ReadAt - began.UnixMilli())
			}
			fmt.Fprintf(os.Stderr, "%s, %s × %d, %s: %.0f ms\n", t.Page, t.Work, t.Count, d.name, got.MS)
			times[index] = append(times[index], got.MS)
		}
	}
	medians := make([]float64, len(drivers))
	for index, all := range times {
		slices.Sort(all)
		medians[index] = (all[len(all)/2] + all[(len(all)-1)/2]) / 2
	}
	return medians, nil
}
