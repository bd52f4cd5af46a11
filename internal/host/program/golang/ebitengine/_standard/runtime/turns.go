package runtime

import (
	"internal/runtime/sys"
	"unsafe"
)

// The game's goroutines run one at a time, in the order in which they became ready. A turn ends only
// where the game's own code blocks, so neither preemption nor the garbage collector changes the order.
var turns struct {
	lock   mutex
	holder guintptr
	queue  gQueue
	passes uint64 // how often the turn has moved on
	inIO   int    // how many wait for a socket or a pipe
}

type gExtra struct {
	takesTurns bool
	isInGame   bool // it runs the game's code, and not the agent's
	hasTurn    bool
	awaitsTurn bool // once it is ready, it queues
	unlock     func(*g, unsafe.Pointer) bool
}

// GameTakesTurns tells whether the caller is one of the game's goroutines.
func GameTakesTurns() bool { return getg().takesTurns }

// GameMode says whether the caller now runs the game's code, and gives what held before.
func GameMode(isInGame bool) bool {
	gp := getg()
	was := gp.isInGame
	if gp.isInGame = isInGame && gp.takesTurns; gp.isInGame {
		watchTurns()
	}
	return was
}

// GameLeave makes the caller an ordinary goroutine.
func GameLeave() { systemstack(func() { leaveTurns(getg().m.curg) }) }

// GameJoin makes the caller one of the game's goroutines, and waits for its turn.
func GameJoin() {
	gp := getg()
	gp.takesTurns, gp.isInGame = true, true
	yieldTurn()
}

func leaveTurns(gp *g) {
	if gp.takesTurns {
		endTurn(gp)
		gp.gExtra = gExtra{}
	}
}

func newproc1(fn *funcval, parent *g, pc uintptr, parked bool, reason waitReason) *g {
	gp := realNewproc1(fn, parent, pc, parked, reason)
	gp.gExtra = gExtra{}
	if parent.isInGame && reason == waitReasonCoroutine { // it runs in the turn of whoever resumes it
		gp.gExtra = gExtra{takesTurns: true, isInGame: true, hasTurn: true}
	}
	return gp
}

func newproc(fn *funcval) {
	parent, pc := getg(), sys.GetCallerPC()
	systemstack(func() {
		if parent.isInGame && !hasRuntimeName(fn.fn) {
			gp := newproc1(fn, parent, pc, true, waitReasonPreempted)
			gp.takesTurns, gp.isInGame = true, true
			queueForTurn(gp)
			return
		}
		runqput(getg().m.p.ptr(), newproc1(fn, parent, pc, false, waitReasonZero), true)
		if mainStarted {
			wakep()
		}
	})
	if parent.isInGame {
		watchTurns()
	}
}

func hasRuntimeName(pc uintptr) bool {
	const prefix = "runtime."
	name := funcname(findfunc(pc))
	return len(name) > len(prefix) && name[:len(prefix)] == prefix
}

func goexit0(gp *g) {
	leaveTurns(gp)
	realGoexit0(gp)
}

func ready(gp *g, traceskip int, next bool) {
	if gp.awaitsTurn {
		queueForTurn(gp)
	} else {
		realReady(gp, traceskip, next)
	}
}

func gopark(unlock func(*g, unsafe.Pointer) bool, held unsafe.Pointer, reason waitReason, traceReason traceBlockReason, traceskip int) {
	gp := getg()
	if !gp.isInGame || !endsTurn(reason) {
		realGopark(unlock, held, reason, traceReason, traceskip+1)
		return
	}
	if reason == waitReasonIOWait {
		countIO(1)
	}
	gp.awaitsTurn, gp.unlock = true, unlock
	realGopark(unlockAndEndTurn, held, reason, traceReason, traceskip+1)
	if gp.awaitsTurn = false; !gp.hasTurn { // the network poller wakes a goroutine without calling ready
		yieldTurn()
	}
	if reason == waitReasonIOWait {
		countIO(-1)
		GameEscapes("network")
	}
	watchTurns()
}

func endsTurn(reason waitReason) bool {
	switch reason {
	case waitReasonChanReceive, waitReasonChanSend, waitReasonChanReceiveNilChan, waitReasonChanSendNilChan,
		waitReasonSelect, waitReasonSelectNoCases, waitReasonSyncCondWait, waitReasonSyncWaitGroupWait,
		waitReasonSyncMutexLock, waitReasonSyncRWMutexLock, waitReasonSyncRWMutexRLock, waitReasonIOWait:
		return true
	}
	return false
}

func countIO(change int) {
	lock(&turns.lock)
	turns.inIO += change
	unlock(&turns.lock)
}

func unlockAndEndTurn(gp *g, held unsafe.Pointer) bool {
	hadTurn := giveUpTurn(gp)
	isParked := gp.unlock == nil || gp.unlock(gp, held)
	if hadTurn {
		passTurn()
	}
	return isParked
}

// yieldTurn goes to the back of the queue.
func yieldTurn() {
	realGopark(func(gp *g, _ unsafe.Pointer) bool {
		hadTurn := giveUpTurn(gp)
		if queueForTurn(gp); hadTurn {
			passTurn()
		}
		return true
	}, nil, waitReasonPreempted, traceBlockPreempted, 1)
}

func giveUpTurn(gp *g) bool {
	lock(&turns.lock)
	hadTurn := gp.hasTurn
	gp.hasTurn = false
	unlock(&turns.lock)
	return hadTurn
}

func endTurn(gp *g) {
	if giveUpTurn(gp) {
		passTurn()
	}
}

// queueForTurn takes a parked goroutine.
func queueForTurn(gp *g) {
	lock(&turns.lock)
	if turns.holder == 0 {
		grantTurnAndUnlock(gp)
		return
	}
	turns.queue.pushBack(gp)
	unlock(&turns.lock)
}

// passTurn wakes the next goroutine, or the timekeeper if all are blocked and one of them may wait for a timer.
func passTurn() {
	lock(&turns.lock)
	next := turns.queue.pop()
	if next == nil && gameClock.alarms != nil {
		next, gameClock.idleKeeper = gameClock.idleKeeper.ptr(), 0
	}
	grantTurnAndUnlock(next)
}

func grantTurnAndUnlock(gp *g) {
	turns.holder.set(gp)
	turns.passes++
	if gp != nil {
		gp.hasTurn = true
	}
	unlock(&turns.lock)
	if gp != nil {
		realReady(gp, 0, true)
	}
}

func isAnyoneQueued() bool {
	lock(&turns.lock)
	isEmpty := turns.queue.empty()
	unlock(&turns.lock)
	return !isEmpty
}
