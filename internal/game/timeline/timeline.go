// Package timeline gives the game time of each tick.
package timeline

import "sort"

// Timeline maps ticks to milliseconds without drift.
type Timeline struct {
	hz   float64
	sums []float64 // sums[i] is the length of the first i deltas
}

// New makes a timeline whose ticks last as long as deltas in turn, or else 1000 / hz ms.
func New(hz float64, deltas []float64) Timeline {
	sums := []float64{0}
	for i, delta := range deltas {
		sums = append(sums, sums[i]+delta)
	}
	return Timeline{hz, sums}
}

// Time gives the time at which tick ends.
func (t Timeline) Time(tick int) float64 {
	period := len(t.sums) - 1
	if period == 0 {
		return float64(tick) * 1000 / t.hz
	}
	return float64(float64(tick/period)*t.sums[period]) + t.sums[tick%period]
}

// Reaching gives the first tick whose time is at least ms.
func (t Timeline) Reaching(ms float64) int {
	const roundingSlack = 1e-6
	return sort.Search(1<<40, func(tick int) bool { return t.Time(tick) >= ms-roundingSlack })
}
