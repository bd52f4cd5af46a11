package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	processes "github.com/shirou/gopsutil/v4/process"
)

// walker is a game whose x goes up by speed on each tick that ArrowRight is down.
func walker(speed int) string {
	return fmt.Sprintf(`const state = { x: 0, map: Array.from({ length: 3000 }, (_, id) => ({ id })) };
		let isDown = false;
		onkeydown = () => { isDown = true; };
		onkeyup = () => { isDown = false; };
		requestAnimationFrame(function loop() { state.x += isDown ? %d : 0; requestAnimationFrame(loop); });
		framestep.expose({ state: () => state, verbs: { warp: { to(x) { state.x = x; } } }, scenarios: { far() { state.x = 99; } } });`, speed)
}

// newSession makes a project with the walker in "é game", and closes its session when the test ends.
func newSession(t *testing.T) project {
	p := newProject(t, map[string]string{"é game/index.html": `<script src="game.js"></script>`, "é game/game.js": walker(1)})
	t.Cleanup(func() {
		down := exec.Command(filepath.Join(binDir, "framestep"), "down")
		down.Dir = p.dir
		if printed, err := down.CombinedOutput(); err != nil {
			t.Errorf("down: %v\n%s", err, printed)
		}
	})
	return p
}

// do makes a call that must succeed, checks the value that it prints, and gives its standard error.
func (p project) do(want string, args ...string) string {
	p.Helper()
	started := p.start(filepath.Join(binDir, "framestep"), append([]string{"do"}, args...)...)
	if p.finish(started, statusWell); strings.TrimSpace(started.stdout.String()) != want {
		p.Errorf("do %q prints %q, want %q", args, &started.stdout, want)
	}
	return started.stderr.String()
}

// attach makes a file among the session's media, and gives its path.
func (p project) attach(name string) string {
	p.Helper()
	started := p.start(filepath.Join(binDir, "framestep"), "do", fmt.Sprintf("attach(%q, 1)", name))
	p.finish(started, statusWell)
	path, err := strconv.Unquote(strings.TrimSpace(started.stdout.String()))
	if err != nil {
		p.Fatalf("attach gives %s", &started.stdout)
	}
	return path
}

func (p project) write(name, text string) {
	p.Helper()
	if err := os.WriteFile(filepath.Join(p.dir, name), []byte(text), 0o644); err != nil {
		p.Fatal(err)
	}
}

func (p project) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(p.dir, name)) // a file that is missing is ""
	return string(text)
}

// server gives the process that serves the project's session, or nil.
func (p project) server() *processes.Process {
	all, _ := processes.Processes() // then none is found
	for _, candidate := range all {
		if args, _ := candidate.CmdlineSlice(); len(args) == 4 && args[1] == "serve-session" {
			if strings.HasPrefix(args[0], binDir) || strings.HasPrefix(args[0], p.dir) {
				return candidate
			}
		}
	}
	return nil
}

func TestDoKeepsTheGameAndTheVariables(t *testing.T) {
	p := newSession(t)
	wantText(t, p.run(statusUsage, "do", "game.tick"), "no game is open", "--game")
	p.do("3", "--game", "é game", `const walk = (n: number) => { game.hold("ArrowRight"); game.step(n); }; walk(3); game.state.x`)
	p.do("[5,5]", "--game", "./é game/", "walk(2)", "[game.tick, game.state.x]")
	wantText(t, p.do(`{"a":{"$":"NaN"}}`, `console.log("said"); { a: NaN }`), "said")

	wantText(t, p.run(statusFailed, "do", "walk(1)", "nothing.here", "walk(100)"), "nothing is not defined", "at line 2: nothing.here")
	wantText(t, p.run(statusFailed, "do", "walk(100)", "1 +* 2"), "SyntaxError", "at line 2")
	wantText(t, p.do("", "game.state.y"), "game.state has no y")
	wantText(t, p.run(statusUsage, "do", "--game", "é game", "--seed=2", "walk(100)"), "--seed")
	wantText(t, p.run(statusUsage, "do", "--game", ".", "walk(100)"), "this session has é game, at tick 6")
	wantText(t, p.run(statusUsage, "do", "--session", p.dir, "game.tick"), "no game is open", "has é game")
	p.do("6", "game.tick // none of those has stepped")
	wantText(t, p.run(statusWell, "do", "help()"), "\ngame.debug.warp.to(x)\n")

	cut := p.run(statusWell, "do", "game.state")
	if wantText(t, cut, `{"x":6,"map":[{"id":0},`, "more", "the largest: map", "--full"); len(cut) > 9000 {
		t.Errorf("the value has %d bytes", len(cut))
	}
	wantText(t, p.run(statusWell, "do", "--full", "game.state"), `{"id":2999}]}`)

	var queued []*process
	var ticks []string
	for range 4 {
		queued = append(queued, p.start(filepath.Join(binDir, "framestep"), "do", "for (let i = 0; i < 10; i++) game.step(); game.tick"))
	}
	for _, started := range queued {
		ticks = append(ticks, strings.TrimSpace(p.finish(started, statusWell)))
	}
	if slices.Sort(ticks); fmt.Sprint(ticks) != "[16 26 36 46]" {
		t.Errorf("four calls at once end at ticks %v", ticks)
	}

	p.do("2", "--seed=2", `open("é game"); game.status().seed`)
	wantText(t, p.run(statusWell, "down"), "closed é game")
	wantText(t, p.run(statusUsage, "do", "game.tick"), "no game is open")
	waitFor(t, "the server to leave", func() bool { return p.server() == nil })
	if left := p.glob("framestep-out/2*"); left != nil {
		t.Errorf("%q are left", left)
	}
}

func TestDoSavesAndReplays(t *testing.T) {
	p := newSession(t)
	p.do("", "--game", "é game", `let goal = 4; const unused = 1; game.hold("ArrowRight")`)
	p.do("4", "game.until((s) => s.x >= goal)")
	p.do("4", `game.eval("state.x")`)
	p.run(statusFailed, "do", "game.debug.typo()")
	p.do("", "game.step(1 + Math.floor(Math.random() / 2))", "game.step()", "expect(game.tick).toBe(6)")
	p.do(`{"x":6}`, "({ x: game.state.x })")
	p.run(statusWell, "do", "game.shot()")
	wantText(t, p.do("", "--save", "tests/walks-right.play.ts"), "which passes")
	const want = `import { expect, open, test } from "framestep";

test("walks right", () => {
  const game = open("../é game", {seed: 1});
  let goal = 4;
  game.hold("ArrowRight");
  game.until((s) => s.x >= goal);
  game.step(2);
  expect(game.tick).toBe(6);
  expect({ x: game.state.x }).toEqual({x: 6});
});
`
	if got := p.read("tests/walks-right.play.ts"); got != want {
		t.Errorf("the play file is\n%s", got)
	}

	p.write("mine.play.ts", "precious")
	for _, name := range []string{"mine.play.ts", "notes.txt", "mine.play.ts/below.play.ts"} {
		p.run(statusUsage, "do", "game.step(100)", "--save", name)
	}
	p.write("é game/notes.txt", "no part of the game")
	if said := p.do("6", "game.tick"); said != "" || p.read("mine.play.ts") != "precious" {
		t.Errorf("a call says %q, or a refused save has written", said)
	}

	meanwhile := filepath.Join(filepath.Dir(p.attach("first.txt")), "meanwhile.play.ts")
	p.run(statusUsage, "do", `attach("meanwhile.play.ts", "precious")`, "--save", meanwhile)
	if text, _ := os.ReadFile(meanwhile); string(text) != "precious" {
		t.Errorf("a file that was made during the call now holds %q", text)
	}

	p.write("é game/game.js", "throw new Error('half typed')")
	wantText(t, p.do("6", "game.state.x"), "changed since the game was opened: é game/game.js", "--replay")
	wantText(t, p.run(statusFailed, "do", "--replay"), "half typed", "the session is as it was")
	p.write("é game/game.js", walker(2))
	wantText(t, p.do("[6,12,4]", "--replay", "[game.tick, game.state.x, goal]"), "the state differs")
	if said := p.do("12", "game.state.x", "--save", "tests/walks-right.play.ts"); strings.Contains(said, "changed") {
		t.Errorf("after a replay a call says %q", said)
	}
	wantText(t, p.read("tests/walks-right.play.ts"), "game.step(6);", "toBe(12)")
	p.run(statusWell, "test", "tests")
}

func TestDoSurvivesInterruptionsAndLosses(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent Ctrl-C")
	}
	p := newSession(t)
	p.do("", "--game", "é game", `const kept = 1; game.hold("ArrowRight"); game.step(5)`)
	for i, endless := range []string{"for (;;) try { for (;;); } catch {}", "game.step(1e9)"} {
		started := p.start(filepath.Join(binDir, "framestep"), "do", fmt.Sprintf(`attach("begun%d", "")`, i), endless)
		waitFor(t, "the call to begin", func() bool { return p.glob(fmt.Sprintf("framestep-out/*/begun%d.txt", i)) != nil })
		if err := started.Process.Signal(os.Interrupt); err != nil {
			t.Fatal(err)
		}
		wantText(t, p.finish(started, statusInconclusive), "The game stays open")
		p.do("[1,true]", "[kept, game.state.x === game.tick]")
	}

	p.do("", `open("é game"); game.hold("ArrowRight"); game.step(7)`)
	if err := p.server().Kill(); err != nil {
		t.Fatal(err)
	}
	waitFor(t, "the server to die", func() bool { return p.server() == nil })
	for _, args := range [][]string{{"do", "--game", "é game", "game.tick"}, {"do", "game.tick"}} {
		wantText(t, p.run(statusInconclusive, args...), "is lost, at tick 7", "its server was killed", "framestep do --replay")
	}
	p.do("7", "--replay", "game.state.x")

	newer := filepath.Join(p.dir, "newer")
	program, err := os.ReadFile(filepath.Join(binDir, "framestep"))
	if err != nil || os.WriteFile(newer, append(program, 0), 0o700) != nil {
		t.Fatal("cannot copy the program", err)
	}
	wantText(t, p.finish(p.start(newer, "do", "game.tick"), statusInconclusive), "another build of framestep")
	wantText(t, p.do("0", "--game", "é game", "game.tick"), "in place of the game that was lost at tick 7")
}

func TestDoAfterACrash(t *testing.T) {
	p := newSession(t)
	target := strings.TrimPrefix(unruly, "--game=")
	p.do("", fmt.Sprintf(`open(%q, { args: ["panic"] }); const kept = 1; game.step(3)`, target))
	wantText(t, p.run(statusFailed, "do", "game.step(9)"), "at tick 5 the game crashed", "is lost")
	wantText(t, p.run(statusInconclusive, "do", unruly, "game.tick"), "the game crashed", "--replay")
	wantText(t, p.do("", "--save", "crash.play.ts"), "has not been run")
	wantText(t, p.run(statusFailed, "test"), "at tick 5 the game crashed")
	p.do("[true,1]", "--replay", "[game.tick >= 3 && game.tick < 5, kept]")
}

func TestConsoleSharesTheSession(t *testing.T) {
	p := newSession(t)
	console := func(status int, typed string) string {
		p.write("typed", typed)
		return p.finish(p.start("bash", "-c", `framestep console --game "é game" < typed`), status)
	}
	wantText(t, console(statusFailed, "function twice(n) {\n  return 2 * n;\n}\nnope\ngame.step(twice(2))\n{ tick:\n game.tick }\n"), "{tick: 4}", "nope is not defined")
	wantText(t, p.run(statusUsage, "do", "game.tick"), "no game is open")

	p.do("", "--game", "é game", "game.step(2)")
	wantText(t, console(statusWell, "game.step()\ngame.tick\n.save a.play.ts\n.exit\ngame.step()\n"), "3\n", "which passes")
	p.do("3", "game.tick")
}

func TestMCPWithTheOfficialClient(t *testing.T) {
	p := newSession(t)
	script, _ := filepath.Abs("testdata/mcp.mjs")
	p.finish(p.start("node", script), statusWell)
	waitFor(t, "the server to leave", func() bool { return p.server() == nil })
}

func TestTypesOfAGame(t *testing.T) {
	p := newSession(t)
	p.write("framestep.d.ts", p.run(statusWell, "types", "--game", "é game"))
	p.write("a.play.ts", `import { open } from "framestep";
		const game = open();
		const id: number = game.state.map[0].id;
		game.debug.warp.to(id);
		game.scenario("far");
		game.until((state) => state.x > 1);
		// @ts-expect-error
		game.debug.warp.too(1);
		// @ts-expect-error
		game.scenario("near");
		// @ts-expect-error
		game.until((state) => state.y > 1);`)
	tsc, _ := filepath.Abs("../../node_modules/typescript/bin/tsc")
	p.finish(p.start("node", tsc, "--noEmit", "--strict", "--lib", "esnext,dom", "framestep.d.ts", "a.play.ts"), statusWell)
	if left := p.glob("framestep-out/2*"); left != nil {
		t.Errorf("%q are left", left)
	}
}
