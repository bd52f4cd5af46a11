// Package results stores how the tests of a run went. docs/results.md gives the format.
package results

import (
	"os"
	"path/filepath"

	"example.com/framestep/internal/verdict"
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
	Marks
	Source string `json:"source,omitzero"` // stands for the code of the file and of the set-up

	Verdict verdict.Verdict `json:"verdict"`
	Ticks   int             `json:"ticks"`
	MS      float64         `json:"ms"`
	Logs    []string        `json:"logs"`
	Media   []string        `json:"media"`
	Opened  *bool           `json:"opened,omitzero"`  // whether Game reached tick 0, if the test opened it
	Kept    bool            `json:"kept,omitzero"`    // from the run that was resumed
	Hash    string          `json:"hash,omitzero"`    // of the last states of its games, if it is repeated on one seed
	Differs string          `json:"differs,omitzero"` // how it parted from an earlier repeat, if it is the first that did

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
	Calls        string         `json:"calls,omitzero"`     // the file from which its games can be replayed
	NotRun       bool           `json:"notRun,omitzero"`    // the run was interrupted before it
	NotLoaded    bool           `json:"notLoaded,omitzero"` // it stands for a file that does not load
}

// Marks is what a test says of its part in a grade. A zero field stands for the default.
type Marks struct {
	Weight  float64  `json:"weight,omitzero"`
	Cap     string   `json:"cap,omitzero"`
	Domains []string `json:"domains,omitempty"`
}

// IsGiven tells whether any of the marks is there.
func (m Marks) IsGiven() bool { return m.Weight != 0 || m.Cap != "" || len(m.Domains) > 0 }

// IsDecided tells whether the test passed or failed.
func (r Result) IsDecided() bool { return r.Verdict == verdict.Pass || r.Verdict == verdict.Fail }

// Brief gives the result without what a test or a game can make large.
func (r Result) Brief() Result {
	return Result{
		Version: r.Version, ID: r.ID, Order: r.Order, File: r.File, Name: r.Name, Game: r.Game, Seed: r.Seed, Repeat: r.Repeat,
		Marks: r.Marks, Verdict: r.Verdict, Ticks: r.Ticks, Opened: r.Opened, Kept: r.Kept, Line: r.Line, Tick: r.Tick,
		Rerun: r.Rerun, NotRun: r.NotRun, NotLoaded: r.NotLoaded, Hash: r.Hash, Differs: r.Differs,
	}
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

// Add counts one more verdict.
func (t *Tally) Add(one verdict.Verdict) {
	switch one {
	case verdict.Pass:
		t.Passed++
	case verdict.Fail:
		t.Failed++
	case Skipped:
		t.Skipped++
	default:
		t.Inconclusive++
	}
}

// Count tallies results.
func Count(all []Result) (tally Tally) {
	for _, result := range all {
		tally.Add(result.Verdict)
	}
	return tally
}

// AnyText lets JSON hold text from a game or a test even where it is not valid Unicode.
var AnyText = jsontext.AllowInvalidUTF8(true)

// Display gives a path as results show it: relative to the working directory where there is a way.
func Display(path string) string {
	if dir, err := os.Getwd(); err == nil && filepath.IsAbs(path) {
		// A path that must climb to the root is clearer as it is.
		if relative, err := filepath.Rel(dir, path); err == nil && len(relative) < len(path) {
			path = relative
		}
	}
	return filepath.ToSlash(path)
}
