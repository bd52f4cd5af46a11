package host

// Profiles is the ability to time frames from inside the game.
const Profiles Ability = "profile"

// The operations of that ability.
const (
	StartProfile Kind = "startProfile" // from now on, draws and times every frame
	StopProfile  Kind = "stopProfile"  // undoes that, and gives the Timings
)

// Timings is what a host has measured, in ms of real time.
type Timings struct {
	Frames []Frame `json:"frames"`
	// Renderer names the GPU that the Targets were drawn on.
	Renderer string `json:"renderer,omitzero"`
	// Notes are sentences about what could not be measured.
	Notes []string `json:"notes,omitempty"`
}

// Frame is the work of one tick.
type Frame struct {
	Tick int `json:"tick"`
	// Ms is how long it kept the game's main thread busy.
	Ms      float64  `json:"ms"`
	Spans   []Span   `json:"spans,omitempty"`
	Samples []Sample `json:"samples,omitempty"`
	// Threads is what other threads did meanwhile, and Targets what each render target cost. Neither is part of Ms.
	Threads []Work `json:"threads,omitempty"`
	Targets []Work `json:"targets,omitempty"`
}

// Span is a named part of a frame. Spans may nest.
type Span struct {
	Name  string  `json:"name"`
	Start float64 `json:"start"` // from the start of the frame
	Ms    float64 `json:"ms"`
}

// Sample is time that was spent in a function, or in what it called outside the game's own code.
type Sample struct {
	Stack []string `json:"stack"` // that function, and then its callers
	Ms    float64  `json:"ms"`
}

// Work is time that was spent beside a frame.
type Work struct {
	Name string  `json:"name"`
	Ms   float64 `json:"ms"`
}
