package fuzz_test

import (
	"context"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"sync/atomic"
	"testing"

	"example.com/framestep"
	"example.com/framestep/bench/planted"
	"example.com/framestep/internal/explore/fuzz"
)

func configFor(t *testing.T, name string) (planted.Bug, fuzz.Config) {
	bug := planted.Bugs[slices.IndexFunc(planted.Bugs, func(bug planted.Bug) bool { return bug.Name == name })]
	return bug, fuzz.Config{Subject: bug.Subject(nil, ".", t.TempDir()), Invariants: bug.Invariants(), Ticks: 400_000, Findings: 1, Jobs: 2, Seed: 1}
}

func search(t *testing.T, config fuzz.Config) fuzz.Report {
	t.Helper()
	report, err := fuzz.Run(t.Context(), config)
	if err != nil {
		t.Fatal(err)
	}
	report.MS = 0
	return report
}

func TestFindsAndShrinks(t *testing.T) {
	for _, name := range []string{"jump-dash", "stamina", "debt", "best-sword", "opened", "lost-key"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			bug, config := configFor(t, name)
			report := search(t, config)
			if len(report.Findings) != 1 {
				t.Fatal(report.Text())
			}
			found := report.Findings[0]
			if !found.Confirmed || found.Inputs > 2*bug.Shortest.Inputs() || found.Tick > 2*bug.Shortest.Ticks() {
				t.Errorf("the shortest has %d moves and %d ticks:\n%s", bug.Shortest.Inputs(), bug.Shortest.Ticks(), report.Text())
			}
			if name != "lost-key" {
				return
			}
			const run = 2000
			random := rand.New(rand.NewPCG(1, 0))
			for spent := 0; spent < found.FoundAfter; spent += run {
				if lucky, err := fuzz.Try(t.Context(), config.Subject, config.Invariants, bug.Uniform(random, run)); lucky != nil || err != nil {
					t.Fatalf("random input was as quick: %v, %v", lucky, err)
				}
			}
		})
	}
}

func TestJobsChangeNothingAndTicksBoundIt(t *testing.T) {
	_, config := configFor(t, "debt")
	config.Ticks, config.Findings = 40_000, 5
	var played atomic.Int64
	config.Subject.Options.Closing = func(game *framestep.Game) { played.Add(int64(game.Tick())) }
	first := search(t, config)
	if config.Jobs = 7; !reflect.DeepEqual(search(t, config), first) || len(first.Findings) != 1 {
		t.Errorf("7 jobs do not give what 2 did:\n%s", first.Text())
	}

	played.Store(0)
	config.Invariants = nil
	const lastCheck = 1000 // the two runs that show that it repeats
	if report := search(t, config); report.Ticks > config.Ticks || played.Load() > int64(report.Ticks+lastCheck) || played.Load() < int64(report.Ticks) {
		t.Errorf("of %d ticks it reports %d, and has played %d", config.Ticks, report.Ticks, played.Load())
	}
}

func TestInterruptionKeepsTheFindings(t *testing.T) {
	_, config := configFor(t, "debt")
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	config.Findings, config.Progress = 5, func(sofar fuzz.Report, _ string) {
		if len(sofar.Findings) > 0 {
			interrupt()
		}
	}
	report, err := fuzz.Run(ctx, config)
	if err == nil || len(report.Findings) != 1 {
		t.Fatalf("%v:\n%s", err, report.Text())
	}
	if _, err := os.Stat(report.Findings[0].File); err != nil {
		t.Error(err)
	}
}
