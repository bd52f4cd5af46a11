// Package eventlog keeps a game's events in bounded memory.
package eventlog

import (
	"fmt"

	"example.com/framestep/internal/host"
)

// What is kept of each kind. A game that logs on every tick must not fill the memory.
const (
	mostEvents = 50_000
	mostBytes  = 8 << 20
)

// Log is the events so far. The zero value is empty.
type Log struct {
	events []host.Event
	usage  map[string]*usage
}

type usage struct {
	events, bytes int
	fullAt        int // the tick of the first event that did not fit
	full          bool
}

// Add keeps event, unless its kind is past the limit.
func (l *Log) Add(event host.Event) {
	if l.usage == nil {
		l.usage = map[string]*usage{}
	}
	used := l.usage[event.Kind]
	if used == nil {
		used = &usage{}
		l.usage[event.Kind] = used
	}
	used.events++
	used.bytes += len(event.Data)
	switch {
	case used.full:
	case used.events > mostEvents || used.bytes > mostBytes:
		used.full, used.fullAt = true, event.Tick
	default:
		l.events = append(l.events, event)
	}
}

// Has tells whether there has been an event of that kind.
func (l *Log) Has(kind string) bool { return l.usage[kind] != nil }

// Of gives the events of one kind, or of all for "". It refuses to give a list with some missing.
func (l *Log) Of(kind string) ([]host.Event, error) {
	var events []host.Event
	for _, event := range l.events {
		if kind == "" || event.Kind == kind {
			events = append(events, event)
		}
	}
	for name, used := range l.usage {
		if used.full && (kind == "" || name == kind) {
			return nil, fmt.Errorf("the game passed the limit of %d %q events, or %d MB of them, at tick %d. "+
				"Read them before that tick, or ask for another kind", mostEvents, name, mostBytes>>20, used.fullAt)
		}
	}
	return events, nil
}
