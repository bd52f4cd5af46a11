package runner

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync/atomic"

	"example.com/framestep/internal/script"
	"example.com/framestep/internal/suggest"
	"example.com/framestep/internal/suite/playfile"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/verdict"
)

// playSource is a play file, compiled.
type playSource struct {
	path    string // as displayed
	module  *script.Module
	problem error             // why there is no module
	source  string            // stands for its code and that of the set-up
	reads   func(path string) // notes what its games are made from; nil outside a series

	usesGame atomic.Bool // it opens the game of --game as it lists its tests
}

// suite is a play file as it evaluates with one seed, and with one game if its tests depend on that.
type suite struct {
	*playSource
	seed int64

	tests     []script.Test
	namesakes []int // for each test, how many before it have its name
	loading   script.Outcome
}

// job is one test, once, on one game. A file that fails to load is a job too, whose outcome is known.
type job struct {
	*suite
	test   *script.Test
	game   string
	repeat int // from 1
	order  int // its place in the run, in all the shards
}

// id is the same in every run, on any machine, that has this job and is started in the same folder.
func (j job) id() string {
	namesakes := 0
	if j.test.Index < len(j.namesakes) {
		namesakes = j.namesakes[j.test.Index]
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %d %q %d %d", j.path, j.test.Name, namesakes, j.game, j.seed, j.repeat))
	return fmt.Sprintf("%x", sum[:8])
}

func (j job) marks() results.Marks {
	return results.Marks{Weight: j.test.Weight, Cap: j.test.Cap, Domains: j.test.Domains}
}

// result gives all that is known of the job before it runs.
func (j job) result() results.Result {
	return results.Result{
		ID: j.id(), Order: j.order, File: j.path, Name: j.test.Name, Tags: j.test.Tags, Game: j.game, Seed: j.seed, Repeat: j.repeat,
		Marks: j.marks(), Source: j.source, NotLoaded: j.loading.Failure != nil,
	}
}

// The limits of a run.
const mostJobs, mostAtOnce = 1_000_000, 1024

// plan lists the jobs of all the shards by game, file, test and repeat.
func (r *runner) plan(ctx context.Context, files []string) ([]job, error) {
	sources := make([]*playSource, len(files))
	inParallel(len(files), runtime.NumCPU(), func(i int) { sources[i] = r.compile(files[i]) })
	r.hideSuite(sources)

	// A file that lists its tests without opening the game has the same ones for every game.
	groups := make([][]job, len(r.games)*len(files))
	inParallel(len(files), r.config.Jobs, func(i int) { groups[i] = r.jobsOf(ctx, sources[i], r.games[0]) })
	if count := len(slices.Concat(groups...)) * len(r.games); count > mostJobs {
		return nil, verdict.Usagef("tests × games × --repeat come to over %d, the most in one run. Run fewer files, games or repeats at a time", mostJobs)
	}
	inParallel(len(groups)-len(files), r.config.Jobs, func(i int) {
		first, game := groups[i%len(files)], r.games[1+i/len(files)]
		if sources[i%len(files)].usesGame.Load() {
			groups[len(files)+i] = r.jobsOf(ctx, sources[i%len(files)], game)
			return
		}
		for _, j := range first {
			j.game = game
			groups[len(files)+i] = append(groups[len(files)+i], j)
		}
	})

	all := slices.Concat(groups...)
	isLeftOut := func(j job) bool { return j.loading.Failure == nil && !r.selects(*j.test) }
	if !slices.ContainsFunc(all, func(j job) bool { return !isLeftOut(j) }) {
		return nil, r.explainNoTests(all)
	}
	all = slices.DeleteFunc(all, isLeftOut)
	for i := range all {
		all[i].order = i
	}
	return all, nil
}

func (r *runner) compile(file string) *playSource {
	module, problem := script.Bundle(file)
	source := &playSource{path: results.Display(file), module: module, problem: problem, source: module.Digest() + r.shared.Setup.Digest()}
	if r.config.Series != nil {
		source.reads = r.config.Series.follow(file, module, r.shared.Setup, problem)
	}
	return source
}

func (s *playSource) shotDir() string {
	dir, _ := filepath.Abs(playfile.ShotFolder(s.path)) // the file was found by way of it
	return dir
}

// hideSuite keeps from a page what it could learn the answers from, beside the play files themselves.
func (r *runner) hideSuite(sources []*playSource) {
	hide := r.shared.Options.Hide
	if r.shared.Setup != nil {
		hide = append(append(hide, r.shared.Setup.Path), r.shared.Setup.TestFiles()...)
	}
	for _, source := range sources {
		hide = append(hide, slices.DeleteFunc(source.module.TestFiles(), playfile.Is)...)
		if _, err := os.Stat(source.shotDir()); err == nil || r.config.Update {
			hide = append(hide, source.shotDir())
		}
	}
	if series := r.config.Series; series != nil { // a run may have only some of the files
		hide = unique(append(hide, series.hidden...))
		series.hidden = hide
	}
	r.shared.Options.Hide = unique(hide)
}

func (r *runner) jobsOf(ctx context.Context, source *playSource, game string) (jobs []job) {
	var current *suite
	for repeat := 1; repeat <= r.config.Repeat && len(jobs) <= mostJobs; repeat++ {
		if seed := r.seed(repeat); current == nil || current.seed != seed {
			current = r.collect(ctx, &suite{playSource: source, seed: seed}, game)
		}
		if current.loading.Failure != nil {
			jobs = append(jobs, job{suite: current, test: &script.Test{Name: "(the file itself)"}, game: game, repeat: repeat})
			break
		}
		for i := range current.tests {
			jobs = append(jobs, job{suite: current, test: &current.tests[i], game: game, repeat: repeat})
		}
	}
	slices.SortStableFunc(jobs, func(a, b job) int { return cmp.Compare(a.test.Index, b.test.Index) })
	return jobs
}

func (r *runner) collect(ctx context.Context, s *suite, game string) *suite {
	if s.problem != nil {
		s.loading.Failure = script.AsFailure(s.problem)
		return s
	}
	config := r.configFor(job{suite: s, test: &script.Test{Name: "loading"}, game: game})
	s.loading = r.retrying(func() (outcome script.Outcome) {
		s.tests, outcome = script.Collect(ctx, config, s.module)
		return outcome
	})
	if s.loading.UsedGame {
		s.usesGame.Store(true)
	}
	seen := map[string]int{}
	for _, test := range s.tests {
		s.namesakes = append(s.namesakes, seen[test.Name])
		seen[test.Name]++
	}
	return s
}

// configFor gives a job its game, its seed and a media folder of its own.
func (r *runner) configFor(j job) script.Config {
	config := r.shared
	config.Game, config.Options.Seed, config.Options.ShotDir = j.game, &j.seed, j.shotDir()
	config.Options.Reads = j.reads
	config.Options.Update = r.config.Update && (r.config.Reference == "" || j.game == r.config.Reference)
	config.Options.MediaDir = filepath.Join(r.folder.Dir, playfile.Slug(playfile.Stem(filepath.Base(j.path))), playfile.Slug(j.test.Name)+"-"+j.id()[:8])
	return config
}

func (r *runner) explainNoTests(declared []job) error {
	if len(declared) == 0 {
		return errors.New(`no tests found: the play files declare none. "framestep help" shows how to write one`)
	}
	var tags, names []string
	for _, j := range declared {
		tags, names = append(tags, j.test.Tags...), append(names, fmt.Sprintf("%q", j.test.Name))
	}
	for _, tag := range r.config.Tags {
		if !slices.Contains(tags, tag) && !excludes(tag) {
			return fmt.Errorf("no tests found: none has the tag %q. %s", tag, suggest.Hint(tag, unique(tags)))
		}
	}
	return fmt.Errorf("no tests found: none passes --grep and --tag. There are: %s", suggest.List(unique(names)))
}

// unique drops the repeats from a list, and keeps its order.
func unique(list []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(slices.Clone(list), func(item string) bool {
		defer func() { seen[item] = true }()
		return seen[item]
	})
}
