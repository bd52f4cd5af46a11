package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"example.com/framestep/internal/script"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/suite/runner"
	"example.com/framestep/internal/verdict"
	"github.com/google/go-cmp/cmp"
)

// The play file opens its own folder, so a copy of it beside the page plays the WebAssembly build in Chromium.
func TestThePageHasTheHashesOfTheNativeBuild(t *testing.T) {
	site := t.TempDir()
	if printed, err := exec.CommandContext(t.Context(), "go", "run", "../../engine/cmd/buildweb", ".", site).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	for _, name := range []string{"voyage.play.ts", "orbit.ts"} {
		text, err := os.ReadFile(name)
		if err == nil {
			err = os.WriteFile(filepath.Join(site, name), text, 0o644)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	native := voyage(t, ".")
	if len(native) != 22 {
		t.Errorf("it logged %d lines, not 21 hashes and a picture", len(native))
	}
	if diff := cmp.Diff(native, voyage(t, site)); diff != "" {
		t.Errorf("(-native +page)\n%s", diff)
	}
}

// voyage runs the play file in a folder, and gives what it logs.
func voyage(t *testing.T, folder string) []string {
	t.Helper()
	var ended lastResult
	_, err := runner.Run(t.Context(), runner.Config{
		Paths: []string{filepath.Join(folder, "voyage.play.ts")}, Repeat: 1, Jobs: 1, Out: t.TempDir(), Limits: script.DefaultLimits,
	}, &ended)
	if err != nil || ended.Verdict != verdict.Pass {
		t.Fatalf("in %s: %v %s", folder, err, ended.Message)
	}
	return ended.Logs
}

type lastResult struct{ results.Result }

func (*lastResult) Planned(int)                   {}
func (*lastResult) Started(int, string)           {}
func (l *lastResult) Ended(result results.Result) { l.Result = result }
