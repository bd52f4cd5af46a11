package runtime

type timeTimerExtra struct{ game *gameTimer }

// gameTimer is a timer or a ticker in game time.
type gameTimer struct {
	fire    func(arg any, seq uintptr, delay int64)
	arg     any
	channel *hchan // if Stop and Reset take back what has not been received
	period  int64
	pending *alarm
}

// alarm is a node of a skew heap. It is void once it is no longer the pending one of its timer.
type alarm struct {
	when        int64
	number      uint64
	timer       *gameTimer
	left, right *alarm
}

func newTimer(when, period int64, fire func(arg any, seq uintptr, delay int64), arg any, channel *hchan) *timeTimer {
	if !getg().isInGame {
		return realNewTimer(when, period, fire, arg, channel)
	}
	t := &timeTimer{init: true}
	t.game = &gameTimer{fire: fire, arg: arg, channel: channel}
	t.game.set(when, period)
	return t
}

func stopTimer(t *timeTimer) bool {
	if t.game == nil {
		return realStopTimer(t)
	}
	return t.game.stop()
}

// resetTimer takes a time on the caller's clock, which need not be that of the timer.
func resetTimer(t *timeTimer, when, period int64) bool {
	length := when - time_runtimeNano()
	if t.game == nil {
		return realResetTimer(t, addTime(nanotime(), length), period)
	}
	wasPending := t.game.stop()
	t.game.set(addTime(gameClock.now, length), period)
	return wasPending
}

func (t *gameTimer) stop() bool {
	lock(&turns.lock)
	wasPending := t.pending != nil
	t.pending = nil
	unlock(&turns.lock)
	return t.channel != nil && timerchandrain(t.channel) || wasPending
}

func (t *gameTimer) set(when, period int64) {
	added := &alarm{when: when, timer: t}
	lock(&turns.lock)
	gameClock.alarmCount++
	t.period, t.pending, added.number = period, added, gameClock.alarmCount
	gameClock.alarms = mergeAlarms(gameClock.alarms, added)
	unlock(&turns.lock)
}

// ringAlarm moves the clock to the earliest alarm and fires it, unless there is none by the time end.
func ringAlarm(end int64) bool {
	var due *gameTimer
	lock(&turns.lock)
	for first := gameClock.alarms; due == nil && first != nil && first.when <= end; first = gameClock.alarms {
		gameClock.alarms = mergeAlarms(first.left, first.right)
		if first.timer.pending == first {
			due, first.timer.pending = first.timer, nil
			gameClock.now = max(gameClock.now, first.when)
		}
	}
	unlock(&turns.lock)
	if due == nil {
		return false
	}
	if due.period > 0 {
		due.set(addTime(gameClock.now, due.period), due.period)
	}
	due.fire(due.arg, 0, 0)
	return true
}

func mergeAlarms(a, b *alarm) (root *alarm) {
	place := &root
	for a != nil && b != nil {
		if b.when < a.when || b.when == a.when && b.number < a.number {
			a, b = b, a
		}
		top := a
		a, top.right = top.right, top.left
		*place, place = top, &top.left
	}
	if *place = a; a == nil {
		*place = b
	}
	return root
}
