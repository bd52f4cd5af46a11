package mailbox

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

// sighting is a process that was running at a known time. Another may have its id by now.
type sighting struct {
	PID int32     `json:"pid"`
	At  time.Time `json:"at"`
	// Birth is when it began, in the ticks since boot of Linux, which no change of the date moves. Elsewhere it is empty.
	Birth string `json:"birth"`
}

// birthOf gives field 22 of /proc/PID/stat, or "".
func birthOf(pid int32) string {
	const afterName = 22 - 3
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)) // only Linux has it
	if fields := bytes.Fields(stat[bytes.LastIndexByte(stat, ')')+1:]); len(fields) > afterName {
		return string(fields[afterName])
	}
	return ""
}

// isOf tells the process that was seen from a later one with its id.
func (s sighting) isOf(found *process.Process) bool {
	if s.Birth != "" {
		return s.Birth == birthOf(s.PID)
	}
	const slack = 5 * time.Second // the system says only roughly when a process began
	began, err := found.CreateTime()
	return err == nil && time.UnixMilli(began).Before(s.At.Add(slack))
}

// find gives the process, or nil if it has ended.
func (s sighting) find() *process.Process {
	if s.PID <= 0 {
		return nil
	}
	found, err := process.NewProcess(s.PID)
	if err != nil || !s.isOf(found) {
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
