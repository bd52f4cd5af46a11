//go:build !framestep_overlay

package gametime

import "time"

// InGame says whether the caller now runs the game's code, and gives what held before. Outside the game
// a goroutine has the real clock, keeps its turn while it waits, and starts ordinary goroutines.
func InGame(bool) bool { return false }

// Loads gives those that are new since its last call.
func Loads() []Load { return nil }

// Leave makes the caller an ordinary goroutine.
func Leave() {}

// Join makes the caller one of the game's goroutines, and waits for its turn.
func Join() {}

func now() time.Duration    { return 0 }
func advance(time.Duration) {}
func expelled() uintptr     { return 0 }
