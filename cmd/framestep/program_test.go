package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"example.com/framestep/internal/suite/results"
	system "github.com/shirou/gopsutil/v4/process"
)

// unruly is the flag for a Go game of 65 × 37 grey pixels, of which the one at (tick, 0) has 10 more of red.
var unruly = func() string {
	path, _ := filepath.Abs("../../internal/host/program/testdata/unruly")
	return "--game=" + path
}()

func TestKillingFramestepEndsAHungGame(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux ends a process with its parent")
	}
	p := newProject(t, map[string]string{"a.play.ts": `test("hangs", () => {
		const game = open({ args: ["sleep"] }); attach("pid", String(game.state.pid)); game.step(9); });`})
	temporary := t.TempDir()
	p.env = []string{"TMPDIR=" + temporary}
	started := p.start(filepath.Join(binDir, "framestep"), "test", unruly)
	waitFor(t, "the game to start", func() bool { return p.glob("framestep-out/*/a/*/pid.txt") != nil })
	time.Sleep(200 * time.Millisecond)
	text, _ := os.ReadFile(p.glob("framestep-out/*/a/*/pid.txt")[0])
	pid, err := strconv.Atoi(string(text))
	if err != nil || started.Process.Kill() != nil {
		t.Fatalf("cannot kill framestep, or %q is no process", text)
	}
	p.finish(started, -1)
	waitFor(t, "the game to end", func() bool {
		states, err := (&system.Process{Pid: int32(pid)}).Status()
		return err != nil || states[0] == system.Zombie
	})
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("%v are left", left)
	}
}

func waitFor(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s", what)
		}
	}
}

func TestVideoIsVP9InGameTime(t *testing.T) {
	p := newProject(t, map[string]string{"a.play.ts": `test("records", () => {
		const game = open({ deltas: [10, 30, 5] });
		game.step(2);
		game.startVideo();
		game.step(5);
		expect(game.stopVideo("clip").frames.map((frame) => frame.time)).toEqual([45, 55, 85, 90, 100]);
	});
	test("stops at 3,600 frames", () => {
		const game = open();
		game.startVideo();
		game.step(3601);
		const { frames, ended } = game.stopVideo("long");
		expect([frames.length, ended, game.tick]).toEqual([3600, true, 3601]);
	});`})
	p.run(statusWell, "test", unruly)
	probed, err := exec.Command("ffprobe", "-v", "error", "-of", "csv=p=0", "-show_entries", "packet=pts_time:stream=codec_name,width,height",
		p.glob("framestep-out/*/a/*/clip.webm")[0]).CombinedOutput()
	if got, want := strings.Join(strings.Fields(string(probed)), " "), "0.000000 0.010000 0.040000 0.045000 0.055000 vp9,65,37"; got != want {
		t.Errorf("ffprobe finds %q (%v), want %q", got, err, want)
	}
}

func TestVideoOfATestThatFailsIsKept(t *testing.T) {
	p := newProject(t, map[string]string{"a.play.ts": `
		test("crashes", () => { const game = open({ args: ["panic"] }); game.startVideo(); game.step(9); });
		test("forgets", () => { const game = open(); game.startVideo(); game.step(2); });`})
	wantText(t, p.run(statusFailed, "test", unruly), "at tick 5 the game crashed", "closed with a video under way", "2 failed")
	if kept, drafts := p.glob("framestep-out/*/a/*/unfinished.webm"), p.glob("framestep-out/*/a/*/.draft*"); len(kept) != 2 || drafts != nil {
		t.Errorf("the videos are %q and the drafts %q", kept, drafts)
	}
}

func TestWithNoFFmpegOnlyRecordingIsInconclusive(t *testing.T) {
	p := newProject(t, map[string]string{"a.play.ts": `test("looks", () => { open().shot(); }); test("records", () => { open().startVideo(); });`})
	p.env = []string{"PATH=" + filepath.Dir(strings.TrimSpace(p.finish(p.start("go", "env", "GOROOT"), 0))+"/bin/go")}
	got := p.results(statusInconclusive, unruly)
	if verdicts := describe(got, func(r results.Result) any { return r.Verdict }); verdicts != "pass inconclusive" {
		t.Errorf("the verdicts are %s", verdicts)
	}
	wantText(t, got[1].Message, "apt install ffmpeg")
	wantText(t, p.run(statusInconclusive, "doctor"), "missing  ffmpeg")
}

func TestReferenceShots(t *testing.T) {
	shotAt := func(tick int, matcher string) string {
		return fmt.Sprintf(`test("at %d", () => { const game = open(); game.step(%[1]d); expect(game).%s; });`, tick, matcher)
	}
	p := newProject(t, map[string]string{"a.play.ts": shotAt(1, `toMatchShot("dot")`)})
	path := filepath.Join(p.dir, "a.shots", "dot.png")
	wantText(t, p.run(statusFailed, "test", unruly), "dot.png does not exist", "run again with --update")
	p.run(statusWell, "test", unruly, "--update")
	written, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}

	for _, tc := range []struct{ name, play, flag, wantFailure string }{
		{name: "the same", play: shotAt(1, `toMatchShot("dot")`)},
		{name: "moved", play: shotAt(3, `toMatchShot("dot")`), wantFailure: "2 of 2405 pixels differ, by up to 10, within 3 × 1 at (1, 0)"},
		{name: "within tolerance", play: shotAt(3, `toMatchShot("dot", { tolerance: 10 })`), flag: "--update"},
		{name: "past tolerance", play: shotAt(3, `toMatchShot("dot", { tolerance: 9, maxPixels: 1 })`), wantFailure: "dot-diff.png"},
		{name: "few pixels", play: shotAt(3, `toMatchShot("dot", { maxPixels: 2 })`)},
		{name: "masked", play: shotAt(3, `toMatchShot("dot", { masks: [{ x: 1, y: 0, width: 3, height: 1 }] })`)},
		{name: "all masked", play: shotAt(3, `toMatchShot("dot", { masks: [{ x: 0, y: 0, width: 99, height: 99 }] })`), wantFailure: "match anything"},
		{name: "a region", play: shotAt(1, `toMatchShot("dot", { region: { x: 0, y: 0, width: 9, height: 8 } })`), wantFailure: "9 × 8 pixels, not 65 × 37"},
		{name: "negated", play: shotAt(3, `not.toMatchShot("dot")`), flag: "--update"},
		{name: "negated and missing", play: shotAt(3, `not.toMatchShot("gone")`), wantFailure: "does not exist"},
		{name: "shared", play: shotAt(1, `toMatchShot("dot")`) + shotAt(3, `toMatchShot("dot")`), flag: "--update", wantFailure: "Another shot of this run"},
		{name: "outside", play: shotAt(1, `toMatchShot("../dot")`), flag: "--update", wantFailure: "would lead out"},
		{name: "a wrong option", play: shotAt(1, `toMatchShot("dot", { mask: [] })`), wantFailure: `"masks"`},
	} {
		t.Run(tc.name, func(t *testing.T) {
			p := newProject(t, map[string]string{"a.play.ts": tc.play, "a.shots/dot.png": string(written)})
			status := statusWell
			if tc.wantFailure != "" {
				status = statusFailed
			}
			wantText(t, p.run(status, append([]string{"test", "--jobs=1", unruly}, strings.Fields(tc.flag)...)...), tc.wantFailure)
			if now, _ := os.ReadFile(filepath.Join(p.dir, "a.shots", "dot.png")); string(now) != string(written) || len(p.glob("a.shots/*")) != 1 {
				t.Errorf("the references have changed: %q", p.glob("a.shots/*"))
			}
		})
	}

	if err := os.WriteFile(path, written[:20], 0o644); err != nil {
		t.Fatal(err)
	}
	wantText(t, p.run(statusFailed, "test", unruly), "dot.png cannot be read")
	p.run(statusWell, "test", unruly, "--update")
	p.run(statusWell, "test", unruly)
}
