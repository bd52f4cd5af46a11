package html

import (
	"time"

	"example.com/framestep/internal/suite/grade"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/verdict"
)

// index is what the page loads first. page/data.ts declares the same shapes.
type index struct {
	Started  time.Time `json:"started,omitzero"`
	Runs     int       `json:"runs"`
	Problems []string  `json:"problems"`
	Tests    []row     `json:"tests"`
	// Starts has the first test of each file of details.
	Starts []int   `json:"starts"`
	Grades *grades `json:"grades,omitzero"`
}

type row struct {
	ID      string          `json:"id"`
	File    string          `json:"file"`
	Name    string          `json:"name"`
	Game    string          `json:"game,omitzero"`
	Tags    []string        `json:"tags,omitempty"`
	Repeat  int             `json:"repeat"`
	Verdict verdict.Verdict `json:"verdict"`
	MS      float64         `json:"ms"`
}

type grades struct {
	Tests  []grade.Test `json:"tests"`
	Builds []build      `json:"builds"`
}

type build struct {
	grade.Build
	Cells []int `json:"cells"`
}

func indexOf(set results.Set, starts []int) index {
	all := index{Runs: len(set.Parts), Starts: starts, Tests: make([]row, len(set.Results))}
	for _, part := range set.Parts {
		if all.Started.IsZero() || part.Started.Before(all.Started) {
			all.Started = part.Started
		}
	}
	for _, problem := range set.Problems {
		all.Problems = append(all.Problems, problem.Error())
	}
	for i, r := range set.Results {
		all.Tests[i] = row{ID: r.ID, File: r.File, Name: r.Name, Game: r.Game, Tags: r.Tags, Repeat: r.Repeat, Verdict: r.Verdict, MS: r.MS}
	}
	if grade.IsAskedFor(set.Results) {
		table := grade.Of(set)
		all.Grades = &grades{Tests: table.Tests}
		for _, graded := range table.Builds {
			all.Grades.Builds = append(all.Grades.Builds, build{graded, graded.Cells})
		}
	}
	return all
}
