// Package eventlog keeps a game's events in bounded memory.
package eventlog

import (
	"bytes"
	"fmt"
	"slices"

	"example.com/framestep/internal/host"
)

// What is kept. A game that logs on every tick must not fill the memory.
const (
	mostEvents = 50_000 // of each kind
	// MostBytes is that of each kind, and so of one event.
	MostBytes = 8 << 20

	// These are for the game's own kinds together. An event counts as its kind, its data and overhead.
	mostOwnKinds = 1000
	mostOwnBytes = 32 << 20
	overhead     = 64
)

var builtinKinds = []string{"sound", "asset", "log", "error", "escape"}

// Log is the events so far. The zero value is empty.
type Log struct {
	events []host.Event
	byKind map[string][]int // indexes into events
	usage  map[string]*usage
	own    usage // its events counts kinds
}

type usage struct {
	events, bytes int
	fullAt        int // the tick of the first event that did not fit
	full          bool
}

// Add keeps event, unless it is past a limit.
func (l *Log) Add(event host.Event) {
	if !l.IsFull(event.Kind) && l.count(event) {
		if l.byKind == nil {
			l.byKind = map[string][]int{}
		}
		l.byKind[event.Kind] = append(l.byKind[event.Kind], len(l.events))
		l.events = append(l.events, event)
	}
}

// IsFull tells whether an event of that kind has been past a limit, and so any later one is.
func (l *Log) IsFull(kind string) bool {
	used := l.usage[kind]
	return used != nil && used.full || l.own.full && !slices.Contains(builtinKinds, kind)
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
	if !slices.Contains(builtinKinds, event.Kind) {
		if l.own.bytes += len(event.Kind) + min(len(event.Data), MostBytes) + overhead; used.events == 0 {
			l.own.events++
		}
		l.own.full, l.own.fullAt = l.own.events > mostOwnKinds || l.own.bytes > mostOwnBytes, event.Tick
	}
	used.events++
	used.bytes += len(event.Data)
	isLarge := bytes.HasPrefix(event.Data, []byte(`{"$":"large"`)) // too large for its agent to send
	used.full, used.fullAt = used.events > mostEvents || used.bytes > MostBytes || isLarge, event.Tick
	return !l.IsFull(event.Kind)
}

// Queue holds events on their way to a Log, without those that could make no difference to it.
type Queue struct{ counted Log }

// IsFull tells whether Add would drop an event of that kind. Errors always go on, since one can fail a call.
func (q *Queue) IsFull(kind string) bool {
	held := q.counted.events
	return q.counted.IsFull(kind) && (kind != "error" || len(held) > 0 && held[len(held)-1].Kind == kind)
}

// Add keeps event, unless an earlier one was past a limit that holds for it too.
func (q *Queue) Add(event host.Event) {
	if !q.IsFull(event.Kind) {
		q.counted.count(event)
		q.counted.events = append(q.counted.events, event)
	}
}

// Take empties the queue.
func (q *Queue) Take() []host.Event {
	events := q.counted.events
	q.counted.events = nil
	return events
}

// Has tells whether there has been an event of that kind.
func (l *Log) Has(kind string) bool { return l.usage[kind] != nil }

// Kept gives the events that were within the limits.
func (l *Log) Kept() []host.Event { return l.events }

// Of gives the events of one kind, or of all for "". It refuses to give a list with some missing.
func (l *Log) Of(kind string) ([]host.Event, error) {
	for name, used := range l.usage {
		if used.full && (kind == "" || name == kind) {
			return nil, fmt.Errorf("the game passed the limit of %d %.80q events, or %d MB of them, at tick %d. "+
				"Read them before that tick, or ask for another kind", mostEvents, name, MostBytes>>20, used.fullAt)
		}
	}
	if l.IsFull(kind) {
		return nil, fmt.Errorf("the game passed the limit of %d kinds of event of its own, or %d MB of them together, at tick %d. "+
			"Put what varies into an event's data and not its kind, or emit less", mostOwnKinds, mostOwnBytes>>20, l.own.fullAt)
	}
	if kind == "" {
		return slices.Clone(l.events), nil
	}
	var events []host.Event
	for _, index := range l.byKind[kind] {
		events = append(events, l.events[index])
	}
	return events, nil
}
