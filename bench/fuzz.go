package main

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"time"

	"example.com/framestep"
	"example.com/framestep/bench/planted"
	"example.com/framestep/internal/explore/finding"
	"example.com/framestep/internal/explore/fuzz"
)

const (
	searchSeeds = 10
	// mostSearched is where a search gives up, and randomRun how often random input starts the game again.
	mostSearched = 2_000_000
	randomRun    = 3000
)

// plantedBugs searches for each bug, guided and at random.
func (b *bench) plantedBugs(ctx context.Context) (table, error) {
	seeds := searchSeeds / b.divisor
	measured := table{
		title: "Planted bugs: fuzz against uniform random input",
		note: fmt.Sprintf("Ticks to the finding, with replays and learning: medians of %d seeds. Random input is told the game's controls, "+
			"starts afresh every %d ticks, and gives up after %d. Files are the median and the longest, against the shortest known.", seeds, randomRun, mostSearched),
		columns: []string{"game", "bug needs", "found", "fuzz", "random", "ratio", "target", "inputs in the file", "ticks in the file"},
	}
	pool := framestep.NewPool()
	defer pool.Close()
	for _, bug := range planted.Bugs {
		if !b.wants("planted", bug.Game, bug.Name) {
			continue
		}
		subject := bug.Subject(pool, filepath.Join(b.Games, "..", "planted"), filepath.Join(b.Scratch, "planted"))
		var guided, random, inputs, ticks []int
		gaveUp := 0
		for seed := range int64(seeds) {
			report, err := fuzz.Run(ctx, fuzz.Config{
				Subject: subject, Invariants: bug.Invariants(), Ticks: mostSearched, Findings: 1, Jobs: runtime.NumCPU(), Seed: seed + 1,
			})
			spent := mostSearched
			if err == nil && gaveUp <= seeds/2 { // after that, the median is known
				spent, err = searchAtRandom(ctx, bug, subject, seed+1)
			}
			if gaveUp += spent / mostSearched; err != nil {
				return table{}, fmt.Errorf("%s %s: %w", bug.Game, bug.Name, err)
			}
			guided, random = append(guided, mostSearched), append(random, spent)
			if found := report.Findings; len(found) > 0 && found[0].Confirmed {
				guided[seed], inputs, ticks = found[0].FoundAfter, append(inputs, found[0].Inputs), append(ticks, found[0].Tick)
			}
		}
		measured.add(slices.Concat(
			[]string{bug.Game, bug.Needs, fmt.Sprintf("%d of %d", len(inputs), seeds)}, compareSearches(middle(guided), middle(random), bug.IsDeep),
			[]string{againstShortest(inputs, bug.Shortest.Inputs()), againstShortest(ticks, bug.Shortest.Ticks())},
		)...)
	}
	return measured, nil
}

func searchAtRandom(ctx context.Context, bug planted.Bug, subject finding.Subject, seed int64) (int, error) {
	random := rand.New(rand.NewPCG(uint64(seed), 0))
	for spent := 0; spent < mostSearched; spent += randomRun {
		found, err := fuzz.Try(ctx, subject, bug.Invariants(), bug.Uniform(random, randomRun))
		if err != nil || found != nil {
			return spent + cmp.Or(found, &finding.Finding{}).Tick, err
		}
	}
	return mostSearched, nil
}

func middle(numbers []int) int {
	slices.Sort(numbers)
	return (numbers[(len(numbers)-1)/2] + numbers[len(numbers)/2]) / 2
}

func compareSearches(guided, random int, isDeep bool) []string {
	target, ratio := 2.0, float64(guided)/float64(random)
	if isDeep {
		target = 0.1
	}
	cells := []string{strconv.Itoa(guided), strconv.Itoa(random), fmt.Sprintf("%.2g", ratio), fmt.Sprint("≤ ", target)}
	if random == mostSearched && guided < mostSearched {
		cells[1], cells[2] = "not found", "< "+cells[2]
	} else if ratio > target {
		cells[2] += " **short**"
	}
	return cells
}

func againstShortest(lengths []int, shortest int) string {
	if len(lengths) == 0 {
		return ""
	}
	text := fmt.Sprintf("%d, %d; %d", middle(lengths), slices.Max(lengths), shortest)
	if slices.Max(lengths) > 2*shortest {
		text += " **short**"
	}
	return text
}

// fuzzSpeed sets one core of fuzz against step and read on the same game.
func (b *bench) fuzzSpeed(ctx context.Context) (table, error) {
	measured := table{
		title:   "The speed of fuzz",
		note:    "Ticks a second with --jobs 1, opening games and learning included. Step and read is a loop on the Go API.",
		columns: []string{"game", "step and read", "fuzz", "ratio", "target"},
	}
	pool := framestep.NewPool()
	defer pool.Close()
	top := filepath.Join(b.Games, "..", "..")
	for _, row := range []struct {
		name, target string
		reads, ticks int
	}{{"bricks", "examples/bricks", 2000, 50_000}, {"turret", "bench/planted/turret.html", 5000, 80_000}, {"court on Go", "examples/court/go", 30_000, 500_000}} {
		if !b.wants("fuzz", row.name, "ticks") {
			continue
		}
		out := filepath.Join(b.Scratch, "fuzz")
		subject := finding.Subject{Target: filepath.Join(top, row.target), Options: framestep.Options{MediaDir: out}, Start: pool.Open, Out: out}
		reading, err := readingRate(ctx, subject, row.reads/b.divisor)
		if err != nil {
			return table{}, err
		}
		report, err := fuzz.Run(ctx, fuzz.Config{Subject: subject, Ticks: row.ticks / b.divisor, Findings: 1, Jobs: 1, Seed: 1})
		if err != nil {
			return table{}, err
		}
		searching := 1000 * float64(report.Ticks) / report.MS
		measured.add(row.name, fmt.Sprintf("%.0f", reading), fmt.Sprintf("%.0f", searching), against(searching/reading, 2), "2×")
	}
	return measured, nil
}

func readingRate(ctx context.Context, subject finding.Subject, ticks int) (float64, error) {
	game, err := subject.Open(ctx)
	if err != nil {
		return 0, err
	}
	defer game.Close()
	began := time.Now()
	for range ticks {
		err := game.Step(1)
		if _, unread := game.State(); cmp.Or(err, unread) != nil {
			return 0, cmp.Or(err, unread)
		}
	}
	return float64(ticks) / time.Since(began).Seconds(), nil
}
