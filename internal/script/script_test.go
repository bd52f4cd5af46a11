package script_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const head = `import { test, expect, open, attach, afterEach } from "framestep";` + "\n"

// playCase is a test's body, and how the report of it starts: the verdict, then the message.
type playCase struct{ name, body, want string }

// check runs each body as the one test of a file that has files beside it.
func check(t *testing.T, files map[string]string, preamble string, cases []playCase) {
	t.Helper()
	for _, tc := range cases {
		t.Run(tc.name, func(t *testing.T) {
			files[entry] = fmt.Sprintf("%s%s\ntest('a', { calls: 500 }, async () => {\n%s\n});", head, preamble, tc.body)
			if got := playFiles(t, files)[0].report(); !strings.HasPrefix(got, tc.want) {
				t.Errorf("%s\n got: %s\nwant: %s", tc.body, got, tc.want)
			}
		})
	}
}

func (p played) report() string {
	if p.Failure == nil {
		return p.verdict()
	}
	return p.verdict() + ": " + p.Failure.Message
}

func TestWithoutAGame(t *testing.T) {
	check(t, map[string]string{}, "", []playCase{
		{"differences by path", `expect({ a: [1, 2] }).toMatchObject({ a: [1, 3] })`,
			"fail: expected {a: [1, 2]} to match {a: [1, 3]}\n  a[1]: expected 3, got 2"},
		{"own message", `expect(1, "lives").toBe(2)`, "fail: lives: expected 1 to be 2"},
		{"unknown matcher", `expect(1).toEquals(1)`, `fail: TypeError: expect(…).toEquals: no such matcher. Did you mean "toEqual"?`},
		{"rejection nobody awaits", `expect(Promise.resolve(1)).resolves.toBe(2)`, "fail: expected 1 to be 2"},
		{"promise that never settles", `await new Promise(() => {})`, "fail: this awaits a promise that nothing can settle"},
		{"timer", `await new Promise((done) => setTimeout(done, 1))`, "fail: a play file has no timers"},
		{"endless loop", `for (;;) try { for (;;); } catch {}`, "fail: the play file has run for 1s of CPU time"},
		{"endless promises", `for (;;) await 1`, "fail: the play file has run for 1s of CPU time"},
		{"endless recursion", `const f = () => f() + 1; f()`, "fail: calls are nested over 10000 deep"},
		{"endless growth", `const all = []; for (;;) all.push(new Uint8Array(1e6))`, "fail: the play file has used over 200 MB"},
		{"async generator", `async function* g() { yield 1 }; for await (const n of g()) expect(n).toBe(2)`, "fail: expected 1 to be 2"},
		{"attach outside", `attach("../x", "text")`, `fail: attach("../x"): the name would lead out`},
		{"no target", `open()`, "fail: open() has no target"},
		{"no target, caught", `try { open() } catch {}`, "fail: open() has no target"},
		{"unknown option", `open(".", { widht: 1 })`, `fail: open: "widht" is not an option. Did you mean "width"?`},
		{"option of the wrong type", `open(".", { storage: { a: 1 } })`, "fail: open: storage.a must be a string, not 1"},
	})
}

func TestFileThatDoesNotLoad(t *testing.T) {
	for _, tc := range []playCase{
		{"syntax", "\nlet = = 1", `fail: Unexpected "=" (column 7)`},
		{"throw", "\nnull.x", "fail: TypeError: Cannot read property 'x'"},
		{"import", "\nimport './gone'", `fail: Could not resolve "./gone"`},
		{"node", "\nimport 'node:fs'", `fail: "node:fs" cannot be imported`},
		{"option", "\ntest('a', { tag: ['x'] }, () => {})", `fail: TypeError: "tag" is not an option of a test. Did you mean "tags"?`},
	} {
		got := playFiles(t, map[string]string{entry: head + tc.body})[0]
		if !strings.HasPrefix(got.report(), tc.want) || len(got.Failure.Stack) == 0 || got.Failure.Stack[0].Line != 3 {
			t.Errorf("%s: got %s at %v, want %s at line 3", tc.name, got.report(), got.Failure.Stack, tc.want)
		}
	}
}

func TestFailureNamesItsLines(t *testing.T) {
	const helper = "é #1 100%/Help.TS"
	got := playFiles(t, map[string]string{
		entry:  "\ufeff" + head + "import { want } from './" + helper + "';\r\ntest('a', async () => {\r\n  await 1;\r\n  want(2);\r\n});",
		helper: head + "export function want(n: number) {\n  const é = 'é'; expect(n).toBe(1);\n}",
	})[0].Failure
	var lines []string
	for _, place := range got.Stack {
		if _, err := os.Stat(place.File); err != nil {
			t.Error(err)
		}
		lines = append(lines, fmt.Sprintf("%s:%d %s", filepath.Base(place.File), place.Line, place.Text))
	}
	if want := []string{"Help.TS:3 const é = 'é'; expect(n).toBe(1);", "a.play.ts:5 want(2);"}; !slices.Equal(lines, want) {
		t.Errorf("got %q, want %q", lines, want)
	}
	if got.Expected.JSON != "1" || got.Actual.JSON != "2" {
		t.Errorf("expected %v and actual %v, want 1 and 2", got.Expected, got.Actual)
	}
}

func TestEachTestStandsAlone(t *testing.T) {
	got := playFiles(t, map[string]string{
		"data.json": `{"start": 5}`,
		entry: head + `import data from "./data.json";
			let count = await data.start;
			for (const name of ["a", "b"]) test(name, () => console.log("%d:", ++count, Math.random(), { x: -0 }));`,
	})
	if len(got[0].Logs) != 1 || !slices.Equal(got[0].Logs, got[1].Logs) || !strings.HasPrefix(got[0].Logs[0], "6: 0.") {
		t.Errorf("logs are %q and %q, want one line twice that starts with 6", got[0].Logs, got[1].Logs)
	}
}
