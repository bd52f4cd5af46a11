package runner

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"example.com/framestep/internal/script"
	"example.com/framestep/internal/suggest"
)

// suite is a play file as it evaluates with one game and one seed, on which its tests may depend.
type suite struct {
	path   string // as displayed
	module *script.Module
	game   string
	seed   int64

	tests   []script.Test
	loading script.Outcome
}

// job is one test, once, on one game. A file that fails to load is a job too, whose outcome is known.
type job struct {
	*suite
	test   script.Test
	repeat int // from 1
}

// id is the same in every run, on any machine, that has this job and is started in the same folder.
func (j job) id() string {
	namesakes := 0
	for _, earlier := range j.tests[:j.test.Index] {
		if earlier.Name == j.test.Name {
			namesakes++
		}
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q %d %q %d %d", j.path, j.test.Name, namesakes, j.game, j.seed, j.repeat))
	return fmt.Sprintf("%x", sum[:8])
}

// plan lists the jobs by game, file, test and repeat.
func (r *runner) plan(ctx context.Context, files []string) ([]job, error) {
	modules, problems := make([]*script.Module, len(files)), make([]error, len(files))
	inParallel(len(files), runtime.NumCPU(), func(i int) { modules[i], problems[i] = script.Bundle(files[i]) })

	games := unique(r.config.Games)
	if len(games) == 0 {
		games = []string{""}
	}
	groups := make([][]job, len(games)*len(files))
	inParallel(len(groups), r.config.Jobs, func(i int) {
		file := i % len(files)
		template := suite{path: display(files[file]), module: modules[file], game: games[i/len(files)]}
		if problems[file] != nil {
			template.loading.Failure = script.AsFailure(problems[file])
		}
		groups[i] = r.jobsOf(ctx, template)
	})

	all := slices.Concat(groups...)
	chosen := slices.DeleteFunc(slices.Clone(all), func(j job) bool { return j.loading.Failure == nil && !r.selects(j.test) })
	if len(chosen) == 0 {
		return nil, r.explainNoTests(all)
	}
	return chosen, nil
}

func (r *runner) jobsOf(ctx context.Context, template suite) (jobs []job) {
	var current *suite
	for repeat := 1; repeat <= r.config.Repeat; repeat++ {
		if seed := r.seed(repeat); current == nil || current.seed != seed {
			current = new(template)
			current.seed = seed
			if template.loading.Failure == nil {
				r.collect(ctx, current)
			}
		}
		if current.loading.Failure != nil {
			jobs = append(jobs, job{current, script.Test{Name: "(the file itself)"}, repeat})
			break
		}
		for _, test := range current.tests {
			jobs = append(jobs, job{current, test, repeat})
		}
	}
	slices.SortStableFunc(jobs, func(a, b job) int { return cmp.Compare(a.test.Index, b.test.Index) })
	return jobs
}

func (r *runner) collect(ctx context.Context, s *suite) {
	config := r.configFor(job{s, script.Test{Name: "loading"}, 0})
	s.loading = retrying(func() (outcome script.Outcome) {
		s.tests, outcome = script.Collect(ctx, config, s.module)
		return outcome
	})
}

// configFor gives a job its game, its seed and a media folder of its own.
func (r *runner) configFor(j job) script.Config {
	config := r.shared
	config.Game, config.Options.Seed = j.game, &j.seed
	config.Options.ShotDir, _ = filepath.Abs(playFile.ReplaceAllString(j.path, ".shots")) // the file was found by way of it
	config.Options.MediaDir = filepath.Join(r.folder.Dir, slug(playFile.ReplaceAllString(filepath.Base(j.path), "")), slug(j.test.Name)+"-"+j.id()[:8])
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
