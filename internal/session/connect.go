package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"example.com/framestep/internal/host/child"
	"example.com/framestep/internal/verdict"
	"github.com/gofrs/flock"
)

// connect gives a link to a server of this build.
func (p Place) connect(ctx context.Context) (*link, error) {
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	own, _ := buildOf(program) // if the program is gone, any server will do
	for range mostTries {
		link, build, err := p.dial(ctx)
		switch {
		case errors.Is(err, errNoServer):
			if err := p.alone(ctx, func() error { return p.start(program) }); err != nil {
				return nil, verdict.Inconclusivef("cannot start the server of the session: %w%s", err, p.lastWords())
			}
		case err != nil:
			return nil, err
		case build == cmp.Or(own, build):
			return link, nil
		default:
			_ = link.send(message{Leave: leaveReplaced}) // it is leaving anyway
			link.awaitEnd()
		}
	}
	return nil, verdict.Inconclusivef("cannot reach the server of the session at %s%s", p.file(socketFile), p.lastWords())
}

func (p Place) dial(ctx context.Context) (_ *link, build string, err error) {
	conn, err := net.DialUnix("unix", nil, p.address())
	if err != nil {
		return nil, "", errNoServer
	}
	ctx, stop := context.WithTimeout(ctx, patience)
	defer stop()
	spare := context.AfterFunc(ctx, func() { _ = conn.Close() })
	var hello greeting
	link := newLink(conn)
	if err := link.receive(&hello); spare() && err == nil {
		return link, hello.Build, nil
	}
	_ = conn.Close() // nothing has been sent
	switch {
	case ctx.Err() == nil:
		return nil, "", errNoServer
	case errors.Is(ctx.Err(), context.Canceled):
		return nil, "", errInterrupted
	}
	return nil, "", verdict.Inconclusivef("the server of the session does not answer. End the process %q, or use another --session",
		"framestep "+ServeCommand+" -- "+p.Name)
}

func (p Place) answers() bool {
	conn, err := net.DialUnix("unix", nil, p.address())
	return err == nil && conn.Close() == nil
}

// alone runs work while no other process of this user starts a server or removes its files.
func (p Place) alone(ctx context.Context, work func() error) error {
	ctx, stop := context.WithTimeout(ctx, patience)
	defer stop()
	lock := flock.New(filepath.Join(p.folder, "lock"))
	if _, err := lock.TryLockContext(ctx, 5*time.Millisecond); err != nil {
		return fmt.Errorf("cannot lock %s: %w", lock.Path(), err)
	}
	return errors.Join(work(), lock.Close())
}

// start returns once a server listens.
func (p Place) start(program string) error {
	if p.answers() {
		return nil
	}
	log, err := os.OpenFile(p.file(logFile), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer log.Close()
	server := exec.Command(program, ServeCommand, "--", p.Name)
	server.Dir, server.Stderr = p.folder, log
	child.Detach(server)
	ready, err := server.StdoutPipe()
	if err = cmp.Or(err, remove(p.file(socketFile))); err != nil {
		return err
	}
	if err := server.Start(); err != nil {
		return err
	}
	if _, err := ready.Read(make([]byte, 1)); err != nil {
		return cmp.Or(server.Wait(), err)
	}
	go server.Wait() //nolint:errcheck // only so that it leaves no zombie
	return nil
}

// lastWords gives the start of what a server has printed as it died, on lines of its own, or "".
func (p Place) lastWords() string {
	const most = 2000
	printed, _ := os.ReadFile(p.file(logFile)) // then there are none
	if len(printed) == 0 {
		return ""
	}
	return fmt.Sprintf("\nIt printed: %.*s", most, printed)
}

// Down closes the games of a session, ends its server, and forgets what has been done. It interrupts a call.
func (p Place) Down(ctx context.Context) error {
	link, _, err := p.dial(ctx)
	if err == nil {
		_ = link.send(message{Leave: leaveDown}) // it is leaving anyway
		link.awaitEnd()
	} else if !errors.Is(err, errNoServer) {
		return err
	}
	return p.alone(ctx, func() error {
		if p.answers() {
			return nil // a later call has started it again
		}
		return errors.Join(remove(p.file(socketFile)), remove(p.file(recordFile)), remove(p.file(logFile)))
	})
}
