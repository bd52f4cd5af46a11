package results

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"example.com/framestep/internal/suggest"
	"example.com/framestep/internal/verdict"
)

// Set is the results of one run, or of several that belong together.
type Set struct {
	Results   []Result
	Parts     []Part
	Reference string
	// Split gives the number of jobs of each game that is spread over shards.
	Split map[string]int
	// Problems say why the set is not whole. One that is a verdict.ErrUsage is about the choice of runs.
	Problems []error
}

// Part is one run of a set.
type Part struct {
	Dir     string
	Home    string // the directory in which it was started
	Started time.Time
	Plan    Plan
	Results []Result
}

func (p Part) String() string { return Display(p.Dir) }

// Open gives the run in dir as a set, with the results that read gives.
func Open(dir string, read func(dir string) ([]Result, error)) Set {
	header, unreadHeader := ReadHeader(dir)
	all, unread := read(dir)
	part := Part{Dir: dir, Home: header.Dir, Started: header.Started, Results: all}
	if header.Plan != nil {
		part.Plan = *header.Plan
	}
	set := Set{Results: all, Parts: []Part{part}, Reference: part.Plan.Reference, Split: part.Plan.Split}
	set.Problems = slices.DeleteFunc([]error{unreadHeader, unread}, func(err error) bool { return err == nil })
	return set
}

// Merge gives the latest run in each output folder as one set. A folder may also be that of a run.
// What does not belong with the others is left out, and named among the problems.
func Merge(folders []string) Set {
	merged := Set{Split: map[string]int{}}
	var parts []Part
	for _, folder := range folders {
		dir, err := runAt(folder)
		if err != nil {
			merged.refuse("%w", err)
			continue
		}
		set := Open(dir, Read)
		parts, merged.Problems = append(parts, set.Parts...), append(merged.Problems, set.Problems...)
	}
	merged.Parts = merged.alike(merged.started(parts))
	merged.checkShards()
	merged.gather()
	return merged
}

func runAt(folder string) (string, error) {
	if _, err := os.Stat(filepath.Join(folder, resultsFile)); err == nil {
		return folder, nil
	}
	if dir := Latest(folder); dir != "" {
		return dir, nil
	}
	return "", fmt.Errorf(`there is no run of tests in %s. Give a folder that "framestep test" had as its --out`, folder)
}

func (s *Set) refuse(format string, args ...any) {
	s.Problems = append(s.Problems, verdict.Usagef(format, args...))
}

// started drops the runs that ended before they had listed their jobs.
func (s *Set) started(parts []Part) []Part {
	return slices.DeleteFunc(parts, func(part Part) bool {
		isEmpty := part.Plan.Suite == "" && len(part.Results) == 0
		if isEmpty {
			s.refuse("%s has no results: it ended before its first test. Run it again", part)
		}
		return isEmpty
	})
}

// alike keeps the shards of the suite that most are of. Runs that are not shards go only with each other.
func (s *Set) alike(parts []Part) []Part {
	kindOf := func(part Part) string {
		if part.Plan.Shard.Count == 0 {
			return ""
		}
		return fmt.Sprint(part.Plan.Suite, "/", part.Plan.Shard.Count)
	}
	var model Part
	counts, most := map[string]int{}, 0
	for _, part := range parts {
		if counts[kindOf(part)]++; counts[kindOf(part)] > most {
			model, most = part, counts[kindOf(part)]
		}
	}
	return slices.DeleteFunc(parts, func(part Part) bool {
		switch {
		case kindOf(part) == kindOf(model):
			return false
		case part.Plan.Shard.Count != model.Plan.Shard.Count:
			s.refuse("%s is %s, but %s is %s, so it is from another suite or another split and is left out", part, part.kind(), model, model.kind())
		default:
			s.refuse("%s is from another suite than %s, and is left out: their tests, code, games or flags differ. "+
				"Run every shard with the same files and the same command", part, model)
		}
		return true
	})
}

func (p Part) kind() string {
	if p.Plan.Shard.Count == 0 {
		return "not a shard"
	}
	return "shard " + p.Plan.Shard.String()
}

// checkShards names those that are missing or unfinished, and drops those that are doubled.
func (s *Set) checkShards() {
	if len(s.Parts) == 0 || s.Parts[0].Plan.Shard.Count == 0 {
		return
	}
	count, byIndex := s.Parts[0].Plan.Shard.Count, map[int]Part{}
	s.Parts = slices.DeleteFunc(s.Parts, func(part Part) bool {
		first, isDoubled := byIndex[part.Plan.Shard.Index]
		if isDoubled {
			s.refuse("%s is doubled: it is in %s and in %s. Give only one of them", part.kind(), first, part)
			return true
		}
		byIndex[part.Plan.Shard.Index] = part
		if left := notRun(part.Results); left > 0 {
			s.refuse("%s in %s is unfinished: %d of its %d tests have no result. Run it again with --resume", part.kind(), part, left, len(part.Results))
		}
		return false
	})
	var missing []string
	for index := 1; index <= count; index++ {
		if _, ok := byIndex[index]; !ok {
			missing = append(missing, strconv.Itoa(index)+"/"+strconv.Itoa(count))
		}
	}
	const advice = "Give each shard an output folder of its own, and name them all"
	if len(missing) == 1 {
		s.refuse("shard %s is missing. %s", missing[0], advice)
	} else if len(missing) > 1 {
		s.refuse("shards %s are missing. %s", suggest.List(missing), advice)
	}
}

func notRun(all []Result) (count int) {
	for _, result := range all {
		if result.NotRun {
			count++
		}
	}
	return count
}

// gather joins the results of the parts. Runs that are not shards may add games or files to each other.
func (s *Set) gather() {
	owners, sources := map[string]Part{}, map[string]string{}
	for _, part := range s.Parts {
		var doubled, changed []string
		for _, result := range part.Results {
			if owner, isDoubled := owners[result.ID]; isDoubled {
				doubled = append(doubled, owner.String())
				continue
			}
			if known := sources[result.File]; known != "" && result.Source != "" && known != result.Source {
				changed = append(changed, result.File)
				continue
			}
			owners[result.ID], sources[result.File] = part, result.Source
			s.Results = append(s.Results, result)
		}
		if len(doubled) > 0 {
			s.refuse("%d of the tests in %s are doubled: %s has them too. Give only one of the two", len(doubled), part, doubled[0])
		}
		if len(changed) > 0 {
			s.refuse("%s is from another suite: it ran other code as %s, and those results are left out", part, changed[0])
		}
		if left := notRun(part.Results); left > 0 && part.Plan.Shard.Count == 0 {
			s.Problems = append(s.Problems, fmt.Errorf("%s is unfinished: %d of its %d tests have no result. Run it again with --resume", part, left, len(part.Results)))
		}
		maps.Copy(s.Split, part.Plan.Split)
		if s.Reference == "" {
			s.Reference = part.Plan.Reference
		}
	}
	if len(s.Parts) > 0 && s.Parts[0].Plan.Shard.Count > 0 {
		sortByOrder(s.Results)
	}
}

// Err says why the set is not whole, or is nil.
func (s Set) Err() error {
	if len(s.Problems) == 0 {
		return nil
	}
	return notWhole{errors.Join(s.Problems...)}
}

type notWhole struct{ error }

func (e notWhole) Unwrap() error { return e.error }

func (e notWhole) Error() string {
	return "the run is not whole:\n  " + strings.ReplaceAll(e.error.Error(), "\n", "\n  ")
}

// IsWhole tells whether the set has every shard, and a result for every job.
func (s Set) IsWhole() bool {
	return len(s.Problems) == 0 && notRun(s.Results) == 0 && len(s.Parts) >= s.Parts[0].Plan.Shard.Count
}
