//go:build unix

package program_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/framestep"
	"example.com/framestep/internal/verdict"
	"github.com/shirou/gopsutil/v4/process"
)

const unruly = "testdata/unruly"

var pool = framestep.NewPool()

func TestMain(m *testing.M) {
	defer pool.Close()
	m.Run()
}

func open(ctx context.Context, t *testing.T, options framestep.Options) *framestep.Game {
	t.Helper()
	game, err := pool.Open(ctx, unruly, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = game.Close() })
	return game
}

func field(t *testing.T, game *framestep.Game, name string) framestep.Value {
	t.Helper()
	state, err := game.State()
	if err != nil {
		t.Fatal(err)
	}
	return state.Get(name)
}

func wantError(t *testing.T, err error, want verdict.Verdict, texts ...string) {
	t.Helper()
	if got := verdict.Of(err); got != want {
		t.Fatalf("the verdict is %s, want %s: %v", got, want, err)
	}
	for _, text := range texts {
		if !strings.Contains(err.Error(), text) {
			t.Errorf("the error lacks %q:\n%v", text, err)
		}
	}
}

func wantGone(t *testing.T, pid int) {
	t.Helper()
	for deadline := time.Now().Add(10 * time.Second); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
		if states, err := (&process.Process{Pid: int32(pid)}).Status(); err != nil || states[0] == process.Zombie {
			return
		}
	}
	t.Errorf("process %d is still there", pid)
}

func TestAGameThatDiesFails(t *testing.T) {
	for fault, want := range map[string][]string{
		"panic":     {"at tick 5 the game crashed (exit status 2)", "panic: out of luck", "unruly/main.go:"},
		"exit":      {"at tick 5 the game exited\nIts last output:\n  goodbye"},
		"spin":      {"at tick 5 the game hung: it burned 10 s of CPU", "spinning"},
		"deadlock":  {"at tick 5 the game", "deadlock"},
		"sleep":     {"at tick 5 the game deadlocked"},
		"grow":      {"at tick 5 the game passed the memory limit of 2 GB"},
		"torn":      {"at tick 5 the game crashed (exit status 3). It left a torn line: `{\"tick\":5,\"resu`"},
		"garbage":   {"sent a line that is not a message", "`hello`"},
		"early":     {"answered at tick 5, not at tick 9"},
		"oversized": {"sent a line of over 256 MB: `xxx"},
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			game := open(t.Context(), t, framestep.Options{Args: []string{fault}})
			pid := int(field(t, game, "pid").Float())
			wantError(t, game.Step(9), verdict.Fail, want...)
			wantError(t, game.Step(1), verdict.Fail, want[0])
			wantGone(t, pid)
		})
	}
}

func TestAKillFromOutsideIsInconclusive(t *testing.T) {
	game := open(t.Context(), t, framestep.Options{})
	if err := syscall.Kill(int(field(t, game, "pid").Float()), syscall.SIGKILL); err != nil {
		t.Fatal(err)
	}
	wantError(t, game.Step(1e9), verdict.Inconclusive, "killed from outside")
}

func TestCancellingEndsAHungGame(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	game := open(ctx, t, framestep.Options{Args: []string{"sleep"}})
	pid := int(field(t, game, "pid").Float())
	time.AfterFunc(50*time.Millisecond, cancel)
	wantError(t, game.Step(9), verdict.Inconclusive, "interrupted")
	wantGone(t, pid)
}

func logsAfterNineTicks(t *testing.T, game *framestep.Game) (logs []string) {
	t.Helper()
	stepping := game.Step(9)
	events, err := game.Events("log")
	if err := errors.Join(stepping, err); err != nil {
		t.Fatal(err)
	}
	for _, event := range events {
		if event.Tick != 5 {
			t.Errorf("%s was logged at tick %d, want 5", event.Get("message"), event.Tick)
		}
		logs = append(logs, event.Get("message").String())
	}
	return logs
}

func TestOutputIsLoggedAtItsTick(t *testing.T) {
	logs := logsAfterNineTicks(t, open(t.Context(), t, framestep.Options{Args: []string{"print"}}))
	if got, want := strings.Join(logs, "|"), "{\"tick\":99}|no end \uFFFD"; got != want {
		t.Errorf("the logs are %q, want %q", got, want)
	}
}

func TestCloseLeavesNothingBehind(t *testing.T) {
	temporary := t.TempDir()
	t.Setenv("TMPDIR", temporary)
	game := open(t.Context(), t, framestep.Options{Args: []string{"child"}})
	child, err := strconv.Atoi(logsAfterNineTicks(t, game)[0])
	if err := errors.Join(err, game.Close()); err != nil {
		t.Fatal(err)
	}
	wantGone(t, child)
	if left, _ := os.ReadDir(temporary); len(left) > 0 {
		t.Errorf("%v are left", left)
	}
}

func TestOptions(t *testing.T) {
	if got := field(t, open(t.Context(), t, framestep.Options{}), "dir").String(); !strings.HasSuffix(got, unruly) {
		t.Errorf("the game runs in %s, not in its folder", got)
	}
	game := open(t.Context(), t, framestep.Options{Cwd: "testdata", Env: map[string]string{"MOOD": "calm"}, GPU: true, Root: "."})
	if dir, mood := field(t, game, "dir").String(), field(t, game, "mood").String(); filepath.Base(dir) != "testdata" || mood != "calm" {
		t.Errorf("the game runs in %s with MOOD=%s", dir, mood)
	}
	_, err := pool.Open(t.Context(), unruly, framestep.Options{State: "() => 1"})
	wantError(t, err, verdict.Inconclusive, "the option state is for web games")
	_, err = pool.Open(t.Context(), unruly, framestep.Options{Cwd: "gone"})
	wantError(t, err, verdict.Fail, "gone, which is not a folder")
}

func TestAPackageThatIsNoGame(t *testing.T) {
	t.Setenv("GOFLAGS", "-mod=mod") // by which go build would add the line that go.mod lacks
	const module = "module game\n"
	for source, want := range map[string][]string{
		"package main\nfunc main() { jump() }":              {"does not build", "main.go:2:15: undefined: jump"},
		"package main\nvar n int = \"dial tcp\"":            {"does not build", "cannot use"},
		"package rules":                                     {"the Go package rules, which is not a program"},
		"package main\nfunc main() { println(`a server`) }": {"the game exited", "a server", "never answered framestep"},
	} {
		folder := t.TempDir()
		manifest := filepath.Join(folder, "go.mod")
		if err := errors.Join(os.WriteFile(manifest, []byte(module), 0o644), os.WriteFile(filepath.Join(folder, "main.go"), []byte(source), 0o644)); err != nil {
			t.Fatal(err)
		}
		_, err := pool.Open(t.Context(), folder, framestep.Options{})
		wantError(t, err, verdict.Fail, want...)
		files, _ := os.ReadDir(folder)
		if text, _ := os.ReadFile(manifest); string(text) != module || len(files) != 2 {
			t.Errorf("the module now has %v, and its go.mod is %q", files, text)
		}
	}
}

func TestNoGoIsInconclusive(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	_, err := framestep.Open(t.Context(), unruly, framestep.Options{})
	wantError(t, err, verdict.Inconclusive, "Go is not installed")
}
