package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"example.com/framestep/internal/suite/grade"
	"example.com/framestep/internal/suite/results"
	"github.com/go-json-experiment/json"
)

// The games are never opened, so these tests need no browser.
var threeBuilds = map[string]string{
	"a.play.ts": `test("heavy", { weight: 3, cap: "great" }, () => { attach("note", "kept"); expect(1).toBe(2); });
		test("light", () => {}); test.skip("later", () => {});`,
	"builds/one/own.play.ts": `test("a build's own", () => {});`, "builds/two/x": "", "builds/é three/x": "",
}

type jsonReport struct {
	Whole bool             `json:"whole"`
	Games []grade.Build    `json:"games"`
	Tests []results.Result `json:"tests"`
}

// json runs a command with the JSON reporter, and also gives what it wrote to standard error.
func (p project) json(status int, args ...string) (report jsonReport, aside string) {
	p.Helper()
	started := p.start(filepath.Join(binDir, "framestep"), append(args, "--reporter=json")...)
	p.finish(started, status)
	if err := json.Unmarshal(started.stdout.Bytes(), &report); err != nil {
		p.Fatal(err)
	}
	return report, started.stderr.String()
}

func (p project) edit(pattern string, change func([]byte) []byte) {
	p.Helper()
	paths := p.glob(pattern)
	text, err := os.ReadFile(paths[len(paths)-1])
	if err == nil {
		err = os.WriteFile(paths[len(paths)-1], change(text), 0o644)
	}
	if err != nil {
		p.Fatal(err)
	}
}

func verdicts(report jsonReport) string {
	return fmt.Sprint(describe(report.Tests, func(r results.Result) any { return r.ID + string(r.Verdict) }), report.Games)
}

// firstLines leaves a file as a kill would: with n whole lines, and a part of the next.
func firstLines(n int) func([]byte) []byte {
	return func(text []byte) []byte {
		lines := bytes.SplitAfter(text, []byte("\n"))
		return append(bytes.Join(lines[:n], nil), lines[n][:20]...)
	}
}

func TestShardsMergeIntoTheWholeRun(t *testing.T) {
	p := newProject(t, threeBuilds)
	whole, _ := p.json(statusFailed, "test", "--builds=builds")
	for index, want := range []struct{ status, jobs int }{{statusFailed, 2}, {statusFailed, 2}, {statusWell, 2}, {statusFailed, 3}} {
		part, _ := p.json(want.status, "test", "--builds=builds", fmt.Sprintf("--shard=%d/4", index+1), fmt.Sprint("--out=s", index+1))
		if len(part.Tests) != want.jobs || part.Whole || part.Games[0].Partial == (index == 3) {
			t.Errorf("shard %d gives %+v, want %d jobs", index+1, part, want.jobs)
		}
	}
	if err := os.Rename(filepath.Join(p.dir, "s1"), filepath.Join(p.dir, "moved")); err != nil {
		t.Fatal(err)
	}
	merged, _ := p.json(statusFailed, "report", "s4", "s2", "moved", "s3")
	if verdicts(merged) != verdicts(whole) || !merged.Whole || whole.Games[2].Score != 0.25 || len(p.glob(merged.Tests[0].Media[0])) != 1 {
		t.Errorf("the shards give\n%+v, and one run\n%+v", merged, whole)
	}
	wantText(t, p.run(statusFailed, "report", "s4", "s2", "moved", "s3"), "builds/é three   25.0%  great     F . s")

	p.run(statusWell, "test", "a.play.ts", "--game=builds/é three", "--game=builds/two", "--game=builds/one", "--shard=3/4", "--out=reordered")
	p.run(statusFailed, "report", "moved", "s2", "reordered", "s4")

	p.edit("a.play.ts", func(text []byte) []byte { return bytes.Replace(text, []byte("toBe(2)"), []byte("toBe(3)"), 1) })
	p.run(statusWell, "test", "--builds=builds", "--shard=3/4", "--out=edited")
	p.edit("reordered/*/results.jsonl", firstLines(1))
	for dirs, want := range map[string]string{
		"moved s2 s4":                  "shard 3/4 is missing",
		"moved s2 s3 s4 s2":            "shard 2/4 is doubled",
		"edited moved s2 s4":           "is from another suite",
		"moved s2 s3 s4 framestep-out": "is not a shard",
		"moved s2 reordered s4":        "1 of its 2 tests have no result",
		"moved s2 s3 s4 builds":        "no run of tests in builds",
	} {
		report, aside := p.json(statusUsage, append([]string{"report"}, strings.Fields(dirs)...)...)
		if wantText(t, aside, "not whole", want); report.Whole || len(report.Tests) < 7 || len(report.Tests) > 9 {
			t.Errorf("%s gives %+v", dirs, report)
		}
	}
	wantText(t, p.run(statusUsage, "test", "--shard=0/4"), "I from 1 to N")
}

func TestResumeRunsWhatIsLeft(t *testing.T) {
	p := newProject(t, threeBuilds)
	wantKept := func(report jsonReport, want string) {
		t.Helper()
		if got := describe(report.Tests, func(r results.Result) any { return map[bool]int{true: 1}[r.Kept] }); got != want {
			t.Errorf("kept are %s, want %s", got, want)
		}
	}
	whole, _ := p.json(statusFailed, "test", "--builds=builds", "--jobs=1", "--resume")
	p.edit("framestep-out/*/results.jsonl", func(text []byte) []byte {
		return firstLines(4)(bytes.Replace(text, []byte(`"pass"`), []byte(`"inconclusive"`), 1))
	})
	killed, aside := p.json(statusFailed, "report")
	if wantText(t, aside, "results.jsonl:5 cannot be read", "5 of its 9 tests have no result"); killed.Whole || !killed.Games[1].Partial {
		t.Errorf("a killed run gives %+v", killed)
	}

	p.run(statusUsage, "test", "--grep=nothing")
	p.run(statusWell, "test", "--builds=builds", "--resume", "--grep=later")
	resumed, _ := p.json(statusFailed, "test", "--builds=builds", "--resume")
	wantKept(resumed, "1 0 1 1 0 1 0 0 1")
	if verdicts(resumed) != verdicts(whole) || resumed.Tests[0].Media[0] == whole.Tests[0].Media[0] || len(p.glob(resumed.Tests[0].Media[0])) != 1 {
		t.Errorf("the resumed run gives\n%+v, and one run\n%+v", resumed, whole)
	}

	p.edit("a.play.ts", func(text []byte) []byte { return bytes.Replace(text, []byte("toBe(2)"), []byte("toBe(1)"), 1) })
	edited, _ := p.json(statusWell, "test", "--builds=builds", "--resume")
	wantKept(edited, "0 0 0 0 0 0 0 0 0")
}

func TestWrongMarks(t *testing.T) {
	for options, want := range map[string]string{
		`cap: "flawless"`: `Give one of "great", "passable", "scuffed", "broken"`,
		`weight: NaN`:     "Give a number above 0",
		`domains: [1]`:    "a domain",
	} {
		p := newProject(t, map[string]string{"a.play.ts": `test("t", { ` + options + ` }, () => {});`})
		wantText(t, p.run(statusFailed, "test"), "a.play.ts:2", want)
	}
}

func TestAnnotations(t *testing.T) {
	p := newProject(t, map[string]string{"a,b.play.ts": `test("50%: no", () => {
		console.log("x\n::warning::a ##[error]b"); throw new Error("first\n ::add-mask::c"); });`})
	p.env = []string{"GITHUB_ACTIONS=true", "GITHUB_WORKSPACE=" + filepath.Dir(p.dir)}
	for _, reporter := range []string{"text", "json", "junit"} {
		var commands []string
		for line := range strings.Lines(p.run(statusFailed, "test", "--reporter="+reporter)) {
			if strings.HasPrefix(strings.TrimSpace(line), "::") || strings.Contains(line, "##[") {
				commands = append(commands, line)
			}
		}
		want := "::error file=" + filepath.Base(p.dir) + "/a%2Cb.play.ts,line=3,title=50%25%3A no::"
		if len(commands) != 1 || !strings.HasPrefix(commands[0], want) {
			t.Errorf("with %s the commands are %q, want one that starts with %q", reporter, commands, want)
		}
	}
	if report, _ := p.json(statusFailed, "test"); report.Tests[0].Logs[0] != "x\n::warning::a ##[error]b" {
		t.Errorf("the log has become %q", report.Tests[0].Logs)
	}
}
