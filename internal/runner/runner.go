// Package runner runs play files as a list of jobs.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"

	"example.com/framestep"
	"example.com/framestep/internal/results"
	"example.com/framestep/internal/script"
	"example.com/framestep/internal/verdict"
)

// Config is what `framestep test` was asked to do. Its paths are relative to the working directory.
type Config struct {
	Paths   []string // play files and folders
	Games   []string // the suite runs on each
	Setup   string
	Tags    []string
	Grep    string
	Seed    *int64 // of the first repeat, with the others following; nil gives 1 to all
	Repeat  int
	Jobs    int // how many run at once
	Out     string
	Offline bool
	Headed  bool
	Update  bool // write the reference pictures that are missing or differ
	Limits  script.Limits
}

// Observer follows a run. Its methods are called one at a time.
type Observer interface {
	// Planned comes first, with the number of jobs.
	Planned(jobs int)
	// Started and Ended come as they happen.
	Started(order int, name string)
	Ended(result results.Result)
}

// runner is one run.
type runner struct {
	config Config
	shared script.Config // what is the same for every job
	folder *results.Run
	grep   func(name string) bool
}

// Run runs the tests, and gives the folder that holds their results, or "" if none were started. If
// ctx ends, each job that is left is inconclusive. A verdict is not an error.
func Run(ctx context.Context, config Config, observer Observer) (dir string, err error) {
	go script.Prepare()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	r := &runner{config: config, grep: grep(config.Grep)}
	r.shared = script.Config{Pool: framestep.NewPool(), Watchdog: script.NewWatchdog(ctx, config.Limits)}
	defer func() { err = errors.Join(err, r.shared.Pool.Close()) }()

	files, err := r.prepare(ctx)
	if err != nil {
		return "", verdict.Mark(verdict.ErrUsage, err)
	}
	if r.folder, err = results.Start(config.Out); err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, r.folder.Close()) }()
	jobs, err := r.plan(ctx, files)
	if err != nil {
		return "", verdict.Mark(verdict.ErrUsage, err)
	}
	return r.folder.Dir, r.runAll(ctx, jobs, observer)
}

// prepare checks the command line, and finds the play files.
func (r *runner) prepare(ctx context.Context) ([]string, error) {
	config := r.config
	if config.Repeat < 1 || config.Jobs < 1 {
		return nil, errors.New("--repeat and --jobs take a whole number from 1 up")
	}
	for _, game := range config.Games {
		if _, err := framestep.ResolveTarget(game, ""); err != nil {
			return nil, fmt.Errorf("--game: %w", err)
		}
	}
	out, err := filepath.Abs(config.Out)
	if err != nil {
		return nil, err
	}
	r.shared.Options = framestep.Options{Hide: []string{out}, Offline: config.Offline, Headed: config.Headed, Update: config.Update, Seed: new(r.seed(1))}
	if config.Setup != "" {
		if err := r.loadSetup(ctx); err != nil {
			return nil, fmt.Errorf("--setup %s: %w", config.Setup, err)
		}
	}
	return findFiles(config.Paths, out)
}

func (r *runner) loadSetup(ctx context.Context) (err error) {
	if r.shared.Setup, err = script.Bundle(r.config.Setup); err == nil {
		err = script.CheckSetup(ctx, r.shared)
	}
	if failure, ok := errors.AsType[*script.Failure](err); ok && len(failure.Stack) > 0 {
		return fmt.Errorf("%s:%d: %w", display(failure.Stack[0].File), failure.Stack[0].Line, err)
	}
	return err
}

// seed gives the seed of a repeat, which counts from 1.
func (r *runner) seed(repeat int) int64 {
	if r.config.Seed == nil {
		return 1
	}
	return *r.config.Seed + int64(repeat-1)
}

// runAll stops early if a result cannot be stored. It gives that error, or the first wrong usage that a test met.
func (r *runner) runAll(ctx context.Context, jobs []job, observer Observer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var mutex sync.Mutex
	var unwritten, misuse error
	observer.Planned(len(jobs))
	inParallel(len(jobs), r.config.Jobs, func(order int) {
		mutex.Lock()
		observer.Started(order, jobs[order].test.Name)
		mutex.Unlock()
		result, failure := r.execute(ctx, jobs[order])
		result.Order = order

		mutex.Lock()
		defer mutex.Unlock()
		if unwritten = cmp.Or(unwritten, r.folder.Append(result)); unwritten != nil {
			stop()
		}
		if misuse == nil && errors.Is(failure, verdict.ErrUsage) {
			misuse = failure
		}
		observer.Ended(result)
	})
	return cmp.Or(unwritten, misuse)
}

// inParallel calls work for each index below count, starting them in order, on that many goroutines.
func inParallel(count, workers int, work func(index int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for range min(count, workers) {
		group.Go(func() {
			for index := int(next.Add(1) - 1); index < count; index = int(next.Add(1) - 1) {
				work(index)
			}
		})
	}
	group.Wait()
}
