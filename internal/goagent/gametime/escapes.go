package gametime

import (
	"fmt"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"
)

// Escape is something that lets real time or chance into the game.
type Escape struct{ Name, Source, Message string }

var messages = map[string]string{
	"map":         "the game ranges over a map that has grown past 8 pointers as keys, so the order depends on addresses. Key it by an id, or keep a slice",
	"network":     "the game waited for a socket or a pipe, which answers in real time",
	"crypto/rand": "the game reads crypto/rand, which is not seeded. Use math/rand/v2",
	"goroutine":   "a goroutine ran for seconds without blocking, or sat in a system call, and now runs beside the others in real time",
}

// stack is where an escape happened.
type stack struct {
	kind     string
	counters [24]uintptr
}

var escapes struct {
	sync.Mutex
	seen  sync.Map // of stack and of Escape
	fresh []Escape
}

// Escapes gives those that are new since its last call.
func Escapes() []Escape {
	if counter := expelled(); counter != 0 {
		note(stack{"goroutine", [24]uintptr{counter}})
	}
	escapes.Lock()
	defer escapes.Unlock()
	fresh := slices.Clone(escapes.fresh)
	escapes.fresh = nil
	return fresh
}

func noteEscape(kind string) { //nolint:unused // the patched runtime calls it
	at := stack{kind: kind}
	runtime.Callers(3, at.counters[:])
	note(at)
}

func note(at stack) {
	if _, isKnown := escapes.seen.LoadOrStore(at, true); isKnown {
		return
	}
	escape := Escape{Name: at.kind, Message: messages[at.kind]}
	if frame, found := firstOutsideGo(at.counters[:]); found {
		if strings.HasPrefix(frame.Function, "github.com/hajimehoshi/ebiten/") && at.kind == "map" {
			return // its caches and its list of players work in any order
		}
		escape.Source = fmt.Sprintf("%s:%d", frame.File, frame.Line)
	}
	if _, isKnown := escapes.seen.LoadOrStore(escape, true); !isKnown {
		escapes.Lock()
		defer escapes.Unlock()
		escapes.fresh = append(escapes.fresh, escape)
	}
}

// firstOutsideGo gives the innermost call that is not in the standard library.
func firstOutsideGo(counters []uintptr) (frame runtime.Frame, found bool) {
	own := make([]uintptr, 1)
	runtime.Callers(0, own)
	frame, _ = runtime.CallersFrames(own).Next()
	library := path.Dir(path.Dir(frame.File)) + "/"
	frames := runtime.CallersFrames(counters)
	for more := true; more; {
		if frame, more = frames.Next(); frame.File != "" && !strings.HasPrefix(frame.File, library) {
			return frame, true
		}
	}
	return frame, false
}
