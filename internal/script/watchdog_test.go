package script

import (
	"context"
	"errors"
	"strings"
	"testing"
	"time"

	"example.com/framestep/internal/verdict"
)

func TestHoardingIsBlamedOnlyOnATestThatRunsAlone(t *testing.T) {
	for tests, wantRetry := range map[int]bool{1: false, 2: true} {
		watchdog := &Watchdog{limits: Limits{CPU: time.Hour, Memory: 1}, guards: map[*guard]bool{}}
		var last *guard
		for range tests {
			last = watchdog.guard(t.Context())
			last.during(true)
		}
		watchdog.charge(watchInterval)
		if reason := context.Cause(last.ctx); reason == nil || errors.Is(reason, verdict.ErrRetry) != wantRetry {
			t.Errorf("one of %d tests ends with %v", tests, reason)
		}
	}
}

func TestATestThatCannotBeStoppedEndsTheRun(t *testing.T) {
	var reason error
	watchdog := &Watchdog{limits: Limits{CPU: time.Second, Memory: 1 << 40, GiveUp: func(err error) { reason = err }}, guards: map[*guard]bool{}}
	watchdog.guard(t.Context())
	charges := 0
	for ; reason == nil && charges < 99; charges++ {
		watchdog.charge(watchInterval)
	}
	if charges != 20 || !strings.Contains(reason.Error(), "cannot be stopped") {
		t.Errorf("after %d charges of 100 ms the reason is %v", charges, reason)
	}
}
