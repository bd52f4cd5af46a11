package runner

import (
	"cmp"
	"fmt"
	"path/filepath"

	"example.com/framestep/internal/suite/results"
)

// toResume gives the name of the run that this one carries on, or "".
func (r *runner) toResume() string {
	if !r.config.Resume {
		return ""
	}
	if dir := results.LatestOf(r.config.Out, r.config.Shard); dir != "" {
		return filepath.Base(dir)
	}
	r.config.Warn(fmt.Sprintf("there is nothing to resume in %s, so every test runs", r.config.Out))
	return ""
}

// carryOver brings the verdicts of the resumed run into this one, and gives them by job. A verdict
// does not stand for a test whose code has changed.
func (r *runner) carryOver(jobs []job) (kept map[string]results.Result, err error) {
	if !r.config.Resume {
		return nil, nil
	}
	kept, byID, changed := map[string]results.Result{}, map[string]job{}, 0
	for _, j := range jobs {
		byID[j.id()] = j
	}
	damage := r.folder.Settled(func(result results.Result) {
		j, isPlanned := byID[result.ID]
		switch {
		case !isPlanned || j.loading.Failure != nil || err != nil:
		case cmp.Or(result.Source, j.source) != j.source:
			changed++
		default:
			result.Order, result.Marks = j.order, j.marks()
			kept[result.ID], err = r.folder.Keep(result)
		}
	})
	if damage != nil {
		r.config.Warn(damage.Error() + "\nThe tests whose results are lost run again")
	}
	if changed > 0 {
		r.config.Warn(fmt.Sprintf("the code of %d of the tests has changed, so they run again", changed))
	}
	return kept, err
}
