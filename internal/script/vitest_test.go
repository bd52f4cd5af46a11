package script_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-json-experiment/json"
	"github.com/google/go-cmp/cmp"
)

var vitestDir = flag.String("vitest", "", "a folder in which vitest is installed: record its answers again")

const imports = "import { test, it, describe, expect, beforeAll, beforeEach, afterEach, afterAll } from %q;\n"

// stricter lists the cases that pass in Vitest although the values differ. They fail here.
var stricter = []string{
	`expect({ a: 1 }).toMatchObject({ a: {} })`,
	`expect({ a: null }).toMatchObject({ a: {} })`,
	`expect("a").toMatchObject({})`,
	`expect(null).toMatchObject({})`,
	`expect({ [Symbol.for("s")]: 1 }).toMatchObject({ [Symbol.for("s")]: 2 })`,
	`expect({ r: /a/g }).toMatchObject({ r: /a/i })`,
	`expect(new Uint8Array([1]).buffer).toEqual(new Uint8Array([2]).buffer)`,
	`expect(new Uint8Array([1]).buffer).toMatchObject(new Uint8Array([2]).buffer)`,
}

// Each line of an answer file is "pass", "fail" or "skip", two spaces, and the name of a test.
// A matcher's case is named by its code.
func TestAgreesWithVitest(t *testing.T) {
	var matchers strings.Builder
	for line := range strings.Lines(readFile(t, "testdata/vitest/matchers.txt")) {
		code := strings.TrimSpace(line[len("pass"):])
		fmt.Fprintf(&matchers, "test(%q, async () => { %s });\n", code, code)
	}
	for name, source := range map[string]string{
		"matchers": matchers.String(),
		"suites":   readFile(t, "testdata/vitest/suites.js"),
		"only":     readFile(t, "testdata/vitest/only.js"),
	} {
		t.Run(name, func(t *testing.T) {
			answers := "testdata/vitest/" + name + ".txt"
			if *vitestDir != "" {
				writeFile(t, answers, askVitest(t, source))
			}
			var got []string
			for _, played := range playFiles(t, map[string]string{entry: fmt.Sprintf(imports, "framestep") + source}) {
				got = append(got, played.verdict()+"  "+played.name)
			}
			want := strings.Split(strings.TrimSpace(readFile(t, answers)), "\n")
			for i, line := range want {
				if code := line[len("pass  "):]; slices.Contains(stricter, code) {
					want[i] = "fail  " + code
				}
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("-Vitest +framestep:\n%s", diff)
			}
		})
	}
}

func askVitest(t *testing.T, source string) string {
	writeFile(t, filepath.Join(*vitestDir, "cases.test.js"), fmt.Sprintf(imports, "vitest")+source)
	command := exec.Command("npx", "vitest", "run", "cases.test.js", "--allowOnly", "--reporter=json")
	command.Dir = *vitestDir
	output, _ := command.Output() // some cases fail, and so does the command
	var report struct {
		TestResults []struct {
			Message          string
			AssertionResults []struct {
				AncestorTitles []string
				Title, Status  string
			}
		}
	}
	if err := json.Unmarshal(output, &report, json.MatchCaseInsensitiveNames(true)); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	if message := report.TestResults[0].Message; message != "" {
		t.Fatalf("the file failed under Vitest: %s", message)
	}
	var answers strings.Builder
	for _, test := range report.TestResults[0].AssertionResults {
		status := strings.Replace(test.Status[:len("pass")], "todo", "skip", 1)
		fmt.Fprintf(&answers, "%s  %s\n", status, strings.Join(append(test.AncestorTitles, test.Title), " > "))
	}
	return answers.String()
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}
