package runtime

import (
	"internal/strconv"
	"unsafe"
)

const (
	// A loop that waits for the clock would never end, so the clock creeps when it is read very often.
	freeReads, creep = 10_000, 10_000
	// mostRounds bounds the turns and timers of one advance, since goroutines may wake each other for ever.
	mostRounds = 50_000
	// yieldLength is how long Gosched sleeps.
	yieldLength = 100_000
	// ioSlice is how far the clock jumps at once while an answer from outside may be on its way.
	ioSlice = 1e6
)

// gameClock is in nanoseconds, and guarded by the lock of turns.
var gameClock struct {
	epoch, now int64
	reads      int
	alarms     *alarm
	alarmCount uint64
	idleKeeper guintptr
}

// gcenable is the runtime's last step before any package is initialized.
func gcenable() {
	realGcenable()
	seed, noSeed := strconv.ParseInt(gogetenv("FRAMESTEP_SEED"), 10, 64)
	epoch, noEpoch := strconv.ParseInt(gogetenv("FRAMESTEP_EPOCH"), 10, 64)
	if noSeed != nil || noEpoch != nil {
		return
	}
	gcBgMarkStartWorkers() // or the first collection would block the game on a channel
	seedGame(uint64(seed))
	gameClock.epoch = epoch
	turnWatch.timer.init(lookAtTurns, nil)
	go keepTime()
	for gameClock.idleKeeper == 0 {
		realGosched()
	}
	GameJoin()
}

// GameNow gives the game time.
func GameNow() int64 { return gameClock.now }

// GameAdvance moves the clock on to the time end. It fires the timers on the way, and after each lets
// the other goroutines run until all are blocked.
func GameAdvance(end int64) {
	gameClock.reads = 0
	for range mostRounds {
		if isAnyoneQueued() || !getg().hasTurn {
			yieldTurn()
		} else if !ringAlarm(end) {
			break
		}
	}
	gameClock.now = max(gameClock.now, end)
}

// keepTime gets the turn when every goroutine is blocked, as in a Sleep in the middle of a tick.
func keepTime() {
	gp := getg()
	gp.takesTurns, gp.isInGame = true, true
	for {
		realGopark(restKeeper, nil, waitReasonPreempted, traceBlockSystemGoroutine, 1)
		if turns.inIO == 0 {
			ringAlarm(maxWhen)
		} else if end := gameClock.now + ioSlice; !ringAlarm(end) {
			realTimeSleep(ioSlice)
			gameClock.now = end
		}
	}
}

func restKeeper(gp *g, _ unsafe.Pointer) bool {
	lock(&turns.lock)
	gameClock.idleKeeper.set(gp)
	hadTurn := gp.hasTurn
	gp.hasTurn = false
	unlock(&turns.lock)
	if hadTurn {
		passTurn()
	}
	return true
}

func time_runtimeNow() (sec int64, nsec int32, mono int64) {
	if !getg().isInGame {
		return realTime_runtimeNow()
	}
	if gameClock.reads++; gameClock.reads > freeReads {
		gameClock.now += creep
	}
	sec, rest := gameClock.epoch/1e3+gameClock.now/1e9, gameClock.epoch%1e3*1e6+gameClock.now%1e9+1e9
	return sec + rest/1e9 - 1, int32(rest % 1e9), 0
}

func time_runtimeNano() int64 {
	if getg().isInGame {
		return gameClock.now
	}
	return realTime_runtimeNano()
}

// internal_sync_nanotime decides when a mutex goes to the goroutine that has waited longest.
func internal_sync_nanotime() int64 { return time_runtimeNano() + 1 }

func timeSleep(length int64) {
	if !getg().isInGame || length <= 0 {
		realTimeSleep(length)
		return
	}
	over := make(chan struct{})
	sleep := &gameTimer{fire: endSleep, arg: over}
	sleep.set(addTime(gameClock.now, length), 0)
	<-over
}

func endSleep(over any, _ uintptr, _ int64) { close(over.(chan struct{})) }

func Gosched() {
	if getg().isInGame && panicking.Load() == 0 {
		timeSleep(yieldLength)
	} else {
		realGosched()
	}
}

func addTime(start, length int64) int64 { return start + min(length, maxWhen-start) }
