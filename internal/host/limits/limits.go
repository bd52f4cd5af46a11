// Package limits says when a game counts as hung, stalled or too large, on every host.
package limits

import (
	"cmp"
	"fmt"
	"time"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/verdict"
)

const (
	// CPU is how many seconds of CPU a game may burn without ending a tick.
	CPU = 10.0
	// Memory is the most bytes that the process of one game may hold.
	Memory = 2 << 30
	// Patience is for how long a game may use next to no CPU before it counts as waiting for something.
	Patience = 15 * time.Second
	// Interval is how often a game at work is measured.
	Interval = 250 * time.Millisecond

	idleCPU = 0.3
)

// Meter follows a game's CPU time through one piece of work. The zero value is ready.
type Meter struct {
	// Limit, if it is set, takes the place of CPU.
	Limit float64

	isMeasured bool
	first      float64
	atActivity float64
	activity   time.Time // when it last used more than idleCPU
}

// IsHung takes the seconds of CPU that the process has used so far, and tells whether the work has passed the limit.
func (m *Meter) IsHung(cpu float64) bool {
	if !m.isMeasured || cpu < m.first {
		m.isMeasured, m.first, m.atActivity = true, cpu, cpu
	}
	if cpu-m.atActivity > idleCPU {
		m.atActivity, m.activity = cpu, time.Time{}
	}
	return cpu-m.first >= cmp.Or(m.Limit, CPU)
}

// IsStalled is true once for each stretch of Patience in which the game was idle.
func (m *Meter) IsStalled(now time.Time) bool {
	isOver := !m.activity.IsZero() && now.Sub(m.activity) >= Patience
	if isOver || m.activity.IsZero() {
		m.activity = now
	}
	return isOver
}

// Hung is the error for passing the limit CPU.
func Hung(tick int, culprit string) error {
	return verdict.Mark(host.ErrHung,
		fmt.Errorf("at tick %d %s hung: it burned %.0f s of CPU without ending the tick. Look for an endless loop", tick, culprit, CPU))
}

// Deadlocked is the error for a stall that nothing can end.
func Deadlocked(tick int, culprit string) error {
	return verdict.Mark(host.ErrHung,
		fmt.Errorf("at tick %d %s deadlocked: it waits for something that cannot come before its turn ends", tick, culprit))
}

// PassedMemory is the error for passing the limit Memory.
func PassedMemory() error {
	return verdict.Mark(host.ErrTickUnknown,
		fmt.Errorf("the game passed the memory limit of %d GB. Look for something that grows without end", Memory>>30))
}

// KilledFromOutside is the error for a death that was neither the game's doing nor framestep's.
func KilledFromOutside(owner string) error {
	return verdict.Mark(verdict.ErrCrowded, verdict.Inconclusivef("%s's process was killed from outside. Run the test again", owner))
}
