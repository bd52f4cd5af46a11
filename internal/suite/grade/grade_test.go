package grade

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/verdict"
	"pgregory.net/rapid"
)

var verdicts = map[rune]verdict.Verdict{'.': verdict.Pass, 'F': verdict.Fail, '?': verdict.Inconclusive, 's': results.Skipped}

var suite = []results.Marks{
	{Weight: 4, Cap: "scuffed", Domains: []string{"physics"}},
	{Weight: 2, Cap: "great", Domains: []string{"physics", "look"}},
	{Cap: "passable", Domains: []string{"look"}},
	{},
}

// run gives the results of the suite on a game, from a letter for each test.
func run(game, letters string, repeat int) (all []results.Result) {
	for i, letter := range letters {
		all = append(all, results.Result{Game: game, File: "f", Name: strconv.Itoa(i), Repeat: repeat, Marks: suite[i], Verdict: verdicts[letter]})
	}
	return all
}

func describe(all ...[]results.Result) string {
	builds := Of(results.Set{Results: slices.Concat(all...)}).Builds
	last := builds[len(builds)-1]
	return fmt.Sprint(last.Score, " ", last.Rating, " ", last.Domains)
}

func TestScoresAndRatings(t *testing.T) {
	unopened := run("a", ".F..", 1)
	unopened[1].Opened = new(false)
	unloaded := []results.Result{
		{Game: "b", File: "f", Name: "(the file itself)", Verdict: verdict.Fail, NotLoaded: true},
		{Game: "b", File: "g", Name: "other", Verdict: verdict.Pass, Marks: results.Marks{Weight: 2}},
	}
	for _, tc := range []struct{ name, got, want string }{
		{"all pass", describe(run("a", "....", 1)), "1 flawless map[:flawless look:flawless physics:flawless]"},
		{"a cap holds in each domain", describe(run("a", ".F..", 1)), "0.75 great map[:flawless look:great physics:great]"},
		{"the worst cap wins", describe(run("a", "FFF.", 1)), "0.125 scuffed map[:flawless look:passable physics:scuffed]"},
		{"the default cap", describe(run("a", "...F", 1)), "0.875 broken map[:broken look:flawless physics:flawless]"},
		{"neither side", describe(run("a", "?sF.", 1)), "0.5 passable map[:flawless look:passable physics:flawless]"},
		{"nothing decided", describe(run("a", "??ss", 1)), "0 broken map[:broken look:broken physics:broken]"},
		{"never opened", describe(unopened), "0 broken map[:broken look:broken physics:broken]"},
		{"a test is one unit", describe(run("a", "F.?.", 1), run("a", "..s?", 2), run("a", "....", 3)), "0.5 scuffed map[:flawless look:flawless physics:scuffed]"},
		{"a file loses all its weight", describe(run("a", "....", 1), unloaded), "0.2 broken map[:broken look:passable physics:scuffed]"},
	} {
		if tc.got != tc.want {
			t.Errorf("%s: got %s, want %s", tc.name, tc.got, tc.want)
		}
	}
}

func TestAFailureNeverGains(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		letters := rapid.SliceOfN(rapid.SampledFrom([]rune(".F?s")), len(suite), len(suite)).Draw(t, "letters")
		spoiled := slices.Clone(letters)
		at := rapid.IntRange(0, len(suite)-1).Draw(t, "at")
		letters[at], spoiled[at] = '.', 'F'
		builds := Of(results.Set{Results: append(run("a", string(letters), 1), run("b", string(spoiled), 1)...)}).Builds
		if a, b := builds[0], builds[1]; b.Score >= a.Score || worse(a.Rating, b.Rating) != b.Rating {
			t.Errorf("%s gets %+v, and %s gets %+v", string(letters), a, string(spoiled), b)
		}
	})
}
