package engine

import (
	"slices"

	"example.com/framestep/internal/goagent/guard"
)

// The kinds of event that the engine emits.
const (
	SoundEvent        = "sound"        // a cue is played or starts to loop; the data is a Sound
	SoundStoppedEvent = "soundStopped" // a loop ends; the data is a SoundStopped
	AssetEvent        = "asset"        // a load has ended; the data is an Asset
)

// Event is something that has just happened.
type Event struct {
	Kind string
	// TimeMs is the game time of the current frame, or between frames of the last one.
	TimeMs float64
	Data   any
}

// Sound is a cue that starts.
type Sound struct {
	Name string
	// Gain is that before falloff, and 0 while muted.
	Gain float64
	// At is where in the world it is, if anywhere.
	At   *Vec3
	Loop bool
}

// SoundStopped is a loop that ends.
type SoundStopped struct{ Name string }

// Asset is the outcome of one load.
type Asset struct {
	// Path is as it was given, and URL what it resolved to, or "" if it was refused.
	Path, URL string
	OK        bool
	Reason    string `json:",omitzero"`
}

// Events passes events to handlers, and keeps none.
type Events struct {
	frame    *FrameInfo
	handlers []*handler // only ever replaced or appended to, so an event under way keeps its list
}

type handler struct {
	kind   string
	handle func(Event)
}

// On calls handle for each event of a kind, or of every kind for "", until off is called. Handlers run
// at once, in the order of subscription. One that panics is logged, and the rest still run.
func (e *Events) On(kind string, handle func(Event)) (off func()) {
	added := &handler{kind, handle}
	e.handlers = append(e.handlers, added)
	return func() {
		e.handlers = slices.DeleteFunc(slices.Clone(e.handlers), func(h *handler) bool { return h == added })
	}
}

// Emit announces an event of the game's own. framestep shows the fields of data, if that is a struct or
// a map, and anything else as "value".
func (e *Events) Emit(kind string, data any) {
	event := Event{kind, e.frame.TimeMs, data}
	for _, h := range e.handlers {
		if !h.wants(kind) {
			continue
		}
		if err := guard.Call(func() error { h.handle(event); return nil }); err != nil {
			report("a handler of "+kind, err)
		}
	}
}

func (h *handler) wants(kind string) bool { return h.kind == "" || h.kind == kind }

// isHeard tells whether an event of that kind is worth making.
func (e *Events) isHeard(kind string) bool {
	return slices.ContainsFunc(e.handlers, func(h *handler) bool { return h.wants(kind) })
}
