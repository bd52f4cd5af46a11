// Package guard turns a panic in a game's code into an error.
package guard

import (
	"fmt"
	"runtime"
	"strings"
)

// Panic is a panic that Call caught.
type Panic struct {
	Value any
	// Source is the file and line at which it happened.
	Source string
	// Stack lists the calls from there out to Call, a line each.
	Stack string
}

func (p *Panic) Error() string { return fmt.Sprintf("panic: %v", p.Value) }

// Unwrap gives the panic's value, if that is an error.
func (p *Panic) Unwrap() error {
	err, _ := p.Value.(error)
	return err
}

// Call gives the error of run, or a *Panic. It allocates nothing unless run panics.
func Call(run func() error) (err error) {
	defer func() {
		if value := recover(); value != nil {
			err = describe(value)
		}
	}()
	return run()
}

func describe(value any) *Panic {
	caught := &Panic{Value: value}
	var counters [64]uintptr
	const ownFrames = 3 // Callers, describe and the deferred function
	frames := runtime.CallersFrames(counters[:runtime.Callers(ownFrames, counters[:])])
	var lines []string
	for more := true; more; {
		var frame runtime.Frame
		frame, more = frames.Next()
		name := frame.Function[strings.LastIndexByte(frame.Function, '/')+1:]
		if name == "guard.Call" {
			break
		}
		if strings.HasPrefix(name, "runtime.") || strings.HasPrefix(name, "reflect.") || strings.HasPrefix(frame.Function, "internal/") {
			continue
		}
		source := fmt.Sprintf("%s:%d", frame.File, frame.Line)
		if lines = append(lines, fmt.Sprintf("  at %s (%s)", name, source)); caught.Source == "" {
			caught.Source = source
		}
	}
	caught.Stack = strings.Join(lines, "\n")
	return caught
}
