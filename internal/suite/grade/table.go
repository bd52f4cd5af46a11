package grade

import (
	"slices"

	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/verdict"
)

// Absent is the cell of a test that a build has no result for.
const Absent = -1

// Table is builds by tests.
type Table struct {
	Tests  []Test
	Builds []Build
}

// Test is one unit of a grade, however often it was repeated.
type Test struct {
	File string `json:"file"`
	Name string `json:"name"`
	results.Marks
}

// identity tells tests apart, those of one name too.
type identity struct {
	file, name string
	namesake   int
}

// precedence orders the verdicts of a test's repeats: the last of these among them is that of the test.
var precedence = []verdict.Verdict{results.Skipped, verdict.Inconclusive, verdict.Pass, verdict.Fail}

// tabulate fills in the cells, and gives the indexes of each game's results.
func tabulate(all []results.Result) (table Table, byGame map[string][]int) {
	byGame = map[string][]int{}
	for i, result := range all {
		if byGame[result.Game] == nil {
			table.Builds = append(table.Builds, Build{Game: result.Game})
		}
		byGame[result.Game] = append(byGame[result.Game], i)
	}
	columns := table.addTests(all, byGame)
	for i := range table.Builds {
		build := &table.Builds[i]
		build.Cells = slices.Repeat([]int{Absent}, len(table.Tests))
		for _, index := range byGame[build.Game] {
			for _, column := range columns[index] {
				cell := &build.Cells[column]
				if *cell == Absent || slices.Index(precedence, all[index].Verdict) > slices.Index(precedence, all[*cell].Verdict) {
					*cell = index
				}
			}
		}
	}
	return table, byGame
}

// addTests gives the columns that each result counts in. A file that does not load for one build
// counts in every test that it has for the others, so that a build cannot gain by breaking it.
func (t *Table) addTests(all []results.Result, byGame map[string][]int) [][]int {
	type turn struct {
		file, name string
		repeat     int
	}
	columns, known, byFile := make([][]int, len(all)), map[identity]int{}, map[string][]int{}
	add := func(index, namesake int) {
		result := all[index]
		key := identity{result.File, result.Name, namesake}
		if _, ok := known[key]; !ok {
			known[key], byFile[result.File] = len(t.Tests), append(byFile[result.File], len(t.Tests))
			t.Tests = append(t.Tests, Test{result.File, result.Name, result.Marks})
		}
		columns[index] = []int{known[key]}
	}
	for _, build := range t.Builds {
		namesakes := map[turn]int{}
		for _, index := range byGame[build.Game] {
			if result := all[index]; !result.NotLoaded {
				key := turn{result.File, result.Name, result.Repeat}
				add(index, namesakes[key])
				namesakes[key]++
			}
		}
	}
	for index, result := range all {
		if result.NotLoaded {
			if columns[index] = byFile[result.File]; columns[index] == nil {
				add(index, 0)
			}
		}
	}
	return columns
}
