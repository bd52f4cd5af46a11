//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/go-json-experiment/json"
)

// village is a copy of the example, whose mod a test may edit.
type village struct{ project }

func newVillage(t *testing.T) village {
	top := filepath.Join(t.TempDir(), "mes mods #é")
	v := village{project{T: t, dir: filepath.Join(top, "examples", "village"), env: []string{"XDG_CACHE_HOME=" + t.TempDir()}}}
	for _, folder := range []string{"agents/dotnet", "examples/village/game", "examples/village/mod"} {
		if err := os.CopyFS(filepath.Join(top, folder), os.DirFS(filepath.Join("../..", folder))); err != nil {
			t.Fatal(err)
		}
	}
	for _, name := range []string{"run.sh", "village.ts", "smoke.play.ts"} {
		text, err := os.ReadFile(filepath.Join("../../examples/village", name))
		if err != nil {
			t.Fatal(err)
		}
		v.write(name, string(text))
	}
	return v
}

func (v village) in(t *testing.T) village {
	v.T = t
	return v
}

func (v village) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(v.dir, name))
	return string(text)
}

func (v village) write(name, text string) {
	if err := os.WriteFile(filepath.Join(v.dir, name), []byte(text), 0o600); err != nil {
		v.Fatal(err)
	}
}

// play runs body as a test.
func (v village) play(status int, body string) string {
	v.Helper()
	v.write("case.play.ts", `import { test, expect, open } from "framestep"; import { openVillage, openSpectating } from "./village";
		test("case", () => {`+body+`});`)
	return v.run(status, "test", "case.play.ts")
}

func (v village) pid() int {
	var agent struct {
		PID int `json:"pid"`
	}
	if err := json.Unmarshal([]byte(v.read(".mailbox/agent.json")), &agent); err != nil {
		v.Fatal(err)
	}
	return agent.PID
}

// await has a limit only so that a broken test ends.
func (v village) await(name, text string, count int) {
	v.Helper()
	for deadline := time.Now().Add(time.Minute); strings.Count(v.read(name), text) < count; time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			v.Fatalf("%s lacks %q:\n%s", name, text, v.read(name))
		}
	}
}

// TestVillage provokes what goes wrong with a harness that is written by hand for such a game. The cases
// share one game, in this order, since it is slow to start.
func TestVillage(t *testing.T) {
	t.Parallel()
	top := newVillage(t)
	quit := []string{"down", "--session=village-test", "--quit", "--game=mailbox:.mailbox"}
	defer top.run(statusWell, quit...)
	try := func(name string, body func(v village)) { t.Run(name, func(t *testing.T) { body(top.in(t)) }) }

	try("the game never opens", func(v village) {
		wantText(v.T, v.play(statusInconclusive, `openVillage({ launch: ["sh", "-c", "echo Cannot run as root user >&2; exit 1"] });`),
			"the launch failed", "exit status 1", "Cannot run as root user")
	})
	try("steps run before the world is ready", func(v village) {
		v.play(statusWell, `const game = openVillage({ reset: false });
			if (game.status().phase === "booting") expect(() => game.debug.pick_unit()).toThrow("Call wait_world first");`)
		v.await(".mailbox/launch.log", "[framestep] detach", 1)
		v.write(".mailbox/commands.jsonl", `{"ops":[{"op":"call","name":"wait_world"}]}
			{"ops":[{"op":"call","name":"dismiss_windows"}]}
			{"id":"pick","ops":[{"op":"call","name":"pick_unit","args":["crab"]}]}`)
		v.await(".mailbox/last-result.json", `"pick"`, 1)
		wantText(v.T, v.read(".mailbox/last-result.json"), `"species":"crab"`)
	})
	try("the commands are rewritten to the same length", func(v village) {
		for i, species := range []string{"sheep", "human", "human"} {
			v.write(".mailbox/commands.jsonl", `{"ops":[{"op":"call","name":"pick_unit","args":["`+species+`"]}]}`+"\n")
			v.await(".mailbox/results.jsonl", `"species":"`+species+`"`, max(i, 1))
		}
	})
	try("the tip names one species and the focus is another", func(v village) {
		wantText(v.T, v.play(statusFailed, `const game = openSpectating();
			try { game.debug.pick_unit("wolf"); } finally { expect(game).toPass("tip_matches_unit"); }`), "no unit for asset wolf is alive")
	})
	try("a spawn dies on a bad tile", func(v village) {
		wantText(v.T, v.play(statusFailed, `openSpectating().debug.spawn("wolf", 0, 0);`), "the wolf died at once: its tile is Water")
	})
	try("the director moves on while the test is busy", func(v village) {
		v.play(statusWell, `const game = openSpectating();
			game.debug.fast_timing();
			game.debug.remember_focus();
			game.step(20);
			expect(game).toPass("focus_same");
			game.debug.freeze_director(false);
			game.step(20);
			expect(game).not.toPass("focus_same");`)
	})
	try("the director's tests take for ever", func(v village) {
		wantText(v.T, v.play(statusFailed, `const game = openSpectating();
			const hasMovedOn = (state) => state.director.tier !== "Discovery";
			game.debug.pick_unit("auto", "Discovery");
			game.debug.freeze_director(false);
			game.debug.fast_timing();
			game.until(hasMovedOn, { within: 20 });
			game.debug.fast_timing(false);
			game.debug.set_speed(100);
			game.debug.pick_unit("auto", "Discovery");
			game.until(hasMovedOn, { within: 20 });`), "case.play.ts:11", "still false after 20 ticks", `"Discovery"`)
	})
	try("the game is quit after the tests", func(v village) {
		before := v.pid()
		v.run(statusWell, "test", "--tag=critical_smoke", "--repeat=2")
		wantText(v.T, v.read(".mailbox/launch.log"), "[framestep] command call pick_unit", "[framestep] assert PASS health()", "[framestep] picture 640 x 360")
		if v.pid() != before || syscall.Kill(before, 0) != nil {
			v.Error("the game has not outlived its tests")
		}
	})
	try("an idle session gives way", func(v village) {
		do := func(status int, args ...string) string {
			return v.run(status, append([]string{"do", "--session=village-test"}, args...)...)
		}
		wantText(v.T, do(statusWell, "--game=mailbox:.mailbox", `game.scenario("spectating").clock`), "live")
		v.play(statusWell, `openSpectating().debug.rename_focus("Tested");`)
		wantText(v.T, do(statusWell, "game.state.tip"), "Tested the human")
		do(statusWell, "--save=saved.play.ts")
		wantText(v.T, v.read("saved.play.ts"), `open("mailbox:./.mailbox"`)
	})
	try("the old mod is still loaded after an edit", func(v village) {
		v.write("mod/Director.cs", strings.Replace(v.read("mod/Director.cs"), "{ 0, 4, 6, 8 }", "{ 0, 7, 6, 8 }", 1))
		before := v.pid()
		wantText(v.T, v.play(statusInconclusive, `openVillage({ launch: ["mono", "bin/Village.exe"] });`),
			"runs an older build", "Director.cs has changed since that was compiled", "keeps a compiled copy")
		v.play(statusWell, `expect(openSpectating().state.director.dwell).toBe(7);`)
		if v.pid() == before {
			v.Error("the game has not been launched again")
		}
	})
	try("the options of a stepped game are refused", func(v village) {
		for options, want := range map[string]string{"hz: 30": "Leave out hz and deltas", "width: 100": "window is 640 × 360"} {
			wantText(v.T, v.play(statusInconclusive, fmt.Sprintf("openVillage({ %s });", options)), want)
		}
		wantText(v.T, v.play(statusInconclusive, "openVillage().profile(5);"), "profile is not available on the dotnet host")
	})
	try("down --quit ends it", func(v village) {
		wantText(v.T, v.run(statusWell, quit...), "ended the game of mailbox:")
		wantText(v.T, v.play(statusInconclusive, `open("mailbox:.mailbox");`), "no running game reads the mailbox")
	})
}
