package main

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"example.com/framestep/internal/suite/results"
	processes "github.com/shirou/gopsutil/v4/process"
)

func TestPageCannotReadTheSuite(t *testing.T) {
	t.Parallel()
	const secret = "the answer"
	p := newProject(t, map[string]string{
		"builds/a/index.html": counter(1), "builds/a/own.txt": secret, "builds/b/index.html": secret,
		"suite/answers.json": `"` + secret + `"`,
		"suite/helper.ts":    `import { open } from "framestep"; export const start = open; // ` + secret,
		"suite/a.play.ts": `import answer from "./answers.json"; import { start } from "./helper";
			const reads = (game, path) => game.eval((path) => fetch(path).then((r) => r.text(), () => ""), path).includes(answer);
			test("from its own folder", () => {
				const game = start({ errors: "collect" });
				expect(reads(game, "own.txt")).toBe(true);
				for (const path of ["../../suite/answers.json", "..%2f..%2fsuite/answers.json", "link/answers.json", "../b/index.html"])
					expect(reads(game, path), path).toBe(false);
			});
			test("from a root that holds the suite", () => {
				const game = start({ root: ".." });
				for (const path of ["/suite/a.play.ts", "/suite/helper.ts", "/suite/HELPER.ts?raw"]) expect(reads(game, path), path).toBe(false);
			});`,
	})
	if err := os.Symlink(filepath.Join(p.dir, "suite"), filepath.Join(p.dir, "builds/a/link")); err != nil && runtime.GOOS != "windows" {
		t.Fatal(err)
	}
	p.run(statusWell, "test", "--game=builds/a")
}

// When one build uses up the memory, the system may kill the process of another.
func TestBuildKilledBesideAnotherRunsAgain(t *testing.T) {
	t.Parallel()
	p := newProject(t, map[string]string{
		"builds/a/index.html": counter(1), "builds/b/index.html": counter(2), "builds/a/turn.txt": "first",
		"a.play.ts": `test("counts", () => {
			const game = open();
			if (game.eval(() => fetch("turn.txt").then((r) => r.text())) === "first") { attach("begun", ""); game.step(1e9); }
		});`,
	})
	started := p.start(filepath.Join(binDir, "framestep"), "test", "--builds=builds", "--jobs=2")
	p.awaitAttachment("begun.txt")
	p.edit("builds/a/turn.txt", func([]byte) []byte { return []byte("second") })
	for _, child := range descendants(&processes.Process{Pid: int32(started.Process.Pid)}) {
		_ = child.Kill() // it may have gone with its parent
	}
	wantText(t, p.finish(started, statusWell), "2 passed")
}

func TestFourAtOnceInOneFolder(t *testing.T) {
	t.Parallel()
	p := newProject(t, map[string]string{"index.html": strider(1), "a.play.ts": `
		test("looks right", () => expect(open(".", { width: 64, height: 36 })).toMatchShot("start"));`})
	for _, args := range [][]string{{"test", "--update"}, {"report"}} {
		var together []*process
		for range 4 {
			together = append(together, p.start(filepath.Join(binDir, "framestep"), args...))
		}
		for _, started := range together {
			wantText(t, p.finish(started, statusWell), "1 passed")
		}
	}
	for pattern, want := range map[string]int{"a.shots/*": 1, "framestep-out/*/results.jsonl": 4, "framestep-out/report/data/*": 2, "framestep-out/.*": 1} {
		if got := p.glob(pattern); len(got) != want {
			t.Errorf("%s matches %q, want %d", pattern, got, want)
		}
	}
	if got := describe(p.results(statusWell), func(r results.Result) any { return r.Verdict }); got != "pass" {
		t.Errorf("the next run gives %s", got)
	}
}
