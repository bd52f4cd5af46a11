package framestep

import (
	"fmt"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/value"
)

// Event is something that happened in the game.
type Event struct {
	// Kind is "sound", "asset", "log", "error", "escape" or one of the game's own.
	Kind string `json:"kind"`
	// Tick is the tick in or after which it happened.
	Tick int `json:"tick"`
	// Time is the game time of that tick, in ms.
	Time float64 `json:"time"`
	// Fields holds the rest, which depends on the kind.
	Fields *value.Object `json:",inline"`
}

// Get gives one of the event's fields.
func (e Event) Get(name string) Value { return Value{data: e.Fields.Get(name)} }

// Events gives all events so far, or those of one kind, in order. Beside kind, tick and time, a
// "sound" has name, gain and at; an "asset" path, ok and reason; a "log" level and message; an
// "error" message, source and stack; and an "escape" name, source and message.
//
//framestep:default kind ""
func (g *Game) Events(kind string) ([]Event, error) {
	if g.lost == nil {
		if err := g.catchUp(); err != nil && kind != "escape" {
			return nil, err
		}
	}
	logged, err := g.events.Of(kind)
	if err != nil {
		return nil, blame(err, "events", kind)
	}
	return g.eventsOf(logged), nil
}

// EventsSince gives the events that have come after the first count of them, and the count now.
// Unlike Events, it delivers no input, and leaves out those that are past the limit of their kind.
// It serves framestep's own commands, and may change.
//
//framestep:go
func (g *Game) EventsSince(count int) ([]Event, int) {
	all := g.events.Kept()
	return g.eventsOf(all[min(count, len(all)):]), len(all)
}

func (g *Game) eventsOf(logged []host.Event) []Event {
	events := make([]Event, len(logged))
	for i, event := range logged {
		events[i] = Event{Kind: event.Kind, Tick: event.Tick, Time: g.timeline.Time(event.Tick), Fields: fieldsOf(event)}
	}
	return events
}

// fieldsOf gives an event's data without the keys that every Event has of its own.
func fieldsOf(event host.Event) *value.Object {
	fields := &value.Object{}
	data, _ := value.Decode(event.Data)
	if object, ok := data.(*value.Object); ok {
		for i, key := range object.Keys {
			if key != "kind" && key != "tick" && key != "time" {
				fields.Keys, fields.Values = append(fields.Keys, key), append(fields.Values, object.Values[i])
			}
		}
	}
	return fields
}

// GameError is an error that the game threw and did not catch.
type GameError struct {
	Tick    int
	Message string
	Source  string // file:line in the game, if known
	Stack   string
}

func newGameError(event host.Event) *GameError {
	thrown := &GameError{Tick: event.Tick}
	if err := value.Unpack(fieldsOf(event), thrown); err != nil {
		thrown.Message = string(event.Data)
	}
	return thrown
}

func (e *GameError) Error() string {
	message := fmt.Sprintf("at tick %d the game threw %s", e.Tick, e.Message)
	switch {
	case e.Stack != "":
		return message + "\n" + e.Stack
	case e.Source != "":
		return message + "\n  at " + e.Source
	}
	return message
}
