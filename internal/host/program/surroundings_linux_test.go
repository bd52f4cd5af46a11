package program_test

import (
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/program"
	"example.com/framestep/internal/verdict"
)

// say runs a shell script as a game that never answers, and gives the line that it printed.
func say(t *testing.T, programs *program.Pool, command program.Command, script string) (string, error) {
	t.Helper()
	command.Path, _ = exec.LookPath("bash")
	command.Args = []string{"-c", script}
	_, err := programs.Open(t.Context(), command, host.Config{})
	if verdict.Of(err) != verdict.Fail {
		return "", err
	}
	_, output, _ := strings.Cut(err.Error(), "Its last output:\n")
	line, _, _ := strings.Cut(output, "\n")
	return strings.TrimSpace(line), nil
}

func TestOfflineCutsAProgramOff(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	programs := program.NewPool()
	defer programs.Close()
	script := "(: </dev/tcp/" + strings.Replace(listener.Addr().String(), ":", "/", 1) + ") 2>/dev/null && echo reached || echo cut off"

	if got, err := say(t, programs, program.Command{}, script); got != "reached" {
		t.Errorf("online: %q, %v", got, err)
	}
	got, err := say(t, programs, program.Command{Offline: true}, script)
	if err != nil {
		wantError(t, err, verdict.Inconclusive, "--offline cannot")
	} else if got != "cut off" {
		t.Errorf("offline: %q", got)
	}
}

func TestEachOpenHasAFreshHome(t *testing.T) {
	players := t.TempDir()
	t.Setenv("HOME", players)
	t.Setenv("XDG_DATA_HOME", players)
	programs := program.NewPool()
	defer programs.Close()
	for range 2 {
		home, err := say(t, programs, program.Command{FreshHome: true},
			`echo "$HOME$(find "$HOME" "$XDG_DATA_HOME" -type f)"; touch "$HOME/save" "$XDG_DATA_HOME/save"`)
		if err != nil || !strings.HasPrefix(filepath.Base(home), "framestep-") {
			t.Fatalf("the home and its files are %q, %v", home, err)
		}
		if _, err := os.Stat(home); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%s has outlived its game", home)
		}
	}
	if left, _ := os.ReadDir(players); len(left) > 0 {
		t.Errorf("the real home has %v", left)
	}
}

// admits tells whether the X server at socket lets in a client with that secret.
func admits(t *testing.T, socket string, secret []byte) bool {
	t.Helper()
	connection, err := net.Dial("unix", socket)
	if err != nil {
		t.Fatal(err)
	}
	defer connection.Close()
	const scheme, padding = "MIT-MAGIC-COOKIE-1", "\x00\x00"
	greeting := []byte{'B', 0, 0, 11, 0, 0, 0, byte(len(scheme))}
	greeting = append(binary.BigEndian.AppendUint16(greeting, uint16(len(secret))), padding+scheme+padding...)
	answer := make([]byte, 1)
	_, _ = connection.Write(append(greeting, secret...))
	if _, err := io.ReadFull(connection, answer); err != nil {
		t.Fatal(err)
	}
	return answer[0] == 1
}

func TestAPoolHasOnePrivateDisplay(t *testing.T) {
	t.Setenv("DISPLAY", "")
	programs := program.NewPool()
	defer programs.Close()
	const script = `echo "${DISPLAY#:} $XAUTHORITY"`
	first, err := say(t, programs, program.Command{Display: true}, script)
	if second, _ := say(t, programs, program.Command{Display: true}, script); err != nil || first != second {
		t.Fatalf("the displays are %q and %q, %v", first, second, err)
	}
	number, authority, _ := strings.Cut(first, " ")
	record, err := os.ReadFile(authority)
	if info, _ := os.Stat(authority); err != nil || info.Mode().Perm() != 0o600 {
		t.Fatalf("the secret is in %v, %v", info, err)
	}
	socket := "/tmp/.X11-unix/X" + number
	if !admits(t, socket, record[len(record)-16:]) || admits(t, socket, nil) {
		t.Error("the display must admit those who have its secret, and no others")
	}
	programs.Close()
	if _, err := os.Stat(authority); !errors.Is(err, fs.ErrNotExist) {
		t.Error("the display has outlived its pool")
	}
}

func TestAMissingDisplayIsInconclusive(t *testing.T) {
	programs := program.NewPool()
	defer programs.Close()
	for _, name := range []string{"PATH", "DISPLAY", "WAYLAND_DISPLAY"} {
		t.Setenv(name, "")
	}
	_, err := programs.Open(t.Context(), program.Command{Display: true}, host.Config{})
	wantError(t, err, verdict.Inconclusive, "apt install xvfb")
	_, err = programs.Open(t.Context(), program.Command{Display: true}, host.Config{Headed: true})
	wantError(t, err, verdict.Inconclusive, "DISPLAY is not set")
}

func TestAKilledDisplayIsInconclusive(t *testing.T) {
	programs := program.NewPool()
	defer programs.Close()
	_, err := say(t, programs, program.Command{Display: true}, `for process in /proc/[0-9]*; do
		grep -qszxF -- "$XAUTHORITY" $process/cmdline && grep -qsx Xvfb $process/comm && server=$process
	done
	kill ${server#/proc/}; while [ -e $server ]; do sleep 0.01; done; exit 1`)
	if verdict.Of(err) != verdict.Inconclusive || !strings.Contains(err.Error(), "Xvfb, was killed") {
		t.Errorf("got %v", err)
	}
}
