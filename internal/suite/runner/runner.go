// Package runner runs play files as a list of jobs.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"
	"path/filepath"
	"sync"
	"sync/atomic"

	"example.com/framestep"
	"example.com/framestep/internal/script"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/verdict"
)

// Config is what `framestep test` was asked to do. Its paths are relative to the working directory.
type Config struct {
	Paths  []string // play files and folders
	Games  []string // the suite runs on each
	Builds string   // a folder, each of whose folders is one more game
	// Reference is a known good game, which runs first. With Update, it alone writes pictures.
	Reference string
	Shard     results.Shard
	Resume    bool                 // keep the verdicts of the last run of this shard in Out
	Warn      func(message string) // is needed only with Resume
	Setup     string
	Tags      []string
	Grep      string
	Seed      *int64 // of the first repeat, with the others following; nil gives 1 to all
	Repeat    int
	Jobs      int // how many run at once
	Out       string
	Offline   bool
	Headed    bool
	Update    bool // write the reference pictures that are missing or differ
	Limits    script.Limits
	Series    *Series // that this run is one of, or nil
}

// Observer follows a run. Its methods are called one at a time.
type Observer interface {
	// Planned comes first, with the number of jobs.
	Planned(jobs int)
	// Started and Ended come as they happen. Jobs start in their order.
	Started(order int, name string)
	Ended(result results.Result)
}

// runner is one run.
type runner struct {
	config Config
	shared script.Config // what is the same for every job
	folder *results.Run
	grep   func(name string) bool
	games  []string // "" alone if none is given

	repeats repeats
	company sync.RWMutex // each attempt at a test holds it; one that must run alone, for writing
}

// Run runs the tests, and gives the folder that holds their results, or "" if none were started. If
// ctx ends, each job that is left is inconclusive. A verdict is not an error.
func Run(ctx context.Context, config Config, observer Observer) (dir string, err error) {
	go script.Prepare()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	r := &runner{config: config, grep: grep(config.Grep)}
	r.shared = script.Config{Watchdog: script.NewWatchdog(ctx, config.Limits)}
	if config.Series != nil {
		r.shared.Pool = config.Series.pool
		r.shared.Pool.Refresh()
	} else {
		r.shared.Pool = framestep.NewPool()
		defer func() { err = errors.Join(err, r.shared.Pool.Close()) }()
	}

	files, err := r.prepare(ctx)
	if err != nil {
		return "", verdict.Mark(verdict.ErrUsage, err)
	}
	r.folder, err = results.StartTests(config.Out, results.Plan{Shard: config.Shard, Resumed: r.toResume(), Reference: config.Reference})
	if err != nil {
		return "", err
	}
	all, err := r.plan(ctx, files)
	if err != nil {
		return "", errors.Join(verdict.Mark(verdict.ErrUsage, err), r.folder.Discard())
	}
	jobs, split := share(all, config.Shard)
	if err := r.folder.List(r.fingerprint(all), split, resultsOf(jobs)); err != nil {
		return "", errors.Join(err, r.folder.Discard())
	}
	defer func() { err = errors.Join(err, r.folder.Close()) }()
	kept, err := r.carryOver(jobs)
	if err != nil {
		return r.folder.Dir, err
	}
	r.folder.Prune()
	return r.folder.Dir, r.runAll(ctx, jobs, kept, observer)
}

func resultsOf(jobs []job) iter.Seq[results.Result] {
	return func(yield func(results.Result) bool) {
		for _, j := range jobs {
			if !yield(j.result()) {
				return
			}
		}
	}
}

// prepare checks the command line, and finds the play files.
func (r *runner) prepare(ctx context.Context) ([]string, error) {
	config := r.config
	if config.Repeat < 1 || config.Jobs < 1 {
		return nil, errors.New("--repeat and --jobs take a whole number from 1 up")
	}
	if config.Repeat > mostJobs || config.Jobs > mostAtOnce {
		return nil, fmt.Errorf("--repeat takes at most %d, and --jobs %d", mostJobs, mostAtOnce)
	}
	if err := r.findGames(); err != nil {
		return nil, err
	}
	out, err := filepath.Abs(config.Out)
	if err != nil {
		return nil, err
	}
	r.shared.Options = framestep.Options{Hide: []string{out}, Offline: config.Offline, Headed: config.Headed, Seed: new(r.seed(1))}
	if _, err := r.shared.LoadSetup(ctx, config.Setup); err != nil {
		return nil, err
	}
	skip := map[string]bool{out: true}
	if config.Builds != "" { // a build's own tests are no part of the suite that grades it
		builds, _ := filepath.Abs(config.Builds) // it worked for out
		skip[builds] = true
	}
	if config.Series != nil {
		return config.Series.narrow(func() ([]string, error) { return findFiles(config.Paths, skip) })
	}
	return findFiles(config.Paths, skip)
}

// findGames lists the games, the reference first.
func (r *runner) findGames() error {
	config := r.config
	if config.Reference != "" {
		if _, err := framestep.ResolveTarget(config.Reference, ""); err != nil {
			return fmt.Errorf("--reference: %w", err)
		}
		r.games = []string{config.Reference}
	}
	for _, game := range config.Games {
		if _, err := framestep.ResolveTarget(game, ""); err != nil {
			return fmt.Errorf("--game: %w", err)
		}
	}
	r.games = append(r.games, config.Games...)
	if config.Builds != "" {
		builds, err := buildsIn(config.Builds)
		if err != nil {
			return fmt.Errorf("--builds: %w", err)
		}
		r.games = append(r.games, builds...)
	}
	if r.games = unique(r.games); len(r.games) == 0 {
		r.games = []string{""}
	}
	return nil
}

// seed gives the seed of a repeat, which counts from 1.
func (r *runner) seed(repeat int) int64 {
	if r.config.Seed == nil {
		return 1
	}
	return *r.config.Seed + int64(repeat-1)
}

// runAll stops early if a result cannot be stored. It gives that error, or the first wrong usage that a test met.
func (r *runner) runAll(ctx context.Context, jobs []job, kept map[string]results.Result, observer Observer) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var mutex sync.Mutex
	var unwritten, misuse error
	next, ahead := 0, r.lookAhead(jobs, kept)
	runNext := func(int) {
		mutex.Lock()
		j := jobs[next]
		next++
		ahead.reach(j.game)
		observer.Started(j.order, j.test.Name)
		mutex.Unlock()

		var failure, unstored error
		result, isKept := kept[j.id()]
		if !isKept {
			result, failure = r.execute(ctx, j)
			unstored = r.folder.Append(result)
		}

		mutex.Lock()
		defer mutex.Unlock()
		if unwritten = cmp.Or(unwritten, unstored); unwritten != nil {
			stop()
		}
		if misuse == nil && errors.Is(failure, verdict.ErrUsage) {
			misuse = failure
		}
		observer.Ended(result)
	}
	observer.Planned(len(jobs))
	if r.config.Update && r.config.Reference != "" { // the others are compared with what it writes
		inParallel(countByGame(jobs)[r.config.Reference], r.config.Jobs, runNext)
	}
	inParallel(len(jobs)-next, r.config.Jobs, runNext)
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
