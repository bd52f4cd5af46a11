package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"example.com/framestep/internal/host/web/chromium"
)

const (
	checkedTicks = 1200 // the default of check, which plays them twice
	fuzzedTicks  = 5000
)

// timed is something whose surroundings are not timed.
type timed struct {
	before, run, after func() error
	isLong             bool // it may take seconds, beside which warming up is nothing
}

// commandRow is a command beside what it cannot do without.
type commandRow struct {
	name string
	timed
	floor     float64
	floorName string
}

func (b *bench) commands(ctx context.Context) (table, error) {
	measured := table{
		title: "Every command beside its floor",
		note: "Each is a whole process, on the herd of 200 sheep; a Go game has been built before. The floors have none of framestep's " +
			"code in them. A tick that is read costs its own time, a round trip and the state as text. Bold is over twice the floor.",
		columns: []string{"command", "ms", "floor", "which is"},
	}
	for _, group := range []string{"plain", "engine", "web"} {
		if !b.wants("commands", group) {
			continue
		}
		rows, err := b.commandRows(ctx, group)
		if err != nil {
			return table{}, fmt.Errorf("commands, %s: %w", group, err)
		}
		for _, row := range rows {
			ms, err := b.median(row.timed)
			if err != nil {
				return table{}, fmt.Errorf("commands, %s: %w", row.name, err)
			}
			measured.add(row.name, boldOver(ms, 2*row.floor), milliseconds(row.floor), row.floorName)
		}
	}
	return measured, nil
}

// median gives the median ms of work, after one go to warm up.
func (b *bench) median(work timed) (float64, error) {
	perform := func(do func() error) error {
		if do == nil {
			return nil
		}
		return do()
	}
	var times []int
	for began := time.Now(); len(times) <= b.rounds || time.Since(began) < 2*b.span(); {
		unready := perform(work.before)
		start := time.Now()
		failed := work.run()
		times = append(times, int(time.Since(start).Microseconds()))
		if err := cmp.Or(unready, failed, perform(work.after)); err != nil {
			return 0, err
		}
		if last := times[len(times)-1]; work.isLong && last > 2e6 {
			return float64(last) / 1000, nil
		}
	}
	return float64(middle(times[1:])) / 1000, nil
}

// framestep gives a function that runs the command.
func (b *bench) framestep(ctx context.Context, args ...string) func() error {
	return func() error {
		_, err := output(command(ctx, b.binary, args...))
		if exit, hasEnded := errors.AsType[*exec.ExitError](err); hasEnded && exit.ExitCode() == 1 && args[0] == "check" {
			return nil // a busy machine has late frames
		}
		return err
	}
}

func (b *bench) commandRows(ctx context.Context, group string) ([]commandRow, error) {
	const emptyName, startName = "an empty Go program", "the game, started and ended"
	file := filepath.Join(b.Scratch, "one.play.js")
	empty, err := b.median(timed{run: b.startEmpty(ctx)})
	err = cmp.Or(err, os.WriteFile(file, fmt.Appendf(nil, "import %q;", filepath.Join(b.drivers, "one-test.js")), 0o644))
	if group == "plain" {
		out := "--out=" + filepath.Join(b.Scratch, "one-out")
		browser, unstarted := b.median(timed{run: func() error { return b.visit(ctx, herd{host: "web"}) }})
		return []commandRow{
			{"`--version`", timed{run: b.framestep(ctx, "--version")}, empty, emptyName},
			{"`help`", timed{run: b.framestep(ctx, "help")}, empty, emptyName},
			{"`types`", timed{run: b.framestep(ctx, "types")}, empty, emptyName},
			{"`report` of one test", timed{
				before: b.framestep(ctx, "test", file, "--game", b.target(herd{host: "engine"}), out), run: b.framestep(ctx, "report", out),
			}, empty, emptyName},
			{"`doctor`", timed{run: b.framestep(ctx, "doctor")}, empty + browser, "a browser, started and ended"},
		}, cmp.Or(err, unstarted)
	}

	h, start := herd{group, herdSizes[0]}, empty
	flags, unwritten := b.flags(h)
	p, unpriced := b.prices(ctx, h, image.NewNRGBA(image.Rect(0, 0, b.Width, b.Height)))
	if err = cmp.Or(err, unwritten, unpriced); group == "web" && err == nil {
		start, err = b.median(timed{run: func() error { return b.visit(ctx, h) }})
	}
	start += empty
	with := func(args ...string) func() error { return b.framestep(ctx, append(args, flags...)...) }
	session, on, ticks := fmt.Sprint("--session=bench-commands-", os.Getpid()), " on "+group, fuzzedTicks/b.divisor
	open, down := with("do", session, "--game", b.target(h), "game.state.frame"), b.framestep(context.WithoutCancel(ctx), "down", session)
	return []commandRow{
		{"`test` of one test" + on, timed{run: with("test", file, "--game", b.target(h))}, start, startName},
		{"the first `do`" + on, timed{run: open, after: down}, start, startName},
		{"`down`" + on, timed{before: open, run: down}, empty, emptyName},
		{"`check`" + on, timed{run: with("check", b.target(h)), isLong: true}, 2 * (start + checkedTicks*p.of(whole)), fmt.Sprint("two games, each with ", checkedTicks, " ticks that are read")},
		{
			fmt.Sprint("`fuzz` of ", ticks, " ticks", on), timed{run: with("fuzz", b.target(h), "--jobs=1", fmt.Sprint("--ticks=", ticks))},
			start + float64(ticks)*p.of(whole), "the game, and as many ticks that are read",
		},
	}, err
}

// visit starts a browser, opens the page of h without an agent, and ends the browser.
func (b *bench) visit(ctx context.Context, h herd) error {
	browser, err := chromium.Launch(ctx, chromium.Settings{DPR: 1})
	if err != nil {
		return err
	}
	return cmp.Or(errorOf(b.openBare(ctx, browser, h)), browser.Close())
}
