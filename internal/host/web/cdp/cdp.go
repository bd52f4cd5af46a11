// Package cdp speaks the DevTools protocol over a pair of pipes.
package cdp

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"sync"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// writePatience is how long a browser may leave its pipe full before it counts as hung.
const writePatience = 30 * time.Second

// LongestMessage is the most bytes in a command. A browser stops reading at one of 100 MB.
const LongestMessage = 96 << 20

// ErrClosed is the error of every call once the browser has gone.
var ErrClosed = errors.New("the browser has gone")

// A page may hand over strings with half a surrogate pair. Looking for keys that repeat would only take time.
var lenient = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// Params are the parameters of a command.
type Params map[string]any

// Handler takes the events of one session. It runs in order with the answers, and must not wait.
type Handler func(method string, params jsontext.Value)

// Conn is a connection to one browser. It is safe for concurrent use.
type Conn struct {
	out     *os.File
	writing sync.Mutex
	closed  chan struct{}

	mu       sync.Mutex
	lastID   int
	pending  map[int]*Call
	handlers map[string]Handler
}

// Call is a command that has been sent.
type Call struct {
	conn    *Conn
	method  string
	session string
	done    chan struct{}
	result  jsontext.Value
	err     error
}

type message struct {
	ID      int            `json:"id,omitzero"`
	Session string         `json:"sessionId,omitzero"`
	Method  string         `json:"method,omitzero"`
	Params  jsontext.Value `json:"params,omitzero"`
	Result  jsontext.Value `json:"result,omitzero"`
	Error   *struct {
		Message string `json:"message"`
	} `json:"error,omitzero"`
}

// Connect starts to read from in. The connection ends, and closes both files, when the browser closes it.
func Connect(in, out *os.File) *Conn {
	c := &Conn{out: out, closed: make(chan struct{}), pending: map[int]*Call{}, handlers: map[string]Handler{}}
	go func() {
		defer out.Close()
		defer in.Close()
		defer close(c.closed)
		c.read(bufio.NewReaderSize(in, 1<<16))
	}()
	return c
}

// Closed is closed once the browser has gone.
func (c *Conn) Closed() <-chan struct{} { return c.closed }

func (c *Conn) read(in *bufio.Reader) {
	for {
		text, err := in.ReadBytes(0)
		if err != nil {
			return
		}
		var received message
		if Unmarshal(text[:len(text)-1], &received) != nil {
			return
		}
		c.mu.Lock()
		call, handler := c.pending[received.ID], c.handlers[received.Session]
		delete(c.pending, received.ID)
		c.mu.Unlock()
		switch {
		case call != nil:
			if call.result = received.Result; received.Error != nil {
				call.err = fmt.Errorf("the browser refused %s: %s", call.method, received.Error.Message)
			}
			close(call.done)
		case received.Method != "" && handler != nil:
			handler(received.Method, received.Params)
		}
	}
}

// Unmarshal reads JSON that has come from the browser.
func Unmarshal(text []byte, target any) error { return json.Unmarshal(text, target, lenient) }

// Marshal writes JSON for the browser.
func Marshal(v any) ([]byte, error) { return json.Marshal(v, lenient, json.Deterministic(true)) }

// Session addresses one target. The empty ID is the browser itself.
type Session struct {
	Conn *Conn
	ID   string
}

// Handle sets the session's handler.
func (s Session) Handle(handler Handler) {
	s.Conn.mu.Lock()
	defer s.Conn.mu.Unlock()
	s.Conn.handlers[s.ID] = handler
}

// Forget drops the session's handler and the calls that it has not answered.
func (s Session) Forget() {
	s.Conn.mu.Lock()
	defer s.Conn.mu.Unlock()
	delete(s.Conn.handlers, s.ID)
	for id, call := range s.Conn.pending {
		if call.session == s.ID {
			delete(s.Conn.pending, id)
		}
	}
}

// Send sends a command, and does not wait for its answer.
func (s Session) Send(method string, params Params) *Call {
	c := s.Conn
	call := &Call{conn: c, method: method, session: s.ID, done: make(chan struct{})}
	c.mu.Lock()
	c.lastID++
	id := c.lastID
	c.pending[id] = call
	c.mu.Unlock()

	text, err := Marshal(struct {
		ID      int    `json:"id"`
		Session string `json:"sessionId,omitzero"`
		Method  string `json:"method"`
		Params  Params `json:"params"`
	}{id, s.ID, method, params})
	if len(text) > LongestMessage {
		err = fmt.Errorf("%s would take over %d MB, which a browser does not read", method, LongestMessage>>20)
	}
	if err == nil {
		c.writing.Lock()
		_ = c.out.SetWriteDeadline(time.Now().Add(writePatience)) // not every system's pipes have deadlines
		if _, failed := c.out.Write(append(text, 0)); failed != nil {
			err = ErrClosed
		}
		c.writing.Unlock()
	}
	if err != nil {
		call.err = err
		close(call.done)
	}
	return call
}

// Done is closed when the answer has come.
func (c *Call) Done() <-chan struct{} { return c.done }

// Wait waits for the answer and stores it in result, unless that is nil.
func (c *Call) Wait(ctx context.Context, result any) error {
	select {
	case <-c.done:
	case <-c.conn.closed:
		return ErrClosed
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	if c.err != nil || result == nil {
		return c.err
	}
	return Unmarshal(c.result, result)
}
