package chromium

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"example.com/framestep/internal/host/limits"
	"example.com/framestep/internal/verdict"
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

// memoryKills are the pages' processes that were ended for their size, and whether that has yet to be told.
type memoryKills struct {
	mu     sync.Mutex
	untold map[int32]bool
}

// explain gives the cause of a death that the browser reports with status.
func (m *memoryKills) explain(status string) Death {
	m.mu.Lock()
	defer m.mu.Unlock()
	for id, untold := range m.untold {
		if untold {
			m.untold[id] = false
			return PassedMemoryLimit
		}
	}
	if status == "killed" {
		return KilledFromOutside
	}
	return Crashed
}

func (m *memoryKills) kill(renderer *process.Process) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if _, known := m.untold[renderer.Pid]; !known {
		m.untold[renderer.Pid] = renderer.Kill() == nil
	}
}

// limitMemory ends the process of any page that passes the limit, for as long as the browser runs.
func (b *Browser) limitMemory() {
	for ticks := time.Tick(limits.Interval); !b.IsGone(); {
		b.findDrawer(context.Background())
		select {
		case <-ticks:
		case <-b.Conn.Closed():
		}
		for _, listed := range b.processes(context.Background(), "renderer") {
			renderer := &process.Process{Pid: listed.ID}
			if memory, err := renderer.MemoryInfo(); err == nil && memory.RSS > limits.Memory {
				b.memory.kill(renderer)
			}
		}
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
func (b *Browser) IsDrawing(ctx context.Context) bool { return b.isAtWork(ctx, "GPU") }

// IsComputing tells whether the process of any page is at work.
func (b *Browser) IsComputing(ctx context.Context) bool { return b.isAtWork(ctx, "renderer") }

func (b *Browser) isAtWork(ctx context.Context, kind string) bool {
	const span, busyCPU = time.Second, 0.02
	before := map[int32]float64{}
	for _, listed := range b.processes(ctx, kind) {
		before[listed.ID] = listed.CPUTime
	}
	time.Sleep(span)
	return slices.ContainsFunc(b.processes(ctx, kind), func(listed processInfo) bool {
		earlier, wasThere := before[listed.ID]
		return wasThere && listed.CPUTime-earlier > busyCPU
	})
}

// CheckDrawing ends the browser if the process that draws for all pages has died, since their WebGL is then blank.
func (b *Browser) CheckDrawing(ctx context.Context) error {
	b.findDrawer(ctx)
	if id := b.drawer.Load(); id == 0 || isAlive(id) {
		return nil
	}
	_ = b.GiveUp() // that is the error for the other games
	return verdict.Mark(verdict.ErrRetry, errors.New("the browser's process that draws was killed or crashed. Run the test again"))
}

func (b *Browser) findDrawer(ctx context.Context) {
	if b.drawer.Load() != 0 {
		return
	}
	for _, listed := range b.processes(ctx, "GPU") {
		if isAlive(listed.ID) { // a browser in a container has numbers that mean nothing here
			b.drawer.CompareAndSwap(0, listed.ID)
		}
	}
}

// isAlive goes by memory, which a dying process gives up before anyone has been told.
func isAlive(id int32) bool {
	memory, err := (&process.Process{Pid: id}).MemoryInfo()
	return err == nil && memory.RSS > 0
}
