package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"example.com/framestep"
)

const (
	frameMS      = 1000.0 / 60
	villageBox   = "mailbox:examples/village/.mailbox"
	liveCommands = 1000
)

// liveBench is a running games/Live.cs.
type liveBench struct {
	*bench
	ctx  context.Context
	dir  string
	game *framestep.Game
}

// live measures the mailbox and the .NET agent, on Mono.
func (b *bench) live(ctx context.Context) (t table, err error) {
	t = table{
		title: "A live game", columns: []string{"work", "takes", "target"},
		note: "The game runs at 60 frames a second on Mono. Times are medians.",
	}
	l := &liveBench{bench: b, ctx: ctx, dir: filepath.Join(b.Scratch, "mailbox")}
	defer func() { err = errors.Join(err, l.quit()) }()
	for _, row := range []struct {
		work, target string
		measure      func() (string, error)
	}{
		{"a frame with no test attached", "20 µs, 0 bytes", l.idle},
		{"a verb", "2 frames", l.repeated(0, 60, func() error { return errOf(l.game.Debug("frame")) })},
		{"1,000 commands from a shell", "1 frame", l.batch},
		{"the state, 100 units", "", l.repeated(100, 30, func() error { return errOf(l.game.State()) })},
		{"the state, 30,000 units", "", l.repeated(30_000, 5, func() error { return errOf(l.game.State()) })},
		{"sample(60) of one of 30,000 units", "", l.repeated(30_000, 2, l.sample)},
		{"a picture of 1920 × 1080", "", l.repeated(0, 9, func() error { return errOf(l.game.Image()) })},
		{"framestep test --tag critical_smoke", "2 s", l.smoke},
	} {
		if !b.only.MatchString("live/mono/" + row.work) {
			continue
		}
		figure, err := row.measure()
		if err != nil {
			return t, fmt.Errorf("%s: %w", row.work, err)
		}
		t.add(row.work, figure, row.target)
	}
	return t, nil
}

func errOf[T any](_ T, err error) error { return err }

// attach opens the game afresh, after a pause in which no test has it.
func (l *liveBench) attach(pause time.Duration) (err error) {
	if l.game != nil {
		err = l.game.Close()
		time.Sleep(pause)
	}
	program := filepath.Join(l.Scratch, "Live.exe")
	launch := []string{"sh", "-c", `mcs -optimize -out:"$0" bench/games/Live.cs agents/dotnet/Framestep/*.cs && exec mono "$0" "$1"`, program, l.dir}
	if err == nil {
		l.game, err = framestep.Open(l.ctx, "mailbox:"+l.dir, framestep.Options{Launch: launch})
	}
	return err
}

func (l *liveBench) quit() error {
	if l.game == nil {
		return nil
	}
	return errors.Join(l.game.Close(), errOf(framestep.QuitLaunched(context.WithoutCancel(l.ctx), l.dir)))
}

func (l *liveBench) idle() (string, error) {
	if err := cmp.Or(l.attach(0), l.attach(3*time.Second)); err != nil {
		return "", err
	}
	cost, err := l.game.Debug("idle")
	frames := cost.Get("frames").Float()
	return fmt.Sprintf("%.1f µs, %.0f bytes", cost.Get("seconds").Float()*1e6/frames, cost.Get("bytes").Float()/frames), err
}

func timeMedian(count int, work func() error) (float64, error) {
	times := make([]float64, count)
	for i := range times {
		began := time.Now()
		if err := work(); err != nil {
			return 0, err
		}
		times[i] = time.Since(began).Seconds() * 1000
	}
	slices.Sort(times)
	return times[count/2], nil
}

func (l *liveBench) repeated(units, count int, work func() error) func() (string, error) {
	return func() (string, error) {
		if err := l.attach(0); err != nil {
			return "", err
		}
		if _, err := l.game.Debug("populate", units); err != nil {
			return "", err
		}
		ms, err := timeMedian(count, work)
		return fmt.Sprintf("%.1f ms, %.1f frames", ms, ms/frameMS), err
	}
}

func (l *liveBench) sample() error {
	return errOf(l.game.Sample(60, func(state framestep.Value) (any, error) { return state.Get("units", "777", "x").Float(), nil }))
}

// batch counts the frames in which the commands ran, by the answers that differ.
func (l *liveBench) batch() (string, error) {
	if err := l.attach(0); err != nil {
		return "", err
	}
	results := filepath.Join(l.dir, "results.jsonl")
	line := []byte(`{"ops":[{"op":"call","name":"frame"}]}` + "\n")
	if err := cmp.Or(l.game.Close(), os.Remove(results), os.WriteFile(filepath.Join(l.dir, "commands.jsonl"), bytes.Repeat(line, liveCommands), 0o600)); err != nil {
		return "", err
	}
	began := time.Now()
	var answers []byte
	for bytes.Count(answers, []byte("\n")) < liveCommands && l.ctx.Err() == nil {
		time.Sleep(time.Millisecond)
		answers, _ = os.ReadFile(results) // it is not there at first
	}
	frames := slices.CompactFunc(slices.Collect(bytes.Lines(answers)), bytes.Equal)
	return fmt.Sprintf("%d ms, in %d frame", time.Since(began).Milliseconds(), len(frames)), l.ctx.Err()
}

func (l *liveBench) smoke() (figure string, err error) {
	defer func() {
		err = errors.Join(err, errOf(framestep.QuitLaunched(context.WithoutCancel(l.ctx), villageBox)))
	}()
	run := func() error {
		return errOf(output(command(l.ctx, l.binary, "test", "examples/village", "--tag=critical_smoke", "--out", filepath.Join(l.Scratch, "out"))))
	}
	cold, err := timeMedian(1, run)
	if err != nil {
		return "", err
	}
	ms, err := timeMedian(5, run)
	return fmt.Sprintf("%.2f s; %.1f s with the launch", ms/1000, cold/1000), err
}
