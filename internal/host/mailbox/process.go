package mailbox

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

// clockSlack covers how roughly the system says when a process began.
const clockSlack = 5 * time.Second

var began = time.Now()

// sighting is a process that was running at a known time. One with the same id that began later is another.
type sighting struct {
	PID int32     `json:"pid"`
	At  time.Time `json:"at"`
}

// find gives the process, or nil if it has ended.
func (s sighting) find() *process.Process {
	if s.PID <= 0 {
		return nil
	}
	found, err := process.NewProcess(s.PID)
	if err != nil {
		return nil
	}
	// In a container the system's idea of its boot time may be far off, so this process serves as the measure.
	theirs, unknown := found.CreateTime()
	ours, alsoUnknown := (&process.Process{Pid: int32(os.Getpid())}).CreateTime()
	if unknown != nil || alsoUnknown == nil && began.Add(time.Duration(theirs-ours)*time.Millisecond).After(s.At.Add(clockSlack)) {
		return nil
	}
	if states, _ := found.Status(); slices.Contains(states, process.Zombie) { // Windows has no states
		return nil
	}
	return found
}

func (s sighting) isRunning() bool { return s.find() != nil }

// end asks the process to end, and kills it if it has not after a moment.
func (s sighting) end(ctx context.Context) error {
	const grace = 3 * time.Second
	var err error
	for _, signal := range []func(*process.Process) error{(*process.Process).Terminate, (*process.Process).Kill} {
		if found := s.find(); found != nil {
			err = signal(found)
		}
		for deadline := time.Now().Add(grace); s.isRunning() && time.Now().Before(deadline) && ctx.Err() == nil; {
			time.Sleep(10 * time.Millisecond)
		}
	}
	switch {
	case !s.isRunning():
		return nil
	case err != nil:
		return fmt.Errorf("cannot end process %d: %w", s.PID, err)
	}
	return fmt.Errorf("process %d has been killed, and has not ended yet", s.PID)
}
