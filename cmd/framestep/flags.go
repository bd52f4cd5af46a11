package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"

	"example.com/framestep"
	"example.com/framestep/internal/script"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/suite/runner"
	"example.com/framestep/internal/verdict"
)

// gameFlags are those of every command that opens a game.
type gameFlags struct {
	Seed    *int64 `placeholder:"N" help:"The seed of the games, and of Math.random in your code (default: 1)."`
	Setup   string `placeholder:"FILE" help:"A module that may export options for open, and a default function that is given each game at tick 0."`
	Out     string `placeholder:"DIR" default:"${out}" help:"The folder for results and media (default: ${out})."`
	Offline bool   `help:"Let no request leave this machine."`
	Headed  bool   `help:"Show the games' windows."`
}

// opener opens one target as the flags say, any number of times.
type opener struct {
	Target string
	// Options is what the flags and the set-up come to. Its MediaDir is a new folder in --out.
	Options framestep.Options
	Config  script.Config

	run *results.Run
}

// opener checks the flags and the target. It starts no game yet.
func (f gameFlags) opener(ctx context.Context, target string) (*opener, error) {
	if _, err := framestep.ResolveTarget(target, ""); err != nil {
		return nil, verdict.Mark(verdict.ErrUsage, err)
	}
	out, err := filepath.Abs(f.Out)
	if err != nil {
		return nil, fmt.Errorf("--out: %w", err)
	}
	o := &opener{Target: target, Config: script.Config{
		Watchdog: script.NewWatchdog(ctx, script.DefaultLimits),
		Options:  framestep.Options{Seed: new(int64(1)), Hide: []string{out}, Offline: f.Offline, Headed: f.Headed},
	}}
	if f.Seed != nil {
		o.Config.Options.Seed = new(*f.Seed)
	}
	if o.Options, err = o.Config.LoadSetup(ctx, f.Setup); err != nil {
		return nil, err
	}
	if o.run, err = results.Start(f.Out); err != nil {
		return nil, err
	}
	o.Config.Pool, o.Config.Options.MediaDir, o.Options.MediaDir = framestep.NewPool(), o.run.Dir, o.run.Dir
	return o, nil
}

// Open gives a new game, after the function of the set-up has had it. Its journal has what that did.
func (o *opener) Open(ctx context.Context) (*framestep.Game, error) {
	return o.openWith(ctx, o.Target, o.Options)
}

func (o *opener) openWith(ctx context.Context, target string, options framestep.Options) (*framestep.Game, error) {
	game, err := o.Config.Open(ctx, target, options)
	if errors.Is(err, verdict.ErrNoGame) {
		err = verdict.Mark(verdict.ErrUsage, err)
	}
	return game, err
}

// Close ends every game that is still open.
func (o *opener) Close() error { return errors.Join(o.Config.Pool.Close(), o.run.CloseTidily()) }

// tests gives what a run of each test once takes from the flags.
func (f gameFlags) tests() runner.Config {
	return runner.Config{
		Seed: f.Seed, Setup: f.Setup, Out: f.Out, Offline: f.Offline, Headed: f.Headed,
		Repeat: 1, Jobs: runtime.GOMAXPROCS(0), Limits: script.DefaultLimits, Warn: warn,
	}
}
