package runner

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"example.com/framestep"
	"example.com/framestep/internal/script"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/suite/trace"
	"example.com/framestep/internal/verdict"
	"github.com/go-json-experiment/json/jsontext"
)

// mostAttempts bounds how often a test runs when the browser under it keeps hanging.
const mostAttempts = 3

// execute runs a job. The error is the failure that the result describes, if any.
func (r *runner) execute(ctx context.Context, j job) (results.Result, error) {
	result := j.result()
	result.Verdict = verdict.Pass
	began, config := time.Now(), r.configFor(j)
	var outcome script.Outcome
	var ended []ending
	if r.config.Repeat > 1 && r.config.Seed == nil {
		config.Options.Closing = func(game *framestep.Game) { ended = noteEnding(ended, game) }
	}
	switch {
	case j.loading.Failure != nil:
		outcome = j.loading
	case j.test.Skip:
		outcome.Skipped = new("")
	case ctx.Err() != nil:
		outcome.Failure, result.NotRun = script.AsFailure(script.ErrInterrupted), true
	default:
		outcome = r.retrying(func() script.Outcome {
			_ = os.RemoveAll(config.Options.MediaDir) // of an earlier attempt; what stays is only clutter
			ended = nil
			return script.Run(ctx, config, j.module, *j.test)
		})
	}
	result.MS = float64(time.Since(began).Microseconds()) / 1000
	result.Ticks, result.Logs, result.Media = outcome.Ticks, outcome.Logs, filesIn(config.Options.MediaDir)
	result.Opened = outcome.Opened
	if config.Options.Closing != nil {
		result.Hash, result.Differs = hashOf(ended), r.compareRepeat(ctx, j, outcome, ended)
	}
	if outcome.Failure != nil {
		describeFailure(&result, outcome)
		result.Rerun = r.rerun(j)
		if result.Verdict == verdict.Fail && len(outcome.Played) > 0 {
			result.Calls = r.record(j, outcome)
		}
		return result, outcome.Failure
	}
	if outcome.Skipped != nil {
		result.Verdict, result.Message = results.Skipped, *outcome.Skipped
	}
	return result, nil
}

// retrying makes an attempt, and further ones while the browser under it hangs, or if another build may
// have brought it down. Those have the machine to themselves, so that no build can spoil them again.
func (r *runner) retrying(attempt func() script.Outcome) script.Outcome {
	r.company.RLock()
	outcome := attempt()
	r.company.RUnlock()
	for made := 1; made < mostAttempts && outcome.Failure != nil; made++ {
		hadCompany := made == 1 && r.config.Jobs > 1 && len(r.games) > 1
		if !errors.Is(outcome.Failure, verdict.ErrRetry) && (!hadCompany || !errors.Is(outcome.Failure, verdict.ErrCrowded)) {
			break
		}
		r.company.Lock()
		outcome = attempt()
		r.company.Unlock()
	}
	return outcome
}

// record stores what a report needs to replay a failed test, and gives the path, or "" if it cannot:
// the verdict stands without it.
func (r *runner) record(j job, outcome script.Outcome) string {
	recording := trace.Record(outcome, func(path string) string { return cmp.Or(j.module.Source(path), r.shared.Setup.Source(path)) })
	path := filepath.Join(r.folder.Dir, "_calls", j.id()+".json")
	if recording.Write(path) != nil {
		return ""
	}
	return results.Display(path)
}

func describeFailure(result *results.Result, outcome script.Outcome) {
	failure := outcome.Failure
	result.Verdict, result.Message, result.Tick = verdict.Of(failure), failure.Message, failure.Tick
	result.Escapes, result.FailedAssets = outcome.Escapes, outcome.FailedAssets
	for _, picture := range outcome.Pictures {
		result.Pictures = append(result.Pictures, results.Display(picture))
	}
	if failure.Expected != nil {
		result.Expected, result.ExpectedText = jsontext.Value(failure.Expected.JSON), failure.Expected.Text
		result.Actual, result.ActualText = jsontext.Value(failure.Actual.JSON), failure.Actual.Text
	}
	for _, place := range failure.Stack {
		frame := results.Frame{File: results.Display(place.File), Line: place.Line, Text: place.Text}
		result.Stack = append(result.Stack, frame)
		if frame.File == result.File {
			result.Line = cmp.Or(result.Line, frame.Line)
		}
	}
}

// filesIn lists the files under a folder, which need not exist.
func filesIn(dir string) (paths []string) {
	_ = filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			paths = append(paths, results.Display(path))
		}
		return nil
	})
	return paths
}
