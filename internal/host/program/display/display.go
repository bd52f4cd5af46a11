// Package display keeps a private X server, on which a game's window is seen by nobody.
package display

import (
	"bufio"
	"bytes"
	"context"
	"crypto/rand"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"time"

	"example.com/framestep/internal/host/child"
	"example.com/framestep/internal/system/sweep"
	"example.com/framestep/internal/verdict"
)

const (
	// screen is the desktop that a game finds. A window may be larger.
	screen = "1920x1080x24"
	// endPatience is how long the server has to remove its socket.
	endPatience = 5 * time.Second
)

// Server is an Xvfb that starts when it is first needed. The zero value is ready, and safe for concurrent use.
type Server struct {
	mutex sync.Mutex
	env   []string
	stop  func()
	ended chan struct{}
}

// Env gives the environment variables that lead a program to the server, and let it in. It starts
// the server if that is not running. The channel closes when that server has ended.
func (s *Server) Env(ctx context.Context) (env []string, ended <-chan struct{}, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if !s.isRunning() {
		if err := s.start(ctx); err != nil {
			return nil, nil, verdict.Mark(verdict.ErrInconclusive, err)
		}
	}
	return s.env, s.ended, nil
}

// Close ends the server, and waits for it.
func (s *Server) Close() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.ended != nil {
		s.stop()
		<-s.ended
	}
}

func (s *Server) isRunning() bool {
	select {
	case <-s.ended:
		return false
	default:
		return s.ended != nil
	}
}

func (s *Server) start(ctx context.Context) error {
	path, err := exec.LookPath("Xvfb")
	if err != nil {
		return errors.New("this game needs a display, and Xvfb is not installed. " +
			"Install it with Mesa (on Debian and Ubuntu: sudo apt install xvfb libgl1-mesa-dri), or use --headed")
	}
	numbers, announcer, err := os.Pipe()
	if err != nil {
		return err
	}
	defer numbers.Close()
	defer announcer.Close()
	folder, remove, err := sweep.TempDir()
	if err != nil {
		return err
	}
	authority := filepath.Join(folder, "authority")
	if err := os.WriteFile(authority, newAuthority(), 0o600); err != nil {
		return errors.Join(err, remove())
	}

	life, stop := context.WithCancel(context.Background())
	var output bytes.Buffer
	command := exec.CommandContext(life, path, "-displayfd", "3", "-auth", authority, "-nolisten", "tcp", "-noreset", "-screen", "0", screen)
	command.ExtraFiles, command.Stderr = []*os.File{announcer}, &output
	command.Cancel, command.WaitDelay = func() error { return command.Process.Signal(syscall.SIGTERM) }, endPatience
	child.Isolate(command)
	child.TetherGently(command)
	if err := command.Start(); err != nil {
		stop()
		return errors.Join(fmt.Errorf("could not start Xvfb: %w", err), remove())
	}
	ended := make(chan struct{})
	s.stop, s.ended = stop, ended
	go func() {
		_, _ = command.Wait(), remove() // its output says why it ended
		close(ended)
	}()

	_ = announcer.Close() // the read below must end when the server does
	defer context.AfterFunc(ctx, stop)()
	number, err := bufio.NewReader(numbers).ReadString('\n')
	if err != nil {
		stop()
		<-ended
		return fmt.Errorf("Xvfb ended before it was ready: %s", bytes.TrimSpace(output.Bytes()))
	}
	s.env = []string{"DISPLAY=:" + strings.TrimSpace(number), "XAUTHORITY=" + authority}
	return nil
}

// newAuthority gives an Xauthority file with a new secret for any display.
func newAuthority() []byte {
	const anyFamily, secretBytes = 0xffff, 16
	record := binary.BigEndian.AppendUint16(nil, anyFamily)
	address, number := "", ""
	for _, field := range []string{address, number, "MIT-MAGIC-COOKIE-1", rand.Text()[:secretBytes]} {
		record = append(binary.BigEndian.AppendUint16(record, uint16(len(field))), field...)
	}
	return record
}

// Probe starts a server and ends it again, and gives the path of the program.
func Probe(ctx context.Context) (string, error) {
	var server Server
	defer server.Close()
	if _, _, err := server.Env(ctx); err != nil {
		return "", err
	}
	return exec.LookPath("Xvfb")
}
