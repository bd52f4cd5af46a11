package chromium

import (
	"context"
	"slices"
	"sync"
	"time"

	"example.com/framestep/internal/host/limits"
	"example.com/framestep/internal/host/web/cdp"
	"github.com/go-json-experiment/json/jsontext"
	"github.com/shirou/gopsutil/v4/process"
)

// Death is why the process of a page ended.
type Death int

// The ways in which a page dies.
const (
	Crashed Death = iota
	PassedMemoryLimit
	KilledFromOutside
)

// crashWatch tells pages of their deaths, and causes that of one which takes too much memory.
type crashWatch struct {
	mu          sync.Mutex
	listeners   map[string]func(Death) // by target
	memoryKills map[int32]bool         // by process: whether its page has yet to be told
}

// OnDeath sets the function that is called if the process of target ends. Nil removes it.
func (b *Browser) OnDeath(target string, listener func(Death)) {
	b.crashes.mu.Lock()
	defer b.crashes.mu.Unlock()
	if b.crashes.listeners[target] = listener; listener == nil {
		delete(b.crashes.listeners, target)
	}
}

func (b *Browser) watchCrashes() {
	b.crashes.listeners, b.crashes.memoryKills = map[string]func(Death){}, map[int32]bool{}
	b.Handle(func(method string, params jsontext.Value) {
		var crash struct {
			Target string `json:"targetId"`
			Status string `json:"status"`
		}
		if method == "Target.targetCrashed" && cdp.Unmarshal(params, &crash) == nil {
			b.crashes.tell(crash.Target, crash.Status)
		}
	})
	b.Send("Target.setDiscoverTargets", cdp.Params{"discover": true, "filter": []cdp.Params{{"type": "page"}}})
	go func() {
		for ticks := time.Tick(limits.Interval); !b.IsGone(); {
			select {
			case <-ticks:
				b.limitMemory()
			case <-b.Conn.Closed():
			}
		}
	}()
}

func (w *crashWatch) tell(target, status string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	death := Crashed
	if status == "killed" {
		death = KilledFromOutside
	}
	for id, untold := range w.memoryKills {
		if untold {
			death, w.memoryKills[id] = PassedMemoryLimit, false
			break
		}
	}
	if listener := w.listeners[target]; listener != nil {
		listener(death)
	}
}

type processInfo struct {
	Type    string  `json:"type"`
	ID      int32   `json:"id"`
	CPUTime float64 `json:"cpuTime"`
}

// processes lists the browser's processes of one type. One that does not answer has none.
func (b *Browser) processes(ctx context.Context, kind string) []processInfo {
	var list struct {
		Processes []processInfo `json:"processInfo"`
	}
	_ = b.Ask(ctx, "SystemInfo.getProcessInfo", nil, &list)
	return slices.DeleteFunc(list.Processes, func(listed processInfo) bool { return listed.Type != kind })
}

// IsDrawing tells whether the process that draws for all pages is at work.
func (b *Browser) IsDrawing(ctx context.Context) bool {
	const span, busyCPU = time.Second, 0.02
	before := b.processes(ctx, "GPU")
	time.Sleep(span)
	after := b.processes(ctx, "GPU")
	return len(before) > 0 && len(after) > 0 && after[0].CPUTime-before[0].CPUTime > busyCPU
}

func (b *Browser) limitMemory() {
	for _, listed := range b.processes(context.Background(), "renderer") {
		renderer := process.Process{Pid: listed.ID}
		if memory, err := renderer.MemoryInfo(); err == nil && memory.RSS > limits.Memory {
			b.crashes.mu.Lock()
			if _, known := b.crashes.memoryKills[listed.ID]; !known {
				b.crashes.memoryKills[listed.ID] = renderer.Kill() == nil
			}
			b.crashes.mu.Unlock()
		}
	}
}
