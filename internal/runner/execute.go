package runner

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"example.com/framestep/internal/results"
	"example.com/framestep/internal/script"
	"example.com/framestep/internal/verdict"
	"github.com/go-json-experiment/json/jsontext"
)

// mostAttempts bounds how often a test runs when the browser under it keeps hanging.
const mostAttempts = 3

// execute runs a job. The error is the failure that the result describes, if any.
func (r *runner) execute(ctx context.Context, j job) (results.Result, error) {
	result := results.Result{
		ID: j.id(), File: j.path, Name: j.test.Name, Tags: j.test.Tags, Game: j.game, Seed: j.seed, Repeat: j.repeat,
		Verdict: verdict.Pass,
	}
	began, config := time.Now(), r.configFor(j)
	var outcome script.Outcome
	switch {
	case j.loading.Failure != nil:
		outcome = j.loading
	case j.test.Skip:
		outcome.Skipped = new("")
	case ctx.Err() != nil:
		outcome.Failure, result.NotRun = script.AsFailure(script.ErrInterrupted), true
	default:
		outcome = retrying(func() script.Outcome {
			_ = os.RemoveAll(config.Options.MediaDir) // of an earlier attempt; what stays is only clutter
			return script.Run(ctx, config, j.module, j.test)
		})
	}
	result.MS = float64(time.Since(began).Microseconds()) / 1000
	result.Ticks, result.Logs, result.Media = outcome.Ticks, outcome.Logs, filesIn(config.Options.MediaDir)
	if outcome.Failure != nil {
		describeFailure(&result, outcome)
		result.Rerun = r.rerun(j)
		return result, outcome.Failure
	}
	if outcome.Skipped != nil {
		result.Verdict, result.Message = results.Skipped, *outcome.Skipped
	}
	return result, nil
}

func retrying(attempt func() script.Outcome) (outcome script.Outcome) {
	for range mostAttempts {
		if outcome = attempt(); outcome.Failure == nil || !errors.Is(outcome.Failure, verdict.ErrRetry) {
			break
		}
	}
	return outcome
}

func describeFailure(result *results.Result, outcome script.Outcome) {
	failure := outcome.Failure
	result.Verdict, result.Message, result.Tick = verdict.Of(failure), failure.Message, failure.Tick
	result.Escapes, result.FailedAssets = outcome.Escapes, outcome.FailedAssets
	for _, picture := range outcome.Pictures {
		result.Pictures = append(result.Pictures, display(picture))
	}
	if failure.Expected != nil {
		result.Expected, result.ExpectedText = jsontext.Value(failure.Expected.JSON), failure.Expected.Text
		result.Actual, result.ActualText = jsontext.Value(failure.Actual.JSON), failure.Actual.Text
	}
	for _, place := range failure.Stack {
		frame := results.Frame{File: display(place.File), Line: place.Line, Text: place.Text}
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
			paths = append(paths, display(path))
		}
		return nil
	})
	return paths
}

var notInSlug = regexp.MustCompile(`[^a-z0-9]+`)

// slug makes a short name that every file system takes.
func slug(name string) string {
	const longest = 40
	text := notInSlug.ReplaceAllString(strings.ToLower(name), "-")
	return cmp.Or(strings.Trim(text[:min(len(text), longest)], "-"), "test")
}
