package main

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"

	"example.com/framestep/internal/suite/results"
	processes "github.com/shirou/gopsutil/v4/process"
)

// counter is a game whose x goes up by speed on each tick.
func counter(speed int) string {
	return fmt.Sprintf(`<script>
		let x = 0;
		requestAnimationFrame(function loop() { x += %d; requestAnimationFrame(loop); });
		framestep.expose({ state: () => ({ x }) });
	</script>`, speed)
}

func TestFailureReport(t *testing.T) {
	p := newProject(t, map[string]string{
		"good/index.html": counter(1),
		"bad/index.html":  counter(2),
		"tests/a.play.ts": "test('counts up', () => {\n  const game = open();\n  game.step(3);\n  expect(game.state.x).toBe(3);\n});",
	})
	wantText(t, p.run(statusFailed, "test", "--game", "good", "--game", "bad"),
		`PASS tests/a.play.ts  counts up  (game good, 3 ticks)
FAIL tests/a.play.ts:5  counts up  (game bad, seed 1, tick 3)
  expected 6 to be 3
  expected 3
  actual   6
  at       tests/a.play.ts:5  expect(game.state.x).toBe(3);
  picture  framestep-out/`, `/failure.png
  rerun    framestep test tests/a.play.ts --grep "counts up" --game bad --seed 1
`, "\n1 passed, 1 failed in ")
	if pictures := p.glob("framestep-out/*/a/counts-up-*/failure.png"); len(pictures) != 1 {
		t.Errorf("the pictures are %q, want one", pictures)
	}
}

func TestNoBrowserIsNeverAPass(t *testing.T) {
	p := newProject(t, map[string]string{"index.html": counter(1), "a.play.ts": `
		test("plain", () => { open("."); });
		test("caught", () => { try { open("."); } catch {} });
		test("caught, then wrong", () => { try { open("."); } catch {} expect(1).toBe(2); });
		test("any error", () => expect(() => open(".")).toThrow());
		test.fails("declared", () => { open("."); });`})
	wantText(t, p.run(statusWell, "doctor"), "ok       browser")
	p.env = []string{"FRAMESTEP_BROWSER=" + filepath.Join(p.dir, "gone")}
	wantText(t, p.run(statusInconclusive, "doctor"), "missing  browser")
	got := describe(p.results(statusInconclusive), func(r results.Result) any { return r.Verdict })
	if want := "inconclusive inconclusive inconclusive inconclusive inconclusive"; got != want {
		t.Errorf("the verdicts are %s", got)
	}
}

func TestSignalEndsTheRunCleanly(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a process cannot be sent these signals")
	}
	for signal, endless := range map[os.Signal]string{os.Interrupt: "for (;;);", syscall.SIGTERM: "game.step(1e9);"} {
		p := newProject(t, map[string]string{"index.html": counter(1), "a.play.ts": `test("done", () => {});
			test("endless", () => { const game = open("."); attach("begun", ""); ` + endless + ` });
			test("never", () => {});`})
		temporary := t.TempDir()
		p.env = []string{"TMPDIR=" + temporary}
		started := p.start(filepath.Join(binDir, "framestep"), "test", "--jobs=1")
		p.awaitAttachment("begun.txt")
		if err := started.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		wantText(t, p.finish(started, statusInconclusive), "INCONCLUSIVE a.play.ts:3  endless", "1 test still to start", "1 passed, 2 inconclusive")
		if left, _ := os.ReadDir(temporary); len(left) > 0 {
			t.Errorf("%v left %v behind", signal, left)
		}
	}
}

func TestKilledBrowserIsInconclusive(t *testing.T) {
	p := newProject(t, map[string]string{"index.html": counter(1), "a.play.ts": `
		test("loses its browser", () => { const game = open("."); attach("begun", ""); try { game.step(1e9); } catch {} });
		test("gets a new one", () => { open(".").step(); });`})
	started := p.start(filepath.Join(binDir, "framestep"), "test", "--jobs=1")
	p.awaitAttachment("begun.txt")
	for _, browser := range descendants(&processes.Process{Pid: int32(started.Process.Pid)}) {
		_ = browser.Kill() // it may have gone with its parent
	}
	wantText(t, p.finish(started, statusInconclusive), "INCONCLUSIVE a.play.ts:3  loses its browser", "PASS a.play.ts  gets a new one")
}

// awaitAttachment returns once a running test has attached a file of that name.
func (p project) awaitAttachment(name string) {
	for deadline := time.Now().Add(time.Minute); p.glob("framestep-out/*/*/*/"+name) == nil; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.Fatalf("no test has attached %s", name)
		}
	}
}

func descendants(parent *processes.Process) (all []*processes.Process) {
	children, _ := parent.Children() // having none is an error
	for _, child := range children {
		all = append(append(all, child), descendants(child)...)
	}
	return all
}
