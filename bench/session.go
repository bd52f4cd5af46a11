package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

const stepAndRead = "game.step(); game.state.player.x"

func (b *bench) mcpDriver(name, server string) driver {
	return driver{name, func(ctx context.Context, t task) (got result, err error) {
		text, err := output(command(ctx, "node", filepath.Join(b.drivers, "mcp.mjs"), b.plan(t), server))
		if err != nil {
			return got, err
		}
		err = json.Unmarshal(text, &got)
		return got, err
	}}
}

func (b *bench) mcp(ctx context.Context) (table, error) {
	measured := table{
		title: "Through MCP",
		note: "The time of one piece of work, as the official TypeScript client sees it. Playwright's server waits 500 ms after an action " +
			"for the page to settle; tuned, it has that wait, its snapshots and its code generation turned off. Either way the page keeps " +
			"its real setTimeout, without which that server hangs on a paused clock. The target is 10×.",
		columns: []string{"work", "framestep", "Playwright MCP", "ratio", "tuned", "ratio"},
	}
	for _, row := range []struct {
		work, label string
		count       int // for the servers that do not wait
	}{{"read", "step and read", 200}, {"key", "hold a key for 60 ticks, and read", 5}, {"picture", "step and get a picture", 30}} {
		if !b.wants("mcp", shooter.name, row.work) {
			continue
		}
		brisk, slow := b.task(shooter, row.work, row.count), b.task(shooter, row.work, 5)
		times, err := b.medians(ctx, brisk, b.mcpDriver("framestep", b.binary), b.mcpDriver("Playwright MCP, tuned", "tuned"))
		if err != nil {
			return table{}, err
		}
		asShipped, err := b.medians(ctx, slow, b.mcpDriver("Playwright MCP", "playwright"))
		if err != nil {
			return table{}, err
		}
		own := times[0] / float64(brisk.Count)
		measured.add(row.label, perTick(times[0], brisk), perTick(asShipped[0], slow), against(asShipped[0]/float64(slow.Count)/own, 10),
			perTick(times[1], brisk), factor(times[1]/times[0]))
	}
	return measured, nil
}

func (b *bench) session(ctx context.Context) (table, error) {
	measured := table{title: "An open game", note: "Times are medians.", columns: []string{"what", "measured", "target"}}
	for _, row := range []struct {
		name    string
		measure func(context.Context, *table) error
	}{{"do", b.timeDo}, {"memory", b.sessionMemory}, {"watch", b.timeWatch}} {
		if b.wants("session", row.name) {
			if err := row.measure(ctx, &measured); err != nil {
				return table{}, err
			}
		}
	}
	return measured, nil
}

// inSession gives the arguments of a command on the benchmark's own session.
func (b *bench) inSession(name string, args ...string) []string {
	return append([]string{name, "--session", b.Scratch, "--offline", "--out", filepath.Join(b.Scratch, "out")}, args...)
}

func (b *bench) openCode(g game) string {
	return fmt.Sprintf("open(%q, { width: %d, height: %d, state: () => window.state })", filepath.Join(b.Games, g.page), b.Width, b.Height)
}

func medianMS(times []time.Duration) string {
	slices.Sort(times)
	return perTick(float64(times[len(times)/2].Microseconds())/1000, task{})
}

func (b *bench) timeDo(ctx context.Context, measured *table) (err error) {
	for _, g := range []game{shooter, largeShooter} {
		var times []time.Duration
		_, err = output(command(ctx, b.binary, b.inSession("do", b.openCode(g))...))
		for i := 0; i <= 200/b.divisor && err == nil; i++ {
			began := time.Now()
			_, err = output(command(ctx, b.binary, b.inSession("do", stepAndRead)...))
			times = append(times, time.Since(began))
		}
		_, unclosed := output(command(context.WithoutCancel(ctx), b.binary, "down", "--session", b.Scratch))
		if err = errors.Join(err, unclosed); err != nil {
			return err
		}
		measured.add("`do` that steps and reads, as a whole process: "+g.name, medianMS(times), "under 20 ms")
	}
	return nil
}

func (b *bench) sessionMemory(ctx context.Context, measured *table) error {
	console := command(ctx, b.binary, b.inSession("console")...)
	input, unwritable := console.StdinPipe()
	printed, unreadable := console.StdoutPipe()
	if err := errors.Join(unwritable, unreadable, console.Start()); err != nil {
		return err
	}
	fmt.Fprintln(input, "void", b.openCode(shooter))
	var sizes []string
	calls, answers := 10_000/b.divisor, bufio.NewScanner(printed)
	for call := 1; call <= calls; call++ {
		fmt.Fprintf(input, "const seen = [%d].map((n) => n + game.tick); game.tap(\"ArrowRight\"); %s\n", call, stepAndRead)
		if !answers.Scan() {
			return errors.Join(errors.New("the console has ended early"), console.Wait())
		}
		if call%(calls/5) == 0 {
			children, _ := (&process.Process{Pid: int32(console.Process.Pid)}).Children() // the server is its one child
			for _, server := range children {
				sizes = append(sizes, megabytes(resident(server)))
			}
		}
	}
	measured.add("the server's memory after each "+strconv.Itoa(calls/5)+" calls", strings.Join(sizes, ", "), "flat")
	return errors.Join(input.Close(), console.Wait())
}

func (b *bench) timeWatch(ctx context.Context, measured *table) error {
	dir := filepath.Join(b.Scratch, "bricks")
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("examples", "bricks"))); err != nil {
		return err
	}
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	watch := command(ctx, b.binary, "test", "--watch", "--offline", "1-input.play.ts")
	watch.Dir = dir
	printed, err := watch.StdoutPipe()
	if err = errors.Join(err, watch.Start()); err != nil {
		return err
	}
	defer watch.Wait() //nolint:errcheck // it is interrupted
	defer stop()
	lines := bufio.NewScanner(printed)
	await := func(text string) {
		for lines.Scan() && !strings.Contains(lines.Text(), text) {
			continue
		}
	}
	await(" passed in ")
	for _, name := range []string{"1-input.play.ts", "bricks.js"} {
		var first, all []time.Duration
		for round := range 7 {
			time.Sleep(time.Second / 2) // a person does not save the moment that a run ends
			text, err := os.ReadFile(filepath.Join(dir, name))
			began := time.Now()
			if err = errors.Join(err, os.WriteFile(filepath.Join(dir, name), fmt.Appendf(text, "// %d\n", round), 0o644)); err != nil {
				return err
			}
			await("PASS")
			first = append(first, time.Since(began))
			await(" passed in ")
			all = append(all, time.Since(began))
		}
		if lines.Text() == "" {
			return errors.New("test --watch has ended early")
		}
		measured.add("`--watch`, from saving bricks' "+name+" to the first verdict; to all 6", medianMS(first)+"; "+medianMS(all), "under 300 ms")
	}
	return nil
}
