package results

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"example.com/framestep/internal/verdict"
)

// Latest gives the folder of the last run of tests in an output folder, or "" if there is none.
func Latest(out string) string { return latest(out, func(Shard) bool { return true }) }

// LatestOf is Latest among the runs of one shard.
func LatestOf(out string, shard Shard) string {
	return latest(out, func(other Shard) bool { return other == shard })
}

func latest(out string, accepts func(Shard) bool) string {
	for _, dir := range slices.Backward(runsIn(out)) {
		header, _ := ReadHeader(dir) // whoever reads the run names the damage
		if header.Plan != nil && accepts(header.Plan.Shard) {
			return dir
		}
		if info, err := os.Stat(filepath.Join(dir, resultsFile)); header.Plan == nil && err == nil && info.Size() > 0 && accepts(Shard{}) {
			return dir
		}
	}
	return ""
}

// Settled visits each result that need not be run again, in the run that r resumes and in those that
// it resumed in turn. The error names what is damaged; the rest has been visited.
func (r *Run) Settled(visit func(Result)) (damage error) {
	seen, visited := map[string]bool{}, map[string]bool{}
	for plan := r.header.Plan; plan != nil && runName.MatchString(plan.Resumed) && !visited[plan.Resumed]; {
		visited[plan.Resumed] = true
		dir := filepath.Join(filepath.Dir(r.Dir), plan.Resumed)
		err := scan(filepath.Join(dir, resultsFile), func(result Result) error {
			if !seen[result.ID] && result.Verdict != verdict.Inconclusive {
				visit(result.within(dir))
			}
			seen[result.ID] = true
			return nil
		})
		if !errors.Is(err, fs.ErrNotExist) { // it has been pruned
			damage = errors.Join(damage, err)
		}
		header, _ := ReadHeader(dir) // without it, the chain ends here
		plan = header.Plan
	}
	return damage
}

// Keep appends a result of an earlier run, and brings its files into this one, which then stands alone.
func (r *Run) Keep(result Result) (Result, error) {
	for _, path := range result.Files() {
		if below := Below(path); below != "" {
			if err := Copy(path, filepath.Join(r.Dir, below)); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, fs.ErrExist) {
				return result, CannotWrite(err)
			}
		}
	}
	result = result.within(r.Dir)
	result.Kept = true
	return result, r.Append(result)
}

// Copy copies a file that will not change, by a hard link where it can. It makes the folders above the copy.
func Copy(from, to string) error {
	source, err := os.Open(from)
	if err != nil {
		return err
	}
	defer source.Close()
	if err := os.MkdirAll(filepath.Dir(to), 0o750); err != nil {
		return err
	}
	if os.Link(from, to) == nil {
		return nil
	}
	copied, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644) // one that is there may be a link to from
	if err != nil {
		return err
	}
	_, err = io.Copy(copied, source)
	return errors.Join(err, copied.Close())
}
