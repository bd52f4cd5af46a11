package main

import (
	"encoding/xml"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"example.com/framestep/internal/suite/results"
)

func describe(all []results.Result, field func(results.Result) any) string {
	var texts []string
	for _, result := range all {
		texts = append(texts, fmt.Sprint(field(result)))
	}
	return strings.Join(texts, " ")
}

func TestSelectionAndOrder(t *testing.T) {
	const stray = `test("stray", () => {});`
	p := newProject(t, map[string]string{
		"a.play.ts": `test("slow", { tags: ["x"] }, () => { for (let i = 0; i < 1e6; i++); });
			test("quick(1)", { tags: ["x", "y"] }, () => {});`,
		"é b/B.Play.JS":             `test("other", () => {});`,
		"node_modules/m/c.play.js":  stray,
		".hidden/c.play.js":         stray,
		"framestep-out/r/c.play.js": stray,
	})
	for args, want := range map[string]string{
		"--jobs 3":                    "slow/1 quick(1)/1 other/1",
		"a.play.ts . a.play.ts":       "slow/1 quick(1)/1 other/1",
		"--tag x --tag !y":            "slow/1",
		"--grep quick(1)":             "quick(1)/1",
		"--grep ^(s|o)":               "slow/1 other/1",
		"--tag y --repeat 2":          "quick(1)/1 quick(1)/1",
		"--tag x --repeat 2 --seed 7": "slow/7 slow/8 quick(1)/7 quick(1)/8",
	} {
		got := describe(p.results(statusWell, strings.Fields(args)...), func(r results.Result) any { return fmt.Sprint(r.Name, "/", r.Seed) })
		if got != want {
			t.Errorf("%s ran %s, want %s", args, got, want)
		}
	}
}

func TestIDsAreStableAndDistinct(t *testing.T) {
	p := newProject(t, map[string]string{"a.play.ts": `test("twin", () => {}); test("twin", () => {});`})
	id := func(r results.Result) any { return r.ID }
	first, second := describe(p.results(statusWell, "--repeat=2"), id), describe(p.results(statusWell, "--repeat=2"), id)
	if distinct := slices.Compact(slices.Sorted(strings.FieldsSeq(first))); first != second || len(distinct) != 4 {
		t.Errorf("the ids are %s and then %s, want the same four", first, second)
	}
}

func TestBrokenFileLeavesTheOthers(t *testing.T) {
	p := newProject(t, map[string]string{"a.play.ts": "const x = ;", "b.play.ts": `test("fine", () => {}); test.skip("later", () => {});`})
	wantText(t, p.run(statusFailed, "test"), "FAIL a.play.ts:2  (the file itself)", `Unexpected ";"`, "1 passed, 1 failed, 1 skipped")
}

func TestOutputFolder(t *testing.T) {
	p := newProject(t, map[string]string{"a.play.ts": `test("keeps", () => { attach("n", 1); attach("n", 2); });`, "framestep-out/mine/x": ""})
	var together []*process
	for range 7 {
		together = append(together, p.start(filepath.Join(binDir, "framestep"), "test", "--out=shared"))
		p.run(statusWell, "test")
	}
	for _, started := range together {
		p.finish(started, statusWell)
	}
	for pattern, want := range map[string]int{
		"framestep-out/*/results.jsonl": 5, "framestep-out/.gitignore": 1, "framestep-out/mine/x": 1,
		"shared/*/a/keeps-*/n-2.json": 7, "shared/.gitignore": 0,
	} {
		if got := p.glob(pattern); len(got) != want {
			t.Errorf("%s matches %q, want %d", pattern, got, want)
		}
	}
	wantText(t, p.run(statusInconclusive, "test", "--out=a.play.ts"), "cannot write the results")
}

const oddNames = `for (const name of ["a", "a b", "-it's \"$HOME\" (1)!", "red\x1b[31m\n<b>]]>\ud800"]) {
	test(name, () => { console.log(name); throw new Error(name); });
}`

func TestTextStaysText(t *testing.T) {
	p := newProject(t, map[string]string{"a.play.ts": oddNames})
	if text := p.run(statusFailed, "test"); strings.Contains(text, "\x1b") || strings.Contains(text, "\n<b>") {
		t.Errorf("a name has taken over the terminal: %q", text)
	}
	var junit struct {
		Failures int `xml:"failures,attr"`
		Cases    []struct {
			Name string `xml:"name,attr"`
		} `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal([]byte(p.run(statusFailed, "test", "--reporter=junit")), &junit); err != nil {
		t.Fatal(err)
	}
	if junit.Failures != 4 || !strings.HasPrefix(junit.Cases[3].Name, `red\u001b[31m\n<b>]]>`) {
		t.Errorf("the JUnit report holds %+v", junit)
	}
}

func TestRerunRunsThatTestAlone(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the command is run by a POSIX shell")
	}
	p := newProject(t, map[string]string{"my game's/a.play.ts": oddNames})
	for _, result := range p.results(statusFailed, "--seed=-3") {
		output := p.finish(p.start("sh", "-c", result.Rerun+" --reporter json"), statusFailed)
		wantText(t, output, `"failed": 1,`, result.ID)
	}
}
