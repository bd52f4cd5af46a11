package main

import (
	"bytes"
	"context"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"example.com/framestep/internal/suite/results"
	"github.com/go-json-experiment/json"
)

// binDir holds the binary under test.
var binDir string

func TestMain(m *testing.M) {
	var err error
	if binDir, err = os.MkdirTemp("", "framestep-test"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(binDir)
	if output, err := exec.Command("go", "build", "-o", binDir, ".").CombinedOutput(); err != nil {
		log.Panicf("%v\n%s", err, output)
	}
	m.Run()
}

// project is a folder in which framestep is run.
type project struct {
	*testing.T
	dir string
	env []string
}

// newProject writes files. Each play file gets its import on a line of its own in front.
func newProject(t *testing.T, files map[string]string) project {
	p := project{T: t, dir: t.TempDir()}
	for name, text := range files {
		if strings.Contains(strings.ToLower(name), ".play.") {
			text = `import { test, expect, open, attach } from "framestep";` + "\n" + text
		}
		path := filepath.Join(p.dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return p
}

// process is a command that has been started.
type process struct {
	*exec.Cmd
	stdout, stderr bytes.Buffer
}

func (p project) start(program string, args ...string) *process {
	ctx, cancel := context.WithTimeout(p.Context(), time.Minute)
	p.Cleanup(cancel)
	started := &process{Cmd: exec.CommandContext(ctx, program, args...)}
	started.Dir, started.Stdout, started.Stderr = p.dir, &started.stdout, &started.stderr
	started.Env = append(append(os.Environ(), "PATH="+binDir+string(os.PathListSeparator)+os.Getenv("PATH"), "GITHUB_ACTIONS="), p.env...)
	if err := started.Start(); err != nil {
		p.Fatal(err)
	}
	return started
}

// finish waits for the process, checks its exit status, and gives all that it printed.
func (p project) finish(started *process, status int) string {
	p.Helper()
	_ = started.Wait() // the status says more
	output := started.stdout.String() + started.stderr.String()
	if got := started.ProcessState.ExitCode(); got != status {
		p.Fatalf("%q ended with status %d, want %d:\n%s", started.Args[1:], got, status, output)
	}
	return output
}

func (p project) run(status int, args ...string) string {
	p.Helper()
	return p.finish(p.start(filepath.Join(binDir, "framestep"), args...), status)
}

// results runs the tests with the JSON reporter.
func (p project) results(status int, args ...string) []results.Result {
	p.Helper()
	var report struct {
		Tests []results.Result `json:"tests"`
	}
	if err := json.Unmarshal([]byte(p.run(status, append([]string{"test", "--reporter=json"}, args...)...)), &report); err != nil {
		p.Fatal(err)
	}
	return report.Tests
}

func (p project) glob(pattern string) []string {
	paths, _ := filepath.Glob(filepath.Join(p.dir, pattern))
	return paths
}

func wantText(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("the output lacks %q:\n%s", want, got)
		}
	}
}

func TestHelpAndTypes(t *testing.T) {
	p := newProject(t, nil)
	wantText(t, p.run(statusWell), "Commands:")
	wantText(t, p.run(statusWell, "help", "until"), "game.until(")
	wantText(t, p.run(statusUsage, "help", "unttil"), `Did you mean "until"?`)
	wantText(t, p.run(statusWell, "types"), `declare module "framestep"`, "step(n?: number): void;")
}

func TestWrongUsage(t *testing.T) {
	p := newProject(t, map[string]string{
		"a.play.ts": `test("walks", { tags: ["smoke"] }, () => { open(); });`, "empty/readme": "", "bad.js": "\nnull.x",
	})
	for args, want := range map[string]string{
		"tset":                `did you mean "test"?`,
		"test --gamme x":      `did you mean "--game"?`,
		"test --reporter tap": `must be one of "text","json","junit"`,
		"test --jobs 0":       "from 1 up",
		"test a.play.js":      "a.play.js does not exist. Did you mean a.play.ts?",
		"test bad.js":         "bad.js is not a play file",
		"test empty":          "no tests found",
		"test --tag smok":     `none has the tag "smok". Did you mean "smoke"?`,
		"test --grep runs":    `There are: "walks"`,
		"test --game gone":    "gone does not exist",
		"test --setup bad.js": "bad.js:2: TypeError",
		"test":                "open() has no target",
	} {
		wantText(t, p.run(statusUsage, strings.Fields(args)...), want)
	}
}
