package mailbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/verdict"
	"github.com/gofrs/flock"
)

const (
	// linger is for how long a run keeps the game after a test, so that another run cannot slip in before the next.
	linger = 500 * time.Millisecond
	// lockPatience is for how long a run waits for another to let go.
	lockPatience = time.Second
)

// seat is the right to drive one game. The tests of a pool queue for it; other processes meet its lock.
type seat struct {
	turn chan struct{} // holds a token while the seat is taken
	lock *flock.Flock

	// These are guarded by turn.
	refusedAt time.Time
	silences  int // how many tests in a row have found the game frozen

	// These are guarded by the pool's mutex.
	owner     *string
	lingering *time.Timer
}

// take waits for the other tests of the pool, and briefly for other processes.
func (p *Pool) take(ctx context.Context, dir, owner string) (*seat, error) {
	s, err := p.queue(dir, owner)
	if err != nil {
		return nil, err
	}
	select {
	case s.turn <- struct{}{}:
	case <-ctx.Done():
		err = verdict.Interrupted(ctx)
	}
	p.mutex.Lock()
	if delete(p.awaited, owner); err == nil {
		s.owner, s.lingering = &owner, nil
	}
	p.mutex.Unlock()
	if err != nil {
		return nil, err
	}
	if err := s.acquire(ctx, dir); err != nil {
		p.leave(s, false)
		return nil, err
	}
	return s, nil
}

// queue refuses a wait that could never end.
func (p *Pool) queue(dir, owner string) (*seat, error) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	s := p.seats[dir]
	if s == nil {
		s = &seat{turn: make(chan struct{}, 1), lock: flock.New(filepath.Join(dir, lockFile))}
		p.seats[dir] = s
	}
	for next, hops := s, 0; next != nil && next.owner != nil && hops < len(p.seats); next, hops = p.awaited[*next.owner], hops+1 {
		switch {
		case *next.owner != owner:
		case next == s:
			return nil, verdict.Mark(host.ErrTaken, errors.New("this live game is open already, and there is only one of it. Close it before opening it again"))
		default:
			return nil, verdict.Inconclusivef("another test has this live game, and waits for one that this test has. Open them in the same order in each")
		}
	}
	p.awaited[owner] = s
	return s, nil
}

func (s *seat) acquire(ctx context.Context, dir string) error {
	if _, err := os.Stat(s.lock.Path()); err == nil && s.lock.Locked() {
		return nil
	}
	s.unlock() // its file has been deleted
	isLocked, err := s.lock.TryLock()
	if err == nil && !isLocked && time.Since(s.refusedAt) > lockPatience {
		waiting, stop := context.WithTimeout(ctx, lockPatience)
		defer stop()
		isLocked, _ = s.lock.TryLockContext(waiting, 20*time.Millisecond) // the error is that time is up
	}
	if err == nil && isLocked {
		err = os.WriteFile(filepath.Join(dir, holderFile), []byte(runnerName()+"\n"), 0o600)
	}
	switch {
	case err != nil:
		return verdict.Inconclusivef("cannot lock the mailbox: %w", err)
	case isLocked:
		return nil
	}
	s.refusedAt = time.Now()
	holder, _ := os.ReadFile(filepath.Join(dir, holderFile)) // without it, the advice still holds
	return verdict.Inconclusivef("%w: %s. One test has a live game at a time, so wait for that one to end", host.ErrTaken, strings.TrimSpace(string(holder)))
}

// leave ends a turn. With isLingering, other processes stay locked out for a moment.
func (p *Pool) leave(s *seat, isLingering bool) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if isLingering {
		var timer *time.Timer
		timer = time.AfterFunc(linger, func() {
			p.mutex.Lock()
			defer p.mutex.Unlock()
			if s.lingering == timer {
				s.unlock()
			}
		})
		s.lingering = timer
	} else {
		s.unlock()
	}
	s.owner = nil
	<-s.turn
}

func (s *seat) unlock() {
	_ = s.lock.Unlock() // the system lets go of it when this process ends
}

// runnerName words this process for one that finds the game taken.
func runnerName() string {
	return fmt.Sprintf("process %d (%.120s)", os.Getpid(), strings.Join(append([]string{filepath.Base(os.Args[0])}, os.Args[1:]...), " "))
}
