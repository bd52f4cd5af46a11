package host

import "errors"

// Live is the host of a game that runs on its own clock. Its Step waits for as many ticks as To is past
// the last reply or the Step before it, so a reply may name a later tick. No result is ever Pending.
type Live interface {
	Host
	// Hold makes the game wait in its frame after each reply, and each Step last one frame, until LetGo.
	Hold()
	// LetGo ends Hold.
	LetGo()
	// Rest lets another runner take the game. The next call takes it back.
	Rest()
}

// ErrTaken marks the one error of Do that does not lose the game: another runner has it for now.
var ErrTaken = errors.New("another runner has the game")
