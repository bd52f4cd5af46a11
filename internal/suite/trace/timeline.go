package trace

import (
	"fmt"

	"example.com/framestep"
	"example.com/framestep/internal/game/journal"
	"example.com/framestep/internal/value"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	mostEvents  = 5000
	longestText = 400
)

// Timeline is one game of a failed test, from tick 0 to the failure.
type Timeline struct {
	Target string  `json:"target"`
	End    int     `json:"end"` // the tick of the failure
	Shot   string  `json:"shot,omitzero"`
	Calls  []Shown `json:"calls"`
	// Film is nil if the game was not replayed.
	Film *Film `json:"film,omitzero"`
	// Reference is what the reference build does when it is given the same calls.
	Reference *Film `json:"reference,omitzero"`

	Obstacle string `json:"obstacle,omitzero"` // why there is no film
	// Differences say how the replay is not the run. If there are none and IsChecked, it ended the same.
	Differences []string `json:"differences,omitempty"`
	IsChecked   bool     `json:"isChecked,omitzero"`
}

// Shown is a call as a report shows it.
type Shown struct {
	Call
	Text string `json:"text"`
}

// Film is what a replay has seen.
type Film struct {
	Moments  []Moment           `json:"moments"`
	Events   []Event            `json:"events"`
	Viewport framestep.Viewport `json:"viewport,omitzero"`
	TickMS   float64            `json:"tickMs,omitzero"` // the mean length of a tick
	Notes    []string           `json:"notes,omitempty"` // what is left out, and why
}

// Moment is a game between two ticks or calls. It has a state, a picture or both.
type Moment struct {
	Tick  int `json:"tick"`
	Calls int `json:"calls"` // how many have begun
	// State is in the value encoding.
	State   string `json:"state,omitzero"`
	Picture string `json:"picture,omitzero"` // the name of its file
}

// Event is an event as a report shows it.
type Event struct {
	Kind string `json:"kind"`
	Tick int    `json:"tick"`
	Text string `json:"text"`
}

// Outline gives what is known of a game without replaying it.
func (g Game) Outline() Timeline {
	timeline := Timeline{Target: g.Target, End: g.Tick, Shot: g.Shot, Obstacle: g.Obstacle}
	for _, call := range g.Calls {
		entry, err := call.entry()
		if err != nil {
			timeline.Obstacle = "its calls cannot be read: " + err.Error()
			break
		}
		timeline.Calls = append(timeline.Calls, show(call, entry))
	}
	return timeline
}

func (c Call) entry() (journal.Entry, error) {
	restored, err := journal.Restore[*framestep.Game]([]journal.Stored{c.Stored})
	if err != nil {
		return journal.Entry{}, err
	}
	return restored[0], nil
}

// show drops the arguments that are too long to be those of input, which is all that a report reads them for.
func show(call Call, entry journal.Entry) Shown {
	entry.Failed = false
	shown := Shown{Call: call, Text: call.Method}
	if statements, err := (journal.Journal{entry}).Statements(); err == nil {
		shown.Text = statements[0]
	}
	if characters := []rune(shown.Text); len(characters) > longestText {
		shown.Text, shown.Args = string(characters[:longestText])+"…", []jsontext.Value{}
	}
	return shown
}

func (f *Film) noteEvents(game *framestep.Game) {
	events, err := game.Events("")
	if err != nil {
		f.Notes = append(f.Notes, "The events are left out: "+err.Error())
	}
	if extra := len(events) - mostEvents; extra > 0 {
		events, f.Notes = events[extra:], append(f.Notes, fmt.Sprintf("The first %d events are left out.", extra))
	}
	for _, event := range events {
		f.Events = append(f.Events, Event{Kind: event.Kind, Tick: event.Tick, Text: value.Format(event.Fields, longestText)})
	}
}
