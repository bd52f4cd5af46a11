package report

import (
	"strings"
	"testing"

	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/verdict"
)

func TestLivePrintsInTheOrderOfTheJobs(t *testing.T) {
	var out, progress strings.Builder
	live := &Live{Out: &out, Progress: &progress}
	live.Planned(3)
	for order, name := range []string{"a", "b", "c"} {
		live.Started(order, name)
	}
	for _, result := range []results.Result{
		{Order: 2, Name: "c", Verdict: verdict.Inconclusive, Message: "no browser"},
		{Order: 0, Name: "a", Verdict: verdict.Pass},
		{Order: 1, Name: "b", Verdict: verdict.Inconclusive, Message: "no browser"},
	} {
		result.File, result.Seed = "f", 1
		live.Ended(result)
	}
	if want := "PASS f  a\nINCONCLUSIVE f  b\n  no browser\nINCONCLUSIVE f  c\n"; out.String() != want {
		t.Errorf("printed %q, want %q", out.String(), want)
	}
	if drawn := progress.String(); !strings.Contains(drawn, "[2/3]") || !strings.HasSuffix(drawn, eraseLine) {
		t.Errorf("the progress was %q, want it to count and then to be erased", drawn)
	}
}
