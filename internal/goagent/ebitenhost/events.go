package ebitenhost

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"sync"

	"example.com/framestep/internal/goagent/gametime"
	"example.com/framestep/internal/goagent/mirror"
	"example.com/framestep/internal/host"
)

// A process has one game, whose events may come before it runs and from any goroutine.
var (
	tick   int // the one under way, or else the last
	events struct {
		sync.Mutex
		list []host.Event
	}
)

// Emit notes an event, with its data as it is now.
func Emit(kind string, data any) {
	defer gametime.InGame(gametime.InGame(false))
	text, err := mirror.EncodeEvent(data)
	if err != nil {
		Emit("error", struct{ Message string }{fmt.Sprintf("the data of a %q event: %v", kind, err)})
		return
	}
	events.Lock()
	defer events.Unlock()
	events.list = append(events.list, host.Event{Kind: kind, Tick: tick, Data: text})
}

func takeEvents() (taken []host.Event) {
	for _, load := range gametime.Loads() {
		Emit("asset", describeLoad(load))
	}
	for _, escape := range gametime.Escapes() {
		Emit("escape", escape)
	}
	events.Lock()
	defer events.Unlock()
	taken, events.list = events.list, nil
	return taken
}

type asset struct {
	Path   string
	OK     bool
	Reason *string
}

func describeLoad(load gametime.Load) asset {
	described := asset{Path: filepath.ToSlash(load.Path), OK: load.Err == nil}
	if failure, ok := errors.AsType[*fs.PathError](load.Err); ok {
		described.Reason = new(failure.Err.Error())
	}
	return described
}
