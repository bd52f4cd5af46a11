package script

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"

	"example.com/framestep/internal/verdict"
	"github.com/dop251/goja"
	"github.com/shirou/gopsutil/v4/process"
)

const watchInterval = 100 * time.Millisecond

// ErrInterrupted is the failure of a test whose run was cancelled.
var ErrInterrupted = verdict.Inconclusivef("the run was interrupted")

// Limits is what a play file may use up between two calls on a game.
type Limits struct {
	CPU    time.Duration
	Memory uint64 // bytes, of the whole process
	// GiveUp, unless nil, is called for a play file that is far past a limit and cannot be stopped.
	GiveUp func(error)
}

// DefaultLimits are those of the command line.
var DefaultLimits = Limits{CPU: 10 * time.Second, Memory: 1 << 30, GiveUp: func(reason error) {
	fmt.Fprintln(os.Stderr, "framestep:", reason)
	os.Exit(1)
}}

// Watchdog ends play files that loop without end. It charges them the CPU time of the process, so
// a busy machine does not change a verdict. It is safe for concurrent use.
type Watchdog struct {
	limits Limits
	mutex  sync.Mutex
	guards map[*guard]bool
}

// NewWatchdog starts a watchdog, which runs until ctx ends.
func NewWatchdog(ctx context.Context, limits Limits) *Watchdog {
	w := &Watchdog{limits: limits, guards: map[*guard]bool{}}
	go func() {
		ticker := time.NewTicker(watchInterval)
		defer ticker.Stop()
		for before := time.Duration(0); ; {
			select {
			case <-ctx.Done():
				return
			case <-ticker.C:
			}
			now := processCPU()
			w.charge(now - before)
			before = now
		}
	}()
	return w
}

func processCPU() time.Duration {
	times, err := (&process.Process{Pid: int32(os.Getpid())}).Times()
	if err != nil {
		return 0
	}
	return time.Duration((times.User + times.System) * float64(time.Second))
}

// charge shares out CPU time among the sessions that have run only their own code since the last charge.
func (w *Watchdog) charge(used time.Duration) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	var busy []*guard
	for g := range w.guards {
		if g.progressed.Swap(false) || g.inGame.Load() {
			g.used = 0
		} else {
			busy = append(busy, g)
		}
	}
	for _, g := range busy {
		if g.used += min(used/time.Duration(len(busy)), watchInterval); g.used >= w.limits.CPU {
			g.interrupt(fmt.Errorf("the play file has run for %v of CPU time without a call on a game. Look for an endless loop", w.limits.CPU))
		}
	}
	w.checkMemory()
	w.checkHoarding()
	for _, g := range busy {
		w.checkStuck(g)
	}
}

// checkHoarding ends sessions that call their games and keep what they get. Where several run, nothing
// says which it is, so each must run again alone.
func (w *Watchdog) checkHoarding() {
	const mostShares = 6
	ceiling := w.limits.Memory * uint64(min(len(w.guards)+1, mostShares))
	var running []*guard
	for g := range w.guards {
		if g.ctx.Err() != nil {
			return // it is about to free what it holds
		}
		running = append(running, g)
	}
	if len(running) == 0 || heapBytes() <= ceiling {
		return
	}
	if runtime.GC(); heapBytes() <= ceiling {
		return
	}
	reason := fmt.Errorf("the test has used over %d MB of memory. Look for a loop that keeps what it reads, or that sends input and never steps", ceiling>>20)
	if len(running) > 1 {
		reason = verdict.Mark(verdict.ErrRetry, reason)
	}
	for _, g := range running {
		g.interrupt(reason)
	}
}

// checkStuck looks for a session that has been told to end, and is inside a built-in function of the
// interpreter, where it cannot hear that.
func (w *Watchdog) checkStuck(g *guard) {
	if g.ctx.Err() == nil || w.limits.GiveUp == nil {
		return
	}
	if g.deaf += watchInterval; g.deaf > w.limits.CPU && g.used > w.limits.CPU || g.deaf > time.Second && heapBytes() > 2*w.limits.Memory {
		w.limits.GiveUp(fmt.Errorf("%w\nIt cannot be stopped, so the run ends here. Look for one built-in call on something huge, such as fill or JSON.stringify", context.Cause(g.ctx)))
	}
}

// checkMemory ends the session that has been busy for longest, if one is and the heap is over the limit.
func (w *Watchdog) checkMemory() {
	culprit := &guard{}
	for g := range w.guards {
		if g.used > culprit.used {
			culprit = g
		}
	}
	if culprit.used == 0 || heapBytes() <= w.limits.Memory {
		return
	}
	if runtime.GC(); heapBytes() > w.limits.Memory {
		culprit.interrupt(verdict.Mark(verdict.ErrCrowded,
			fmt.Errorf("the play file has used over %d MB of memory. Look for a loop that keeps adding to something", w.limits.Memory>>20)))
	}
}

func heapBytes() uint64 {
	sample := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(sample)
	return sample[0].Value.Uint64()
}

// guard is one session as the watchdog sees it.
type guard struct {
	ctx       context.Context // its cause is why the session must end
	interrupt context.CancelCauseFunc
	release   func()

	inGame, progressed atomic.Bool
	// These are guarded by the watchdog's mutex. deaf is for how long it has run on after an interruption.
	used, deaf time.Duration
}

func (w *Watchdog) guard(ctx context.Context) *guard {
	g := &guard{}
	g.ctx, g.interrupt = context.WithCancelCause(context.Background())
	stop := context.AfterFunc(ctx, func() { g.interrupt(ErrInterrupted) })
	g.release = func() {
		stop()
		w.mutex.Lock()
		defer w.mutex.Unlock()
		delete(w.guards, g)
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.guards[g] = true
	return g
}

// cover makes an interruption stop vm, in a way that a script cannot catch.
func (g *guard) cover(vm *goja.Runtime) {
	context.AfterFunc(g.ctx, func() { vm.Interrupt(context.Cause(g.ctx)) })
}

// during says whether the session is waiting for a game, until the function that it gives is called.
func (g *guard) during(inGame bool) (end func()) {
	was := g.inGame.Swap(inGame)
	g.progressed.Store(true)
	return func() { g.inGame.Store(was) }
}
