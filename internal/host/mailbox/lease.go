package mailbox

import (
	"context"
	"crypto/rand"
	"os"
	"path/filepath"
	"time"
)

// heartbeat is how often a lease is renewed. An agent lets go of one that is 5 s old.
const heartbeat = 500 * time.Millisecond

// lease is a file that tells the agent that its runner lives. Commands run only while theirs is fresh.
type lease struct {
	session string
	path    string
	stop    context.CancelFunc
}

func leaseName(session string) string { return "lease-" + session + ".txt" }

// newLease takes the place of every other. Its caller has the lock.
func newLease(dir string) (*lease, error) {
	removeLeases(dir)
	l := &lease{session: rand.Text()[:12]}
	l.path = filepath.Join(dir, leaseName(l.session))
	if err := os.WriteFile(l.path, []byte(runnerName()+"\n"), 0o600); err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	l.stop = stop
	go l.renew(ctx)
	return l, nil
}

func (l *lease) renew(ctx context.Context) {
	ticker := time.NewTicker(heartbeat)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
			now := time.Now()
			_ = os.Chtimes(l.path, now, now) // if it has been taken away, the agent says so at the next command
		}
	}
}

func (l *lease) isHeld() bool {
	_, err := os.Stat(l.path)
	return err == nil
}

// end detaches from the game at its next frame.
func (l *lease) end() {
	if l != nil {
		l.stop()
		_ = os.Remove(l.path) // one that stays runs out
	}
}

func removeLeases(dir string) {
	entries, _ := os.ReadDir(dir) // a folder that has gone holds no lease
	for _, entry := range entries {
		if isLease, _ := filepath.Match(leaseName("*"), entry.Name()); isLease {
			_ = os.Remove(filepath.Join(dir, entry.Name())) // one that stays runs out
		}
	}
}
