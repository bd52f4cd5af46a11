package script_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"example.com/framestep"
	"example.com/framestep/internal/script"
	"example.com/framestep/internal/verdict"
)

const (
	entry     = "a.play.ts"
	setupFile = "setup/setup.ts"
)

var (
	pool   = framestep.NewPool()
	limits = script.Limits{CPU: time.Second, Memory: 200 << 20}
)

func TestMain(m *testing.M) {
	defer pool.Close()
	m.Run()
}

type played struct {
	name string
	script.Outcome
}

func (p played) verdict() string {
	switch {
	case p.Failure != nil:
		return string(verdict.Of(p.Failure))
	case p.Skipped != nil:
		return "skip"
	}
	return "pass"
}

// playFiles writes files into a new folder, and runs the tests of the one named entry. A file that
// does not load counts as one test.
func playFiles(t *testing.T, files map[string]string) (all []played) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		writeFile(t, filepath.Join(dir, name), text)
	}
	module, err := script.Bundle(filepath.Join(dir, entry))
	if err != nil {
		return []played{{Outcome: script.Outcome{Failure: script.AsFailure(err)}}}
	}
	config := script.Config{
		Pool: pool, Watchdog: script.NewWatchdog(t.Context(), limits),
		Options: framestep.Options{Seed: new(int64(1)), MediaDir: t.TempDir()},
	}
	if files[setupFile] != "" {
		if config.Setup, err = script.Bundle(filepath.Join(dir, setupFile)); err != nil {
			t.Fatal(err)
		}
	}
	tests, loading := script.Collect(t.Context(), config, module)
	if loading.Failure != nil {
		return []played{{Outcome: loading}}
	}
	for _, test := range tests {
		outcome := script.Outcome{Skipped: new("")}
		if !test.Skip {
			outcome = script.Run(t.Context(), config, module, test)
		}
		all = append(all, played{test.Name, outcome})
	}
	return all
}

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}
