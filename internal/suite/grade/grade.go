// Package grade gives each build the score and the rating that its results earn. docs/grading.md has the rules.
package grade

import (
	"cmp"
	"slices"

	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/verdict"
)

// Rating says how good a build, or one domain of it, is.
type Rating string

// The best rating and the worst.
const (
	Flawless Rating = "flawless"
	Broken   Rating = "broken"
)

// ratings is in order, best first.
var ratings = []Rating{Flawless, "great", "passable", "scuffed", Broken}

func worse(a, b Rating) Rating {
	return ratings[max(slices.Index(ratings, a), slices.Index(ratings, b), 0)]
}

// Build is the grade of one game.
type Build struct {
	Game    string            `json:"game"`
	Score   float64           `json:"score"`
	Rating  Rating            `json:"rating"`
	Domains map[string]Rating `json:"domains"` // the unnamed one is ""
	results.Tally
	Reference bool `json:"reference,omitzero"`
	// NeverOpened says that it is broken because it does not compile, or dies before tick 0.
	NeverOpened bool `json:"neverOpened,omitzero"`
	// Partial says that some of its tests have no result here, so that the grade may still change.
	Partial bool `json:"partial,omitzero"`

	// Cells has an entry for each test of the table: the index of the result that decides it, or Absent.
	Cells []int `json:"-"`
}

// IsAskedFor tells whether the results are of a suite that is meant to grade: one with marks, or with several games.
func IsAskedFor(all []results.Result) bool {
	return slices.ContainsFunc(all, func(result results.Result) bool { return result.IsGiven() || result.Game != all[0].Game })
}

// Of grades every game of a set, in the order in which they first appear.
func Of(set results.Set) Table {
	table, byGame := tabulate(set.Results)
	for i := range table.Builds {
		build := &table.Builds[i]
		own := byGame[build.Game]
		build.grade(table.Tests, set.Results)
		build.Reference = build.Game != "" && build.Game == set.Reference
		build.Partial = len(own) < set.Split[build.Game] || slices.ContainsFunc(own, func(i int) bool { return set.Results[i].NotRun })
		build.NeverOpened = neverOpened(own, set.Results)
		if build.NeverOpened || build.Passed+build.Failed == 0 {
			build.Score, build.Rating = 0, Broken
			for domain := range build.Domains {
				build.Domains[domain] = Broken
			}
		}
	}
	return table
}

func (b *Build) grade(tests []Test, all []results.Result) {
	var passed, decided float64
	b.Rating, b.Domains = Flawless, map[string]Rating{}
	for i, test := range tests {
		if b.Cells[i] == Absent {
			continue
		}
		result, rating := all[b.Cells[i]], Flawless
		marks := result.Marks
		if result.NotLoaded {
			marks = test.Marks
		}
		weight := cmp.Or(marks.Weight, 1)
		switch b.Add(result.Verdict); result.Verdict {
		case verdict.Pass:
			passed, decided = passed+weight, decided+weight
		case verdict.Fail:
			decided, rating = decided+weight, capOf(marks)
		default:
		}
		b.Rating = worse(b.Rating, rating)
		for _, domain := range domainsOf(marks) {
			b.Domains[domain] = worse(b.Domains[domain], rating)
		}
	}
	if decided > 0 {
		b.Score = passed / decided
	}
}

func capOf(marks results.Marks) Rating {
	if slices.Contains(ratings[1:], Rating(marks.Cap)) {
		return Rating(marks.Cap)
	}
	return Broken
}

func domainsOf(marks results.Marks) []string {
	if len(marks.Domains) == 0 {
		return []string{""}
	}
	return marks.Domains
}

// neverOpened tells whether a game failed to open by its own fault, and opened for no test.
func neverOpened(own []int, all []results.Result) (failed bool) {
	for _, i := range own {
		if opened := all[i].Opened; opened != nil && *opened {
			return false
		} else if opened != nil {
			failed = true
		}
	}
	return failed
}
