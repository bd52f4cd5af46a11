//go:build unix

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// runCramped runs framestep where no file may grow past a few kB, which is a full disk to each of them.
func (p project) runCramped(status int, args string) string {
	p.Helper()
	return p.finish(p.start("sh", "-c", "ulimit -f 8; exec framestep "+args), status)
}

func TestFullDiskKeepsWhatIsWhole(t *testing.T) {
	p := newProject(t, map[string]string{"a.play.ts": `test("small", () => {});
		test("attaches", () => { try { attach("large", "x".repeat(20000)); } catch {} });
		test("logs", () => console.log("x".repeat(20000)));
		test("last", () => {});`})
	wantText(t, p.runCramped(statusInconclusive, "test --jobs=1"), "INCONCLUSIVE a.play.ts:3  attaches", "cannot write the results: logs", "results.jsonl")
	cramped, aside := p.json(statusInconclusive, "report")
	if got := verdicts(cramped); strings.Count(got, "pass") != 1 || strings.Contains(got, "fail") || strings.Contains(aside, "cannot be read") {
		t.Errorf("the verdicts are %s, with %s", got, aside)
	}
	wantText(t, p.run(statusWell, "test", "--resume"), "small  (kept)", "4 passed")

	index := filepath.Join(p.dir, "framestep-out", "report", "data", "index.js")
	before, _ := os.ReadFile(index)
	wantText(t, p.runCramped(statusInconclusive, "report"), "4 passed", "cannot write the report")
	if after, err := os.ReadFile(index); err != nil || string(after) != string(before) || len(p.glob("framestep-out/.report-*")) > 0 {
		t.Errorf("the last report has not stayed as it was: %v", err)
	}
	p.run(statusWell, "report")
}

// The script is how every scheduler in deploy/ runs a shard.
func TestDeployScripts(t *testing.T) {
	deploy, _ := filepath.Abs("../../deploy")
	p := newProject(t, threeBuilds)
	p.env = []string{"PATIENCE=0"}
	script := func(status int, name string, args ...string) string {
		return p.finish(p.start("sh", append([]string{filepath.Join(deploy, name), "results"}, args...)...), status)
	}
	script(statusWell, "shard.sh", "0", "2", "--builds=builds")
	wantText(t, script(statusUsage, "merge.sh", "2"), "shard 2/2 is missing")
	script(statusUsage, "shard.sh", "1", "2", "--bilds=builds")
	script(statusWell, "shard.sh", "1", "2", "--builds=builds")
	wantText(t, script(statusFailed, "merge.sh", "2"), "3 passed, 3 failed, 3 skipped", "The report is results/report/index.html")
}
