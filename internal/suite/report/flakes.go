package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/verdict"
)

// Flake is a test whose repeats did not all go well in the same way.
type Flake struct {
	File   string `json:"file"`
	Name   string `json:"name"`
	Game   string `json:"game"`
	Passed int    `json:"passed"`
	Failed int    `json:"failed"`
	// Over one seed: how many different last states there were, and where two runs parted.
	Hashes  int    `json:"hashes,omitzero"`
	Differs string `json:"differs,omitzero"`
	// Over many seeds: those that failed.
	FailedSeeds []int64 `json:"failedSeeds,omitempty"`
}

// Flakes gives the tests whose verdict or hash varies on one seed, and those that fail on some of many.
func Flakes(all []results.Result) (flakes []Flake) {
	// The repeats of a test are counted from 1, so the nth test of a name has the nth run of each number.
	type run struct {
		file, name, game string
		number           int
	}
	var groups [][]results.Result
	index, seen := map[run]int{}, map[run]int{}
	for _, result := range all {
		repeat := run{result.File, result.Name, result.Game, result.Repeat}
		test := run{result.File, result.Name, result.Game, seen[repeat]}
		seen[repeat]++
		if _, isKnown := index[test]; !isKnown {
			index[test], groups = len(groups), append(groups, nil)
		}
		if result.IsDecided() {
			groups[index[test]] = append(groups[index[test]], result)
		}
	}
	for _, runs := range groups {
		if flake, isFlake := flakeOf(runs); isFlake {
			flakes = append(flakes, flake)
		}
	}
	return flakes
}

func flakeOf(runs []results.Result) (flake Flake, isFlake bool) {
	if len(runs) < 2 {
		return Flake{}, false
	}
	tally := results.Count(runs)
	flake = Flake{File: runs[0].File, Name: runs[0].Name, Game: runs[0].Game, Passed: tally.Passed, Failed: tally.Failed}
	hashes, isOneSeed := map[string]bool{}, runs[0].Seed == runs[1].Seed
	for _, result := range runs {
		if !isOneSeed && result.Verdict == verdict.Fail {
			flake.FailedSeeds = append(flake.FailedSeeds, result.Seed)
		}
		hashes[result.Hash], flake.Differs = true, cmp.Or(flake.Differs, result.Differs)
	}
	if !isOneSeed {
		slices.Sort(flake.FailedSeeds)
		return flake, flake.Failed > 0
	}
	flake.Hashes = len(hashes)
	return flake, len(hashes) > 1 || flake.Passed > 0 && flake.Failed > 0
}

func (t Text) flake(flake Flake) string {
	const mostSeeds = 20
	subject := oneLine(flake.File + "  " + flake.Name)
	if flake.Game != "" {
		subject += t.paint(faint, "  (game "+oneLine(flake.Game)+")")
	}
	if seeds := flake.FailedSeeds; len(seeds) > 0 {
		list := strings.ReplaceAll(strings.Trim(fmt.Sprint(seeds[:min(len(seeds), mostSeeds)]), "[]"), " ", ", ")
		if len(seeds) > mostSeeds {
			list += ", …"
		}
		return fmt.Sprintf("%s %s\n  fails on %d of %d seeds: %s\n", t.paint(red, "SEEDS"), subject, len(seeds), flake.Passed+flake.Failed, list)
	}
	text := fmt.Sprintf("%s %s\n  on one seed, %d passed and %d failed, with %s\n", t.paint(yellow, "FLAKY"), subject, flake.Passed, flake.Failed, Count(flake.Hashes, "last state"))
	if flake.Differs != "" {
		text += "  " + oneLine(flake.Differs) + "\n"
	}
	return text
}
