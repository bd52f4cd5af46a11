package session

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"example.com/framestep/internal/verdict"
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
