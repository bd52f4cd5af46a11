// Package host is the contract between framestep.Game and whatever runs a game.
//
// A host only steps, injects input, reads values, calls into the game and hands over pixels and
// events. Everything else is written once, above this contract.
package host

import (
	"context"
	"errors"
	"image"
	"time"

	"example.com/framestep/internal/suggest"
	"github.com/go-json-experiment/json/jsontext"
)

// Host is one running game. Its methods are called from one goroutine at a time.
type Host interface {
	// Info says what the host is and can do. It does not change.
	Info() Info
	// Do carries out ops in order. An error means that the game is lost; the reply then holds
	// what is known. The first reply also has the events of the game's start.
	Do(ctx context.Context, ops []Op) (Reply, error)
	// Picture gives what a player sees, or one layer of it, over the whole window in device pixels.
	Picture(ctx context.Context, layer string) (Picture, error)
	// Close ends the game and all that was started for it.
	Close() error
}

// ErrTickUnknown marks the death of a game at some tick after the one in the reply.
var ErrTickUnknown = errors.New("the game died without saying at which tick")

// Config is how every game starts. A zero Hz, Width, Height or DPR asks for the game's own.
type Config struct {
	Seed          int64
	Hz            float64
	Deltas        []float64
	Width, Height int
	DPR           float64
	Epoch         time.Time
	Timezone      string
	Locale        string
	DrawAll       bool
	// StopOnError makes the Step ops of a batch run no further tick after an uncaught error.
	StopOnError bool
	Headed      bool
}

// Info describes a running game.
type Info struct {
	Name      string
	Abilities []Ability
	Window    image.Point // its size in device pixels
	Hz        float64
	// IsLive is for a game that runs on its own clock. Its host is a [Live].
	IsLive bool
}

// Ability is something that not every host can do.
type Ability string

// The abilities. Each reading is one too, under its own name.
const (
	Keyboard Ability = "keyboard"
	Mouse    Ability = "mouse"
	Touch    Ability = "touch"
	Gamepad  Ability = "gamepad"
	Evaluate Ability = "eval"
	Verbs    Ability = "debug"
	Pictures Ability = "picture"
	Layers   Ability = "layers" // without it, Picture fails for any layer
	Reloads  Ability = "reload"

	Scenarios Ability = "scenarios"
	Checks    Ability = "checks"
)

// The readings that a Read op can name.
const (
	State       Ability = "state"
	Words       Ability = "status"      // {phase, summary, game}
	Diagnostics Ability = "diagnostics" // [{name, value}]
	Settled     Ability = "settled"     // {said: the game's own answer or null, busy: loads or animations are under way}
	Scene       Ability = "scene"       // takes a name or nothing
	Camera      Ability = "camera"
	Project     Ability = "project" // takes a point
	Viewport    Ability = "viewport"
	Draws       Ability = "draws"
	Texts       Ability = "texts"
	Regions     Ability = "regions"
	Region      Ability = "region"     // takes a name or a selector
	Names       Ability = "vocabulary" // a Vocabulary
	Saves       Ability = "save"       // text, which Load takes
)

// Kind is the kind of an Op.
type Kind string

// The operations.
const (
	Step   Kind = "step"   // runs ticks until the count is To
	Send   Kind = "input"  // delivers Input, without stepping
	Read   Kind = "read"   // gives the reading Name, or the part of it at Path, and changes nothing
	Eval   Kind = "eval"   // runs Source with Args
	Call   Kind = "call"   // calls the game's verb Name with Args; its result may be Pending
	Await  Kind = "await"  // gives the result of the last Call, which may still be Pending
	Reload Kind = "reload" // starts the game again; the tick and the date carry on

	// These are like Call.
	Scenario Kind = "scenario" // sets up the scenario Name
	Check    Kind = "check"    // runs the check Name with Args, and gives an Outcome
	Load     Kind = "load"     // restores the save in Args
)

// Op is one operation. Args, like every value, are in the encoding of package value.
type Op struct {
	Kind   Kind             `json:"op"`
	To     int              `json:"to,omitzero"`
	Input  *Input           `json:"input,omitzero"`
	Name   string           `json:"name,omitzero"`
	Source string           `json:"source,omitzero"`
	Args   []jsontext.Value `json:"args,omitzero"`
	Path   []string         `json:"path,omitzero"`
	// Budget is the most values that the result may hold. Over it, an array or object is sent as "large".
	Budget int `json:"budget,omitzero"`
}

// Reply is the outcome of a batch.
type Reply struct {
	Tick    int      `json:"tick"`
	Results []Result `json:"results"` // one for each op but Step, Send and Reload
	Events  []Event  `json:"events"`  // since the last reply, in order
}

// Result is the outcome of one op. An Error leaves the game running.
type Result struct {
	Value   jsontext.Value `json:"value,omitzero"`
	Pending bool           `json:"pending,omitzero"`
	Error   string         `json:"error,omitzero"`
	// Wrong and Names come with an Error about a name that the game lacks: that name, and those it has.
	Wrong string   `json:"wrong,omitzero"`
	Names []string `json:"names,omitzero"`
}

// Err gives the result's error, if it has one.
func (r Result) Err() error {
	switch {
	case len(r.Names) > 0:
		return errors.New(r.Error + " " + suggest.Hint(r.Wrong, r.Names))
	case r.Error != "":
		return errors.New(r.Error)
	}
	return nil
}

// Event is something that happened in the game. Data is an object. That of an "error" has
// message, and where they are known source and stack.
type Event struct {
	Kind string         `json:"kind"`
	Tick int            `json:"tick"`
	Data jsontext.Value `json:"data"`
}

// Picture is an image, and the PNG file of it where the host has one already.
type Picture struct {
	Image *image.NRGBA
	PNG   []byte
}
