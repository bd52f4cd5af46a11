package host

import "errors"

// Controls is the reading of what the game listens to: {codes, words, devices, places, links, stage}, each if it is known.
const Controls Ability = "controls"

// The ends of a game that a search must tell from a crash, with errors.Is.
var (
	// ErrHung marks the death of a game that never ended a tick.
	ErrHung = errors.New("the game hung")
	// ErrQuit marks the end of a game that exited of its own accord, and reported no failure.
	ErrQuit = errors.New("the game exited")
)

// Hurried is a host whose limit on the CPU time of one tick can be lowered.
type Hurried interface{ Hurry(seconds float64) }
