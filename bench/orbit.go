package main

import (
	"cmp"
	"context"
	"fmt"
	"os/exec"
	"path/filepath"
	"time"

	"example.com/framestep/engine"
	"example.com/framestep/examples/orbit/flight"
	orbit "example.com/framestep/examples/orbit/game"
	"github.com/shirou/gopsutil/v4/process"
)

// burnTicks is how many the test "thrust" of drivers/orbit.play.js steps.
const burnTicks = 500_000

func (b *bench) orbit(ctx context.Context) (table, error) {
	measured := table{
		title:   "Orbit",
		note:    "Times are from a play file, at 960 × 540. The bare loop is Engine.Advance in the bench's own process.",
		columns: []string{"work", "measured", "target"},
	}
	for _, row := range []struct {
		work   string
		mostMS int
	}{
		{"year round Earth", 1}, {"year among the planets", 1}, {"findWorlds", 2000},
		{"picture of orbit", 0}, {"picture of approach", 0}, {"picture of surface", 0},
	} {
		if !b.wants("orbit", "Go", row.work) {
			continue
		}
		work := task{Page: "orbit", Work: row.work}
		times, err := b.medians(ctx, work, driver{"play file", b.timeOrbit})
		if err != nil {
			return table{}, err
		}
		if row.mostMS == 0 {
			measured.add(row.work, perTick(times[0], work), "")
		} else {
			measured.add(row.work, perTick(times[0], work)+shortfall(float64(row.mostMS)/times[0], 1), fmt.Sprintf("under %d ms", row.mostMS))
		}
	}
	if b.wants("orbit", "Go", "thrust") {
		times, err := b.medians(ctx, task{Page: "orbit", Work: "thrust"}, driver{"bare loop", burnBare}, driver{"play file", b.timeOrbit})
		if err != nil {
			return table{}, err
		}
		measured.add("under thrust, against real time", against(1000*burnTicks/flight.Hz/times[1], 1000), "1000×")
		measured.add("under thrust, time against a bare loop", fmt.Sprintf("%.2f×%s", times[1]/times[0], shortfall(1.2*times[0]/times[1], 1)), "at most 1.2×")
	}
	if b.wants("orbit", "Go", "memory") {
		peak, err := peakOfGame(b.onOrbit(ctx, "findWorlds"))
		if err != nil {
			return table{}, err
		}
		measured.add("findWorlds, the game's peak memory", megabytes(peak)+shortfall(100<<20/float64(peak), 1), "under 100 MB")
	}
	return measured, nil
}

func (b *bench) onOrbit(ctx context.Context, work string) *exec.Cmd {
	return command(ctx, b.binary, "test", filepath.Join(b.drivers, "orbit.play.js"), "--grep", work, "--reporter", "json", "--out", filepath.Join(b.Scratch, "out"))
}

func (b *bench) timeOrbit(ctx context.Context, t task) (got result, err error) {
	err = readLog(b.onOrbit(ctx, t.Work), &got.MS)
	return got, err
}

func burnBare(context.Context, task) (result, error) {
	options := orbit.Options
	options.Clock, _ = engine.RateClock(flight.Hz)
	e, err := engine.New(orbit.New(), options)
	if err != nil {
		return result{}, err
	}
	light := func(w flight.World) (flight.World, error) {
		w.Steer(flight.Controls{Throttle: 1})
		return w, nil
	}
	started := e.Initialize()
	_, lit := e.Apply(light)
	if err := cmp.Or(started, lit, e.Advance(1)); err != nil {
		return result{}, err
	}
	began := time.Now()
	err = e.Advance(burnTicks)
	return result{MS: time.Since(began).Seconds() * 1000}, err
}

// peakOfGame runs a test, and gives the most resident bytes that were seen in the game that it starts.
func peakOfGame(test *exec.Cmd) (peak uint64, err error) {
	if err := test.Start(); err != nil {
		return 0, err
	}
	ended := make(chan error)
	go func() { ended <- test.Wait() }()
	for {
		select {
		case err := <-ended:
			return peak, err
		case <-time.After(20 * time.Millisecond):
			children, _ := (&process.Process{Pid: int32(test.Process.Pid)}).Children()
			for _, child := range children {
				if name, _ := child.Name(); name != "go" {
					peak = max(peak, resident(child))
				}
			}
		}
	}
}
