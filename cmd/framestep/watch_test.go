package main

import (
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestWatchRunsWhatAChangeTouches(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent Ctrl-C")
	}
	const head = `import { test, expect, open } from "framestep";`
	p := newProject(t, map[string]string{
		"game/index.html": `<script type="module" src="main.ts"></script>`,
		"game/main.ts":    `import { speed } from "./speed"; framestep.expose({ state: () => ({ speed }) });`,
		"game/speed.ts":   "export const speed = 1;",
		"a.play.ts":       `test("plays", () => expect(open("./game").state.speed).toBe(1));`,
		"b.play.ts":       `import { two } from "./two"; test("counts", () => expect(two).toBe(2));`,
		"two.ts":          "export const two = 2;",
	})
	started := p.start("bash", "-c", "exec framestep test --watch > game/printed.txt 2>&1")
	runs := 0
	wantRun := func(verdicts ...string) {
		t.Helper()
		runs++
		waitFor(t, "a run", func() bool { return strings.Count(p.read("game/printed.txt"), "Watching") >= runs })
		var got []string
		for line := range strings.Lines(strings.Split(p.read("game/printed.txt"), "Watching")[runs-1]) {
			if strings.HasPrefix(line, "PASS") || strings.HasPrefix(line, "FAIL") {
				got = append(got, line[:6])
			}
		}
		if !slices.Equal(got, verdicts) {
			t.Fatalf("run %d gives %q, want %q:\n%s", runs, got, verdicts, p.read("game/printed.txt"))
		}
	}
	// A file is replaced in one step, so that no run can see it half written.
	save := func(name, text string) {
		p.write(".draft", text)
		p.finish(p.start("mv", ".draft", name), statusWell)
	}
	wantRun("PASS a", "PASS b")
	save("game/notes.txt", "no part of the game")
	save("two.ts", "export const two = 3;")
	wantRun("FAIL b")
	save("game/speed.ts", "export const speed = 2;")
	wantRun("FAIL a")
	save("b.play.ts", head+`import "./later"; test("counts", () => {});`)
	wantRun("FAIL b")
	save("later.ts", "")
	wantRun("PASS b")
	save("c.play.ts", head+`test("is new", () => {});`)
	wantRun("PASS c")
	save("game/speed.ts", "export const speed = 1;")
	wantRun("PASS a")

	if err := started.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	p.finish(started, statusWell)
	wantText(t, p.run(statusUsage, "test", "--watch", "--resume"), "neither --resume")
}
