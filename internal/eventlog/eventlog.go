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
	if l.count(event) {
		l.events = append(l.events, event)
	}
}

// count tells whether event fits.
func (l *Log) count(event host.Event) bool {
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
	if !used.full && (used.events > mostEvents || used.bytes > mostBytes) {
		used.full, used.fullAt = true, event.Tick
	}
	return !used.full
}

// Queue holds events on their way to a Log, without those that could make no difference to it.
type Queue struct{ held Log }

// Add keeps event, unless an earlier one of its kind was past the limit.
func (q *Queue) Add(event host.Event) {
	if used := q.held.usage[event.Kind]; used == nil || !used.full {
		q.held.count(event)
		q.held.events = append(q.held.events, event)
	}
}

// Take empties the queue.
func (q *Queue) Take() []host.Event {
	events := q.held.events
	q.held = Log{}
	return events
}

// Has tells whether there has been an event of that kind.
func (l *Log) Has(kind string) bool { return l.usage[kind] != nil }

// Kept gives the events that were within the limit of their kind.
func (l *Log) Kept() []host.Event { return l.events }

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
