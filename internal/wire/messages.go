// Package wire is the protocol between framestep and an agent inside a game. docs/protocol.md describes it.
package wire

import (
	"time"

	"example.com/framestep/internal/host"
	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

const (
	// Version changes when an older agent could no longer be understood. A new field does not change it.
	Version = 1
	// Variable is the environment variable that names an agent's two pipes, as "READ,WRITE".
	Variable = "FRAMESTEP_WIRE"
	// LongestLine is the most bytes in a line.
	LongestLine = 256 << 20
)

// Request is a line from framestep. It has one of its fields.
type Request struct {
	Start *Start    `json:"start,omitzero"`
	Ops   []host.Op `json:"ops,omitzero"`
	Look  *Look     `json:"look,omitzero"`
}

// Start is the first request. It is host.Config, beside the version.
type Start struct {
	Version     int       `json:"version"`
	Seed        int64     `json:"seed"`
	Hz          float64   `json:"hz,omitzero"`
	Deltas      []float64 `json:"deltas,omitzero"`
	Width       int       `json:"width,omitzero"`
	Height      int       `json:"height,omitzero"`
	DPR         float64   `json:"dpr,omitzero"`
	Epoch       int64     `json:"epoch"` // in ms since 1970
	Timezone    string    `json:"timezone,omitzero"`
	Locale      string    `json:"locale,omitzero"`
	DrawAll     bool      `json:"drawAll,omitzero"`
	StopOnError bool      `json:"stopOnError,omitzero"`
	Headed      bool      `json:"headed,omitzero"`
}

// NewStart makes the request that starts a game with config.
func NewStart(config host.Config) *Start {
	return &Start{
		Version: Version, Seed: config.Seed, Hz: config.Hz, Deltas: config.Deltas,
		Width: config.Width, Height: config.Height, DPR: config.DPR,
		Epoch: config.Epoch.UnixMilli(), Timezone: config.Timezone, Locale: config.Locale,
		DrawAll: config.DrawAll, StopOnError: config.StopOnError, Headed: config.Headed,
	}
}

func (s *Start) config() host.Config {
	return host.Config{
		Seed: s.Seed, Hz: s.Hz, Deltas: s.Deltas, Width: s.Width, Height: s.Height, DPR: s.DPR,
		Epoch: time.UnixMilli(s.Epoch).UTC(), Timezone: s.Timezone, Locale: s.Locale,
		DrawAll: s.DrawAll, StopOnError: s.StopOnError, Headed: s.Headed,
	}
}

// Look asks for a picture of the window, or of one layer.
type Look struct {
	Layer string `json:"layer,omitzero"`
}

// Message is a line from an agent: the answer to a request, or with More a note ahead of it.
type Message struct {
	Tick   int          `json:"tick"` // how many have ended
	More   bool         `json:"more,omitzero"`
	Events []host.Event `json:"events,omitempty"`
	// Printed is how many bytes the game had printed by the end of Tick.
	Printed int64 `json:"printed,omitzero"`

	Hello   *Hello        `json:"hello,omitzero"`
	Results []host.Result `json:"results,omitempty"`
	Picture *Picture      `json:"picture,omitzero"`
	// Error is why the request failed. After a Look the game runs on, and after any other it is lost.
	Error        string `json:"error,omitzero"`
	Inconclusive bool   `json:"inconclusive,omitzero"` // the Error is not the game's fault
	// Quit says that the game has ended itself in Tick.
	Quit bool `json:"quit,omitzero"`
}

// Hello answers Start.
type Hello struct {
	Version   int            `json:"version"`
	Host      string         `json:"host"`
	Abilities []host.Ability `json:"abilities"`
	Width     int            `json:"width"` // of the window, in device pixels
	Height    int            `json:"height"`
	Hz        float64        `json:"hz"`
	Live      bool           `json:"live,omitzero"` // the game runs on its own clock
}

// Picture says what follows the line that it is in.
type Picture struct {
	Format string `json:"format"` // "rgba", "png" or "frame"
	Bytes  int    `json:"bytes"`

	// A "frame" is premultiplied, has a size of its own, and fills the part [x, y, width, height] of the window.
	Width  int    `json:"width,omitzero"`
	Height int    `json:"height,omitzero"`
	Part   [4]int `json:"part,omitzero"`
}

// A game's text need not be valid, and its objects are checked by whoever reads them.
var leniency = json.JoinOptions(jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))

// Marshal gives the line for a Request or a Message.
func Marshal(line any) ([]byte, error) {
	text, err := json.Marshal(line, leniency)
	return append(text, '\n'), err
}

// Unmarshal is the reverse of Marshal.
func Unmarshal(text []byte, line any) error { return json.Unmarshal(text, line, leniency) }
