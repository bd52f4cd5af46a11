package program

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"time"

	"example.com/framestep/internal/system/sweep"
	"github.com/fsnotify/fsnotify"
)

const (
	// spoolVariable names the folder of a spool.
	spoolVariable = "FRAMESTEP_SPOOL"
	// emptiedAt is the size past which whoever reads a file of the spool empties it.
	emptiedAt = 1 << 20
	// lookInterval bounds a wait on a system that tells of writes late.
	lookInterval = 5 * time.Millisecond
)

// spool carries the protocol through files, for a program that cannot open a pipe. Each side appends
// to one file and follows the other.
type spool struct {
	folder            string
	remove            func() error
	requests, answers *os.File
	position          int64 // in answers
	watcher           *fsnotify.Watcher
	exited            <-chan struct{}
}

func newSpool(exited <-chan struct{}) (s *spool, err error) {
	s = &spool{exited: exited}
	if s.folder, s.remove, err = sweep.ASCIITempDir(); err != nil {
		return nil, err
	}
	s.requests, err = os.OpenFile(filepath.Join(s.folder, "requests"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	if err == nil {
		s.answers, err = os.OpenFile(filepath.Join(s.folder, "answers"), os.O_CREATE|os.O_RDWR, 0o600)
	}
	if err == nil {
		s.watcher, err = fsnotify.NewWatcher()
	}
	if err == nil {
		err = s.watcher.Add(s.answers.Name())
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// Write sends a request. All answers to the one before have been read.
func (s *spool) Write(request []byte) (int, error) {
	if s.position > emptiedAt {
		if err := s.answers.Truncate(0); err != nil {
			return 0, err
		}
		s.position = 0
	}
	return s.requests.Write(request)
}

// Read waits for more of the answers. They end when the program does.
func (s *spool) Read(buffer []byte) (int, error) {
	for hasExited := false; ; {
		count, err := s.answers.ReadAt(buffer, s.position)
		s.position += int64(count)
		if count > 0 {
			return count, nil
		}
		if hasExited || !errors.Is(err, io.EOF) {
			return 0, err
		}
		select {
		case <-s.watcher.Events:
		case <-s.watcher.Errors: //nolint:errcheck // whatever the watcher has missed, the next read finds
		case <-time.After(lookInterval):
		case <-s.exited:
			hasExited = true
		}
	}
}

// Close removes the files.
func (s *spool) Close() error {
	if s.watcher != nil {
		go func() { _ = s.watcher.Close() }() // Linux takes many milliseconds over it
	}
	_, _ = s.requests.Close(), s.answers.Close() // they may be closed already, or not be there
	return s.remove()
}

// hangUp is the sending side of a spool. A file has no end that an agent could notice, so closing it ends the program.
type hangUp struct {
	io.Writer
	process *process
}

func (h hangUp) Close() error {
	if h.process.end != nil { // it has started
		h.process.end(errClosed)
	}
	return nil
}

func (p *process) startSpooled(command Command) error {
	files, err := newSpool(p.exited)
	if err != nil {
		return err
	}
	p.answers, p.requests = files, hangUp{files, p}
	printed, err := os.Create(filepath.Join(files.folder, "output"))
	if err != nil {
		return err
	}
	p.output = &output{writer: printed}
	if p.output.reader, err = os.Open(printed.Name()); err != nil {
		return err
	}
	p.command.Stdout, p.command.Stderr = printed, printed
	p.command.Env = append(p.command.Env, spoolVariable+"="+files.folder)
	return launch(p.command, command)
}
