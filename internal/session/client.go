package session

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"example.com/framestep/internal/host/child"
	"example.com/framestep/internal/verdict"
	"github.com/gofrs/flock"
)

// ServeCommand is the hidden command by which this program runs [Serve]. The session's name follows it.
const ServeCommand = "serve-session"

const (
	// patience is how long a server may take to greet, to start or to leave.
	patience = time.Minute
	// mostTries bounds how often a call meets a server that is leaving.
	mostTries = 20
)

var errNoServer = errors.New("no server")

// Client makes calls on one session. It is safe for concurrent use: the calls queue.
type Client struct {
	place Place
	turn  chan struct{}
	link  *link // nil until the first call
}

// NewClient connects to nothing yet.
func NewClient(place Place) *Client { return &Client{place: place, turn: make(chan struct{}, 1)} }

// HistoryFile is where consoles keep the lines that have been typed.
func (c *Client) HistoryFile() string { return filepath.Join(c.place.folder, "history") }

// Call makes a call, after starting the server if none runs. The end of ctx interrupts it, and keeps the session.
func (c *Client) Call(ctx context.Context, request Request) Response {
	response, err := c.call(ctx, request)
	if err != nil {
		response.fail(err)
	}
	return response
}

func (c *Client) call(ctx context.Context, request Request) (response Response, err error) {
	if len(request.Code) > MostCode {
		return response, verdict.Usagef("the code is over %d MB. Put data in a file, and import that", MostCode>>20)
	}
	if request.Dir, err = workingDir(); err != nil {
		return response, err
	}
	request.Env = os.Environ()
	select {
	case c.turn <- struct{}{}:
		defer func() { <-c.turn }()
	case <-ctx.Done():
		return response, errInterrupted
	}
	for range mostTries {
		if c.link == nil {
			if c.link, err = c.place.connect(ctx); err != nil {
				return response, err
			}
		}
		if c.link.send(message{Call: &request}) == nil {
			if response, err = c.await(ctx); !response.Gone {
				return response, err
			}
		}
		c.hangUp()
	}
	return Response{}, verdict.Inconclusivef("the server of the session keeps leaving. See that one build of framestep uses it at a time")
}

func (c *Client) await(ctx context.Context) (response Response, err error) {
	sent, link := make(chan struct{}), c.link
	spare := context.AfterFunc(ctx, func() {
		_ = link.send(message{Interrupt: true}) // if it fails, so does receive
		close(sent)
	})
	err = link.receive(&response)
	if !spare() {
		<-sent // or it could reach the next call
	}
	if err != nil {
		c.hangUp()
		return response, verdict.Inconclusivef("the server of the session has ended in the middle of this call. "+
			"The next call says what is lost, and how to get it back%s", c.place.lastWords())
	}
	return response, nil
}

func (c *Client) hangUp() {
	_ = c.link.Close() // there is nothing left to send
	c.link = nil
}

// Close leaves the session. If that ends it, Close returns once its games are closed.
func (c *Client) Close() {
	c.turn <- struct{}{}
	defer func() { <-c.turn }()
	if c.link != nil {
		_ = c.link.CloseWrite() // it fails if the server has gone, and then the wait is short
		c.link.awaitEnd()
		c.link = nil
	}
}

func (l *link) awaitEnd() {
	_ = l.SetReadDeadline(time.Now().Add(patience)) // whatever goes wrong ends the wait
	_, _ = io.Copy(io.Discard, l)
	_ = l.Close()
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

func remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	return nil
}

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
