// Package gametime moves the clock that a Go game sees when framestep has built it. In any other
// build, such as that of a Go test, it changes nothing.
package gametime

import (
	"math"
	"time"
)

// The variables from which a program takes its seed, and its date in ms since 1970, before any of
// its packages is initialized.
const (
	SeedVariable  = "FRAMESTEP_SEED"
	EpochVariable = "FRAMESTEP_EPOCH"
)

// KeptVariable lists folders in which the game changes copies of the files, each ended by a line break.
const KeptVariable = "FRAMESTEP_KEPT"

// Load is a file in a kept folder that the game has opened for reading, or has failed to.
type Load struct {
	Path string
	Err  error
}

// Tag is the build tag that says that the standard library has been patched.
const Tag = "framestep_overlay"

// Clock moves game time on by ticks. The zero value is at tick 0.
type Clock struct {
	// lead is how far the game has got ahead of the ticks, by sleeping for longer than one lasts.
	lead, last time.Duration
}

// Advance brings the clock to the tick that ends at ms, and runs the timers and goroutines that are due.
func (c *Clock) Advance(ms float64) {
	end := time.Duration(math.Round(ms * float64(time.Millisecond)))
	if c.last == 0 {
		c.lead = now() // what the start took is not part of the first tick
	}
	c.lead, c.last = max(c.lead, now()-end), end
	advance(c.lead + end)
}

// Rest lets the game's other goroutines run until all of them are blocked.
func Rest() { advance(now()) }
