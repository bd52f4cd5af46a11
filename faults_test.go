//go:build unix

package framestep_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"example.com/framestep"
	"example.com/framestep/internal/verdict"
	"github.com/shirou/gopsutil/v4/process"
)

// browserProcesses lists the processes with word in their command line, of the browser whose profile is in folder.
func browserProcesses(t *testing.T, folder, word string) (found []*process.Process) {
	t.Helper()
	all, err := process.Processes()
	check(t, err)
	has := func(candidate *process.Process, text string) (group int, ok bool) {
		line, _ := candidate.Cmdline()
		group, _ = syscall.Getpgid(int(candidate.Pid))
		return group, line != "" && strings.Contains(line, text)
	}
	groups := map[int]bool{}
	for _, candidate := range all {
		if group, ok := has(candidate, folder); ok {
			groups[group] = true
		}
	}
	for _, candidate := range all {
		if group, ok := has(candidate, word); ok && groups[group] {
			found = append(found, candidate)
		}
	}
	return found
}

// ownPool gives a pool whose browser can be told from all others by the folder that it also gives.
// It checks that the pool leaves no process and no file.
func ownPool(t *testing.T) (*framestep.Pool, string) {
	t.Helper()
	folder := t.TempDir()
	t.Setenv("TMPDIR", folder)
	own := framestep.NewPool()
	t.Cleanup(func() {
		check(t, own.Close())
		files, _ := filepath.Glob(filepath.Join(folder, "framestep-*"))
		if left := browserProcesses(t, folder, ""); len(left)+len(files) > 0 {
			t.Errorf("left behind: %v %v", left, files)
		}
	})
	return own, folder
}

func signal(t *testing.T, signal syscall.Signal, folder, word string) {
	t.Helper()
	targets := browserProcesses(t, folder, word)
	if len(targets) == 0 {
		t.Fatalf("no process has %q", word)
	}
	for _, target := range targets {
		_ = target.SendSignal(signal) // a child may have gone with its parent
	}
}

func TestAKilledBrowserIsInconclusiveAndIsReplaced(t *testing.T) {
	own, folder := ownPool(t)
	game := openIn(t, own, "testdata/walker")
	signal(t, syscall.SIGKILL, folder, "")
	wantError(t, game.Step(1), "killed", true)
	check(t, openIn(t, own, "testdata/walker").Step(1))
}

func TestAKilledPageIsInconclusive(t *testing.T) {
	own, folder := ownPool(t)
	game := openIn(t, own, "testdata/walker")
	signal(t, syscall.SIGKILL, folder, "--type=renderer")
	wantError(t, game.Step(1), "killed from outside", true)
}

func TestAKilledGPUProcessIsWorthARetryAndALostContextIsNot(t *testing.T) {
	own, folder := ownPool(t)
	game := openIn(t, own, "testdata/walker")
	_, err := game.Eval(`() => {
		window.contexts = [0, 1].map(() => document.createElement("canvas").getContext("webgl"));
		contexts[0].getExtension("WEBGL_lose_context").loseContext();
	}`)
	check(t, err)
	check(t, game.Step(10))
	signal(t, syscall.SIGKILL, folder, "--type=gpu-process")
	for deadline := time.Now().Add(time.Minute); err == nil && time.Now().Before(deadline); {
		_, err = game.Eval("contexts[1].finish()")
	}
	wantError(t, err, "process that draws was killed", true)
}

func TestAHungBrowserIsWorthARetry(t *testing.T) {
	own, folder := ownPool(t)
	game := openIn(t, own, "testdata/walker")
	signal(t, syscall.SIGSTOP, folder, "")
	// A full browser's crash handlers have a process group of their own, and leave by themselves.
	for _, handler := range browserProcesses(t, folder, "crashpad_handler") {
		check(t, handler.Resume())
	}
	if err := game.Step(1); !errors.Is(err, verdict.ErrRetry) {
		t.Fatalf("got %v, want an error worth a retry", err)
	}
	check(t, openIn(t, own, "testdata/walker").Step(1))
}

func TestCancellingInterruptsAGame(t *testing.T) {
	own, _ := ownPool(t)
	ctx, cancel := context.WithCancel(t.Context())
	game, err := own.Open(ctx, "testdata/walker", framestep.Options{})
	check(t, err)
	time.AfterFunc(50*time.Millisecond, cancel)
	_, err = game.Eval("for (;;);")
	wantError(t, err, "interrupted", true)
	check(t, game.Close())
}

func TestAMissingOrBrokenBrowserIsInconclusive(t *testing.T) {
	own, folder := ownPool(t)
	broken := filepath.Join(folder, "broken")
	t.Setenv("FRAMESTEP_BROWSER", broken)
	_, err := own.Open(t.Context(), "testdata/walker", framestep.Options{})
	wantError(t, err, "no browser: FRAMESTEP_BROWSER", true)

	check(t, os.WriteFile(broken, []byte("#!/bin/sh\necho libnss3 is missing >&2\n"), 0o700))
	_, err = own.Open(t.Context(), "testdata/walker", framestep.Options{})
	wantError(t, err, "libnss3 is missing", true)
}

func TestAGameThatRunsAwayFailsAtItsTick(t *testing.T) {
	t.Parallel()
	for name, tc := range map[string]struct{ code, words string }{
		"endless loop":   {"for (;;);", "at tick 6 the game hung"},
		"endless memory": {"for (const hoard = []; ; ) hoard.push(new Uint8Array(1e8).fill(1));", "at tick 6 the game passed the memory limit"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			game, bystander := openWalker(t), openWalker(t)
			_, err := game.Eval(framestep.Code("void setTimeout(() => {" + tc.code + "}, 100)"))
			check(t, err)
			wantError(t, game.Step(60), tc.words, false)
			if game.Tick() != 6 {
				t.Errorf("tick = %d, want 6", game.Tick())
			}
			check(t, bystander.Step(1))
		})
	}
}
