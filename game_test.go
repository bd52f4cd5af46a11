package framestep_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"example.com/framestep"
)

var pool = framestep.NewPool()

func TestMain(m *testing.M) {
	status := m.Run()
	if err := pool.Close(); err != nil {
		fmt.Println(err)
		status = 1
	}
	os.Exit(status)
}

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, words string, inconclusive bool) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), words) || errors.Is(err, framestep.ErrInconclusive) != inconclusive {
		t.Fatalf("got %v; want an error with %q, inconclusive: %v", err, words, inconclusive)
	}
}

func openIn(t *testing.T, pool *framestep.Pool, target string) *framestep.Game {
	t.Helper()
	game, err := pool.Open(t.Context(), target, framestep.Options{})
	check(t, err)
	t.Cleanup(func() { check(t, game.Close()) })
	return game
}

func openWalker(t *testing.T) *framestep.Game {
	t.Helper()
	return openIn(t, pool, "testdata/walker")
}

func hashOf(t *testing.T, game *framestep.Game) string {
	t.Helper()
	hash, err := game.Hash()
	check(t, err)
	return hash
}

func TestStateDecodes(t *testing.T) {
	game := openWalker(t)
	check(t, game.Hold("ArrowRight"))
	taken, err := game.Until(func(state framestep.Value) (bool, error) { return state.Get("x").Float() == 7, nil })
	check(t, err)
	state, err := game.State()
	var walker struct{ X int }
	check(t, err, state.Decode(&walker))
	if taken != 7 || walker.X != 7 || state.Get("y").Exists() {
		t.Errorf("after %d ticks the state is %v; want x = 7 after 7", taken, state)
	}
}

// playAtRandom makes the same calls for the same seed. Between them, and in the middle of each step, it calls pause.
func playAtRandom(t *testing.T, game *framestep.Game, seed uint64, pause func()) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 0))
	for range 30 {
		number := random.IntN(6)
		switch random.IntN(7) {
		case 0:
			check(t, game.Hold("ArrowRight"))
		case 1:
			check(t, game.Release("ArrowRight"))
		case 2:
			check(t, game.Tap("ArrowRight", framestep.TapOptions{Ticks: number + 1}))
		case 3:
			check(t, game.Click(float64(10*number), 5))
		case 4:
			_, err := game.Debug("pose.at", number)
			check(t, err)
		default:
			if pause == nil {
				check(t, game.Step(2*number))
				continue
			}
			check(t, game.Step(number))
			pause()
			check(t, game.Step(number))
		}
		if pause != nil {
			pause()
		}
	}
}

func TestReadsSplitStepsAndReplaysGiveTheSameRun(t *testing.T) {
	for seed := range uint64(3) {
		plain, watched, replayed := openWalker(t), openWalker(t), openWalker(t)
		playAtRandom(t, plain, seed, nil)
		playAtRandom(t, watched, seed, func() {
			_, stateErr := watched.State()
			_, pixelErr := watched.Pixel(0, 0)
			check(t, stateErr, pixelErr)
		})
		check(t, watched.Journal().Replay(replayed))
		if want := hashOf(t, plain); hashOf(t, watched) != want || hashOf(t, replayed) != want {
			t.Errorf("seed %d: plain %s, watched %s, replayed %s", seed, want, hashOf(t, watched), hashOf(t, replayed))
		}
	}
}

func TestJournalPrintsAPlayFile(t *testing.T) {
	game := openWalker(t)
	check(t, game.Tap("Space", framestep.TapOptions{Ticks: 2}), game.Step(2), game.Step(3), game.ClickRegion(framestep.Region{Name: "html"}))
	_, err := game.Debug("pose.at", 1.5)
	check(t, err)
	_, err = game.Eval("missing()")
	wantError(t, err, "ReferenceError", false)

	got, err := game.Journal().Print(`a "walk"`, `"."`)
	check(t, err)
	want := `import { expect, open, test } from "framestep";

test("a \"walk\"", () => {
  const game = open(".");
  game.tap("Space", {ticks: 2});
  game.step(5);
  game.click("html");
  game.debug.pose.at(1.5);
  expect(() => game.eval("missing()")).toThrow();
});
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestBadOptionsAreRefused(t *testing.T) {
	for words, options := range map[string]framestep.Options{
		"hz is -1. Give a number from":     {Hz: -1},
		"width is 99999":                   {Width: 99999},
		"hz and deltas both":               {Hz: 30, Deltas: []float64{1}},
		"each above 0":                     {Deltas: []float64{16, 0}},
		`draw is "none". Give one of`:      {Draw: "none"},
		`epoch "tomorrow" is not a date`:   {Epoch: "tomorrow"},
		`timezone "Mars/Tharsis"`:          {Timezone: "Mars/Tharsis"},
		"the expose option failed with Re": {Expose: "() => missing"},
	} {
		_, err := pool.Open(t.Context(), "testdata/walker", options)
		wantError(t, err, words, false)
	}
	_, err := pool.Open(t.Context(), "testdata/absent", framestep.Options{})
	wantError(t, err, "does not exist", false)
}

func TestAClosedGameSaysSo(t *testing.T) {
	game := openWalker(t)
	wantError(t, game.Step(-1), "step(-1): a number of ticks", false)
	check(t, game.Step(2), game.Close())
	wantError(t, game.Step(1), "the game is closed", false)
	if game.Tick() != 2 {
		t.Errorf("tick = %d, want 2", game.Tick())
	}
}
