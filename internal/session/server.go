package session

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// IdleLimit is how long a server waits for the next call.
	IdleLimit = 30 * time.Minute
	// grace is how long a call has to heed an interruption before the server leaves without it.
	grace = time.Second
	// keptFor is how long the record of a lost game stays.
	keptFor = 7 * 24 * time.Hour
)

// server gives the calls of its clients to one session, in the order in which they come.
type server struct {
	place   Place
	build   string
	session *session
	turn    chan struct{} // holds a token while the session is in use
	called  chan struct{}
	parted  chan *link
	leave   context.CancelCauseFunc
	leaving context.Context

	wasCalled atomic.Bool // until then, the client that has started it is on its way

	mutex sync.Mutex
	links map[*link]bool // nil once the server has left
}

// Why a server leaves, beside errors that say it in words for the next call.
var (
	errDown   = errors.New("framestep down has closed the session")
	errUnused = errors.New("nothing is left to keep")
)

// Serve is the server of a session. It calls ready once it listens, and leaves after idle with no call.
// It takes on the working directory and the environment of each caller.
func Serve(ctx context.Context, place Place, idle time.Duration, ready func()) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	s := &server{
		place: place, links: map[*link]bool{},
		turn: make(chan struct{}, 1), called: make(chan struct{}, 1), parted: make(chan *link),
	}
	if s.build, err = buildOf(program); err != nil {
		return err
	}
	life, end := context.WithCancel(context.WithoutCancel(ctx))
	defer end()
	s.leaving, s.leave = context.WithCancelCause(life)
	defer context.AfterFunc(ctx, func() { s.leave(errors.New("its server was told to end")) })()
	if s.session, err = newSession(life, place); err != nil {
		return err
	}
	listener, err := net.ListenUnix("unix", place.address())
	if err != nil {
		return err
	}
	ready()
	go s.accept(listener)
	place.prune()

	s.wait(idle)
	stuck := time.AfterFunc(grace, end)
	s.turn <- struct{}{}
	stuck.Stop()
	err = s.session.close(context.Cause(s.leaving))
	_ = remove(place.file(logFile)) // Windows keeps a file that is open
	err = errors.Join(err, listener.Close())
	s.dismiss()
	return err
}

// wait returns when the server is to leave.
func (s *server) wait(idle time.Duration) {
	timer := time.NewTimer(min(idle, patience)) // the client that started it may never come
	defer timer.Stop()
	for s.leaving.Err() == nil {
		select {
		case <-s.leaving.Done():
		case <-s.called:
			timer.Reset(idle)
		case <-timer.C:
			if len(s.turn)+len(s.called) == 0 {
				s.leave(fmt.Errorf("it was closed after %g minutes with no call", idle.Minutes()))
			}
			timer.Reset(idle)
		case link := <-s.parted:
			s.part(link)
		}
	}
}

// part lets a client go. If it is the last, and the session is of no further use, it sees the server leave.
func (s *server) part(link *link) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.links) == 1 && s.wasCalled.Load() && s.session.isSpent() { // with no other client, no call is under way
		s.leave(errUnused)
		return
	}
	delete(s.links, link)
	_ = link.Close() // it has had every answer
}

func (s *server) dismiss() {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for link := range s.links {
		_ = link.SetWriteDeadline(time.Now().Add(grace)) // a client that has gone needs no word
		_ = link.send(Response{Gone: true})
		_ = link.Close()
	}
	s.links = nil
}

func (s *server) accept(listener *net.UnixListener) {
	for {
		conn, err := listener.AcceptUnix()
		if err != nil {
			s.leave(fmt.Errorf("its server could take no more calls (%w)", err))
			return
		}
		link := newLink(conn)
		s.mutex.Lock()
		if s.links == nil {
			_ = link.Close() // the client starts another server
		} else {
			s.links[link] = true
			go s.attend(link)
		}
		s.mutex.Unlock()
	}
}

// attend serves one client until it hangs up, which interrupts its call.
func (s *server) attend(link *link) {
	var calls sync.WaitGroup
	interrupt := func() {}
	for err := link.send(greeting{s.build}); err == nil; {
		var got message
		switch err = link.receive(&got); {
		case err != nil || got.Interrupt:
			interrupt()
		case got.Leave == leaveDown:
			s.leave(errDown)
		case got.Leave != "":
			s.inTurn(s.leaving, func() { s.leave(errors.New("another build of framestep has taken over the session")) })
		case got.Call != nil:
			ctx, cancel := context.WithCancel(s.leaving)
			interrupt = cancel
			calls.Go(func() {
				defer cancel()
				s.answer(ctx, link, *got.Call)
			})
		}
	}
	calls.Wait()
	select {
	case s.parted <- link:
	case <-s.leaving.Done():
	}
}

// inTurn runs work when those before it have ended, unless ctx ends first.
func (s *server) inTurn(ctx context.Context, work func()) (ran bool) {
	select {
	case s.turn <- struct{}{}:
	case <-ctx.Done():
		return false
	}
	defer func() { <-s.turn }()
	if ran = ctx.Err() == nil; ran {
		work()
	}
	return ran
}

func (s *server) answer(ctx context.Context, link *link, request Request) {
	var response Response
	var sending sync.WaitGroup
	s.wasCalled.Store(true)
	ran := s.inTurn(ctx, func() {
		if err := adopt(request); err != nil {
			response.fail(err)
		} else {
			response = s.session.do(ctx, request)
		}
		_ = os.Chdir(s.place.folder) // so that the caller's folder can be removed
		select {
		case s.called <- struct{}{}:
		default:
		}
		sent := make(chan struct{})
		sending.Go(func() {
			_ = link.send(response) // a client that has gone needs no answer
			close(sent)
		})
		select { // the answer goes before any word that the server has left, but a client that does not read holds up no other
		case <-sent:
		case <-time.After(grace):
		}
	})
	if sending.Wait(); !ran && s.leaving.Err() == nil {
		response.fail(errInterrupted)
		_ = link.send(response) // as above
	}
}

// adopt makes the surroundings of the caller those of this process, and of the games that it starts.
func adopt(request Request) error {
	wanted := map[string]string{}
	for _, pair := range append(request.Env, "PWD="+request.Dir) {
		name, text, _ := strings.Cut(pair, "=")
		wanted[name] = text
	}
	for _, pair := range os.Environ() {
		name, text, _ := strings.Cut(pair, "=")
		if given, isWanted := wanted[name]; !isWanted {
			_ = os.Unsetenv(name) // it fails only for a name that no program could ask for
		} else if given == text {
			delete(wanted, name)
		}
	}
	for name, text := range wanted {
		_ = os.Setenv(name, text) // as above
	}
	return os.Chdir(request.Dir)
}
