package child_test

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"example.com/framestep/internal/host/child"
	"example.com/framestep/internal/system/sweep"
)

// The test binary also plays three generations: an owner starts a parent, which starts a sleeper.
const roleVariable = "CHILD_TEST_ROLE"

func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "":
		os.Exit(m.Run())
	case "owner":
		_, _, err := sweep.TempDir()
		parent := cast("parent", os.Stdout)
		if err != nil || child.Start(parent) != nil {
			os.Exit(1)
		}
	case "parent":
		sleeper := exec.Command(os.Args[0])
		sleeper.Env, sleeper.Stdout = append(os.Environ(), roleVariable+"=sleeper"), os.Stdout
		if sleeper.Start() != nil {
			os.Exit(1)
		}
	case "sleeper":
		fmt.Println("ready")
	}
	time.Sleep(time.Hour)
}

func cast(role string, out *os.File) *exec.Cmd {
	command := exec.Command(os.Args[0])
	command.Env, command.Stdout = append(os.Environ(), roleVariable+"="+role), out
	child.Isolate(command)
	return command
}

// family starts the generations from role down. The function that it gives returns once none of them is left.
func family(t *testing.T, role string, start func(*exec.Cmd) error) (*exec.Cmd, func()) {
	t.Helper()
	reader, writer, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer writer.Close()
	eldest := cast(role, writer)
	if err := start(eldest); err != nil {
		t.Fatal(err)
	}
	lines := bufio.NewReader(reader)
	if line, err := lines.ReadString('\n'); line != "ready\n" {
		t.Fatalf("the sleeper said %q, %v", line, err)
	}
	return eldest, func() {
		t.Helper()
		defer reader.Close()
		gone := make(chan struct{})
		go func() {
			_, _ = io.Copy(io.Discard, lines)
			close(gone)
		}()
		select {
		case <-gone:
		case <-time.After(time.Minute):
			t.Fatal("a process is left")
		}
	}
}

func TestKillEndsAllThatAProcessStarted(t *testing.T) {
	parent, awaitEnd := family(t, "parent", child.Start)
	child.Kill(parent.Process)
	awaitEnd()
	_ = child.Wait(parent)
}

func TestWaitEndsWhatAProcessLeftRunning(t *testing.T) {
	parent, awaitEnd := family(t, "parent", child.Start)
	_, _ = parent.Process.Kill(), child.Wait(parent)
	awaitEnd()
}

func TestAKilledOwnerLeavesNoProcessAndNoFolder(t *testing.T) {
	top := t.TempDir()
	temporary, bystander := filepath.Join(top, "it's $(é) #1"), filepath.Join(top, "it")
	for _, folder := range []string{temporary, bystander} {
		if err := os.Mkdir(folder, 0o700); err != nil {
			t.Fatal(err)
		}
	}
	t.Setenv("TMPDIR", temporary)
	t.Setenv("TMP", temporary)
	owner, awaitEnd := family(t, "owner", (*exec.Cmd).Start)
	made, _ := os.ReadDir(temporary)
	if len(made) != 1 {
		t.Fatalf("the owner made %v", made)
	}
	_, _ = owner.Process.Kill(), owner.Wait()
	awaitEnd()
	if runtime.GOOS == "windows" {
		sweep.Path("")() // the next run does it there
	}
	for deadline := time.Now().Add(time.Minute); len(made) > 0; made, _ = os.ReadDir(temporary) {
		if time.Now().After(deadline) {
			t.Fatalf("%v is left", made)
		}
		time.Sleep(10 * time.Millisecond)
	}
	if _, err := os.Stat(bystander); err != nil {
		t.Error(err)
	}
}
