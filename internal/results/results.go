// Package results stores how the tests of a run went. docs/command-line.md gives the format.
package results

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"example.com/framestep/internal/verdict"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// Version is that of the format. It goes up when a field changes its meaning, not when one is added.
const Version = 1

// Skipped stands in place of a verdict for a test that was skipped.
const Skipped verdict.Verdict = "skipped"

// Result is how one job went. Its paths are relative to the directory in which the run was started.
type Result struct {
	Version int    `json:"version"`
	ID      string `json:"id"`    // the same in every run of this job
	Order   int    `json:"order"` // the place of the job in the run

	File   string   `json:"file"`
	Name   string   `json:"name"`
	Tags   []string `json:"tags"`
	Game   string   `json:"game"`
	Seed   int64    `json:"seed"`
	Repeat int      `json:"repeat"` // from 1

	Verdict verdict.Verdict `json:"verdict"`
	Ticks   int             `json:"ticks"`
	MS      float64         `json:"ms"`
	Logs    []string        `json:"logs"`
	Media   []string        `json:"media"`

	Message      string         `json:"message,omitzero"`
	Expected     jsontext.Value `json:"expected,omitzero"`
	Actual       jsontext.Value `json:"actual,omitzero"`
	ExpectedText string         `json:"expectedText,omitzero"`
	ActualText   string         `json:"actualText,omitzero"`
	Line         int            `json:"line,omitzero"` // in File
	Tick         *int           `json:"tick,omitzero"`
	Stack        []Frame        `json:"stack,omitempty"` // innermost first
	Pictures     []string       `json:"pictures,omitempty"`
	FailedAssets []string       `json:"failedAssets,omitempty"`
	Escapes      []string       `json:"escapes,omitempty"`
	Rerun        string         `json:"rerun,omitzero"`
	NotRun       bool           `json:"notRun,omitzero"` // the run was interrupted before it
}

// Frame is a line of source on the way to a failure.
type Frame struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

// Tally counts results by verdict.
type Tally struct {
	Passed       int `json:"passed"`
	Failed       int `json:"failed"`
	Inconclusive int `json:"inconclusive"`
	Skipped      int `json:"skipped"`
}

// Count tallies results.
func Count(all []Result) (tally Tally) {
	for _, result := range all {
		switch result.Verdict {
		case verdict.Pass:
			tally.Passed++
		case verdict.Fail:
			tally.Failed++
		case Skipped:
			tally.Skipped++
		default:
			tally.Inconclusive++
		}
	}
	return tally
}

// AnyText lets JSON hold text from a game or a test even where it is not valid Unicode.
var AnyText = jsontext.AllowInvalidUTF8(true)

// Read gives the results in the folder of a run, in the order of their jobs. If a line is damaged,
// it gives the others together with an error that names it.
func Read(dir string) ([]Result, error) {
	path := filepath.Join(dir, resultsFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var all []Result
	var problems []error
	for line := range bytes.Lines(text) {
		var result Result
		err := json.Unmarshal(line, &result, AnyText)
		if err == nil && result.Version != Version {
			err = fmt.Errorf("it has version %d, and this framestep reads version %d", result.Version, Version)
		}
		if err != nil {
			problems = append(problems, fmt.Errorf("%s:%d cannot be read: %w", path, len(all)+len(problems)+1, err))
			continue
		}
		all = append(all, result)
	}
	slices.SortStableFunc(all, func(a, b Result) int { return a.Order - b.Order })
	return all, errors.Join(problems...)
}
