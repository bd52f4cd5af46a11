package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"example.com/framestep/internal/explore/check"
	"example.com/framestep/internal/explore/finding"
	"example.com/framestep/internal/explore/fuzz"
	"github.com/go-json-experiment/json"
)

// catchProject has the game of testdata/catch in "my game", and a set-up that gives it a small window.
func catchProject(t *testing.T, files map[string]string) project {
	files["small.js"] = "export const options = { width: 320, height: 200 };"
	p := newProject(t, files)
	if err := os.CopyFS(filepath.Join(p.dir, "my game"), os.DirFS("testdata/catch")); err != nil {
		t.Fatal(err)
	}
	return p
}

func reportOf[T any](p project, status int, args ...string) (report T) {
	p.Helper()
	started := p.start(filepath.Join(binDir, "framestep"), append(args, "--setup=small.js", "--reporter=json")...)
	p.finish(started, status)
	if err := json.Unmarshal(started.stdout.Bytes(), &report); err != nil {
		p.Fatal(err)
	}
	return report
}

func (p project) mend(old, mended string) {
	path := filepath.Join(p.dir, "my game", "catch.js")
	source, err := os.ReadFile(path)
	if err == nil {
		err = os.WriteFile(path, []byte(strings.Replace(string(source), old, mended, 1)), 0o644)
	}
	if err != nil {
		p.Fatal(err)
	}
}

func TestCheckFindsItsWayIntoAHealthyGame(t *testing.T) {
	p := catchProject(t, map[string]string{})
	report := reportOf[check.Report](p, statusWell, "check", "my game", "--ticks=120")
	if !slices.Equal(report.Controls, []string{"clicks", "KeyJ", "KeyL"}) || len(p.glob(report.Sheet)) != 1 || !report.Repeats {
		t.Error(report.Text())
	}
}

func TestCheckWritesTestsThatFailUntilTheFix(t *testing.T) {
	p := catchProject(t, map[string]string{})
	report := reportOf[check.Report](p, statusFailed, "check", "my game/index.html?started&error&asset&nan&chance", "--ticks=600")
	report.Notes = slices.DeleteFunc(report.Notes, func(note finding.Finding) bool { return note.Kind == finding.Late })
	wantText(t, report.Text(), "3 findings, 2 notes",
		"BROKEN asset  drop.png did not load: 404", "BROKEN error  TypeError: Cannot read properties of undefined (reading 'grab')  (tick 700)", "plant (catch.js:19)",
		"BROKEN nan  state.basket.x became NaN", "NOTE escape  SubtleCrypto.generateKey", "differ: at tick 26 state.luck is")
	rerun := []string{"test"}
	for _, found := range report.Findings {
		rerun = append(rerun, found.File)
	}
	wantText(t, p.run(statusFailed, rerun...), "0 passed, 3 failed")
	p.mend("  plant();\n", "")
	wantText(t, p.run(statusWell, rerun...), "3 passed")
}

func TestFuzzWritesATestThatFailsUntilTheFix(t *testing.T) {
	p := catchProject(t, map[string]string{})
	p.mend(`"KeyJ"`, `"ArrowLeft"`)
	report := reportOf[fuzz.Report](p, statusFailed, "fuzz", "my game/index.html?started", "--findings=1", "--invariant", "s => s.basket.x > 150 // the left is out of bounds")
	wantText(t, report.Text(), "FOUND invariant", "(tick 4)", "1 move,", "{basket: {x: 148}}")
	wantText(t, p.run(statusFailed, "test", report.Findings[0].File), "toSatisfy")
	p.mend("basket.x, 0)", "basket.x, 151)")
	p.run(statusWell, "test", report.Findings[0].File)
}

func TestFuzzRefusesInvariantsThatCannotBeMeant(t *testing.T) {
	p := catchProject(t, map[string]string{})
	for invariant, want := range map[string]string{
		"s => s.x >":         "does not parse",
		"basket.x > 0":       "is no function",
		"s => s.frames > 0":  "is false at tick 0, before any input, where the state has {frames: 0}",
		"s => s.boss.hp > 0": "on every state of 50 ticks, it threw TypeError",
	} {
		wantText(t, p.run(statusUsage, "fuzz", "my game", "--ticks=50", "--invariant", invariant), want)
	}
	wantText(t, p.run(statusUsage, "check", "mailbox:box"), "is a live game")
	wantText(t, p.run(statusUsage, "check", "."), "my game/index.html")
	wantText(t, p.run(statusUsage, "fuzz", "small.js"), "is not a page")
}

func TestFuzzConfirmsNothingInAGameThatDoesNotRepeat(t *testing.T) {
	p := catchProject(t, map[string]string{})
	report := reportOf[fuzz.Report](p, statusFailed, "fuzz", "my game/index.html?chance", "--findings=1", "--invariant", "s => s.frames < 30")
	wantText(t, report.Text(), "UNCONFIRMED invariant", "the game does not repeat", "at tick 26 state.luck is")
}

func TestRepeatExplainsFlakes(t *testing.T) {
	p := catchProject(t, map[string]string{"a.play.js": `
		test("varies", () => { const game = open("./my game/index.html?chance"); game.step(60); game.close(); });
		test("steady", () => { open("./my game").step(60); });
		test("by seed", () => { expect(open("./my game").status().seed % 2).toBe(1); });`})
	output := p.run(statusWell, "test", "--repeat=2")
	wantText(t, output, "FLAKY a.play.js  varies\n  on one seed, 2 passed and 0 failed, with 2 last states\n  at tick 26 state.luck is ")
	if strings.Count(output, "FLAKY") != 1 {
		t.Error(output)
	}
	wantText(t, p.run(statusFailed, "test", "--repeat=4", "--seed=3", "--grep=seed"), "SEEDS a.play.js  by seed\n  fails on 2 of 4 seeds: 4, 6")
}
