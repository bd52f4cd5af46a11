package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/shirou/gopsutil/v4/process"
)

const pollInterval = 250 * time.Millisecond

// peaks are the most resident bytes that were seen in one process of each kind.
type peaks struct{ framestep, page, gpu uint64 }

func (b *bench) memory(ctx context.Context) (table, error) {
	measured := table{
		title: "Memory",
		note: "Peak resident memory while a play file steps that many ticks and takes a picture. " +
			"framestep should stay under 100 MB, and nothing should grow with the ticks.",
		columns: []string{"game", "ticks", "framestep", "page", "GPU process"},
	}
	for _, g := range []game{shooter, arena, paint} {
		if !b.wants("memory", g.name, "ticks") {
			continue
		}
		for _, ticks := range []int{60_000, 600_000} {
			t := task{Page: g.page, Work: "ticks", Count: ticks / b.divisor}
			fmt.Fprintf(os.Stderr, "%s, memory over %d ticks\n", t.Page, t.Count)
			seen, err := b.watchMemory(ctx, t)
			if err != nil {
				return table{}, err
			}
			measured.add(g.name, strconv.Itoa(t.Count), megabytes(seen.framestep), megabytes(seen.page), megabytes(seen.gpu))
		}
	}
	return measured, nil
}

func (b *bench) watchMemory(ctx context.Context, t task) (seen peaks, err error) {
	test, err := b.testCommand(ctx, t)
	if err != nil {
		return seen, err
	}
	var printed bytes.Buffer
	test.Stdout, test.Stderr = &printed, &printed
	if err := test.Start(); err != nil {
		return seen, err
	}
	ended := make(chan error)
	go func() { ended <- test.Wait() }()

	root := &process.Process{Pid: int32(test.Process.Pid)}
	for {
		select {
		case err := <-ended:
			if err != nil {
				return seen, fmt.Errorf("framestep: %w\n%s", err, &printed)
			}
			return seen, nil
		case <-time.After(pollInterval):
			seen.framestep = max(seen.framestep, resident(root))
			seen.addChildren(root)
		}
	}
}

// addChildren takes in the processes below parent. One that ends meanwhile counts for nothing.
func (p *peaks) addChildren(parent *process.Process) {
	children, _ := parent.Children()
	for _, child := range children {
		switch arguments, _ := child.Cmdline(); {
		case strings.Contains(arguments, "--type=renderer"):
			p.page = max(p.page, resident(child))
		case strings.Contains(arguments, "--type=gpu-process"):
			p.gpu = max(p.gpu, resident(child))
		default:
			p.addChildren(child)
		}
	}
}

func resident(of *process.Process) uint64 {
	info, err := of.MemoryInfo()
	if err != nil {
		return 0
	}
	return info.RSS
}
