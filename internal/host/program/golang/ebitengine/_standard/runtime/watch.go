package runtime

import "internal/runtime/atomic"

const (
	watchInterval = 1e9
	mostLooks     = 4
)

// A goroutine that spins, or sits in a system call, would keep its turn for ever. After some seconds it
// runs on without one. The timer rests while no game code runs, so that a deadlock is still noticed.
var turnWatch struct {
	timer    timer
	isArmed  atomic.Uint32
	passes   uint64
	looks    int
	expelled atomic.Uintptr
}

// GameEscape hears, on the goroutine concerned, of what lets real time or chance into the game.
var GameEscape func(kind string)

// GameEscapes calls GameEscape if the caller runs the game's code.
func GameEscapes(kind string) {
	if gp := getg(); gp.isInGame && GameEscape != nil {
		gp.isInGame = false
		GameEscape(kind)
		gp.isInGame = true
	}
}

// GameExpelled gives, once, the go statement of the last goroutine that kept its turn too long, or 0.
func GameExpelled() uintptr { return turnWatch.expelled.Swap(0) }

func watchTurns() {
	if turnWatch.isArmed.Load() == 0 && turnWatch.isArmed.CompareAndSwap(0, 1) {
		turnWatch.timer.reset(nanotime()+watchInterval, 0)
	}
}

func lookAtTurns(any, uintptr, int64) {
	lock(&turns.lock)
	holder := turns.holder.ptr()
	isInGame := holder != nil && holder.isInGame
	if turnWatch.looks++; !isInGame || turns.queue.empty() || turns.passes != turnWatch.passes {
		turnWatch.looks, turnWatch.passes = 0, turns.passes
	}
	if turnWatch.looks >= mostLooks && holder.hasTurn {
		holder.hasTurn = false
		turnWatch.expelled.Store(holder.gopc | 1)
		grantTurnAndUnlock(turns.queue.pop())
	} else {
		unlock(&turns.lock)
	}
	if turnWatch.isArmed.Store(0); isInGame && isAnyoneQueued() {
		watchTurns()
	}
}
