// Package session keeps a game open between calls that come from other processes.
//
// A [Client] reaches the server of a session over a private socket, and starts it if need be. The server
// runs one call at a time, and keeps a record on disk by which a game that is lost can be had again.
package session

import (
	"errors"
	"fmt"

	"example.com/framestep/internal/system/shell"
	"example.com/framestep/internal/verdict"
)

// MostCode is the length in bytes of the longest code of one call.
const MostCode = 8 << 20

// Face is the command that a call comes from.
type Face string

// The faces. A session that only a console or an MCP server has used ends with the last of them.
const (
	Do      Face = "do"
	Console Face = "console"
	MCP     Face = "mcp"
)

// advice is how the user of one face takes each next step.
type advice struct{ open, replay, whole, apart string }

func (f Face) advice(target string) advice {
	switch f {
	case Console:
		return advice{fmt.Sprintf("open(%q)", target), ".replay", ".full CODE", "start with --session NAME"}
	case MCP:
		return advice{fmt.Sprintf("run with game: %q", target), "run with replay: true", "full: true", "name it: const other = open(…)"}
	}
	return advice{"framestep do --game " + shell.Quote(target), "framestep do --replay", "--full", "add --session NAME"}
}

// Request is one call. Its parts are carried out in the order of the fields, up to the first that fails.
type Request struct {
	Face  Face     `json:"face"`
	Dir   string   `json:"dir"` // where paths start; the client fills it in, and Env
	Env   []string `json:"env"`
	Flags Flags    `json:"flags,omitzero"`

	Game     string `json:"game,omitzero"`     // is opened unless it is open; another open game is an error
	Fallback string `json:"fallback,omitzero"` // is opened if the session has had no game
	Replay   bool   `json:"replay,omitzero"`
	Code     string `json:"code,omitzero"`
	Full     bool   `json:"full,omitzero"` // do not cut the value
	Save     string `json:"save,omitzero"`

	Complete bool `json:"complete,omitzero"` // in place of all that, give the ways to go on typing Code
}

// Response is what a call has come to. Its texts may come from a game, and so hold anything.
type Response struct {
	Notes    []string `json:"notes,omitempty"`
	Logs     []string `json:"logs,omitempty"`
	Output   string   `json:"output,omitzero"`
	IsText   bool     `json:"isText,omitzero"` // Output is not JSON
	Pictures []string `json:"pictures,omitempty"`
	Error    string   `json:"error,omitzero"`
	Blame    string   `json:"blame,omitzero"` // a key of blames, or "" for the game or the code

	Words []string `json:"words,omitempty"`
	Typed int      `json:"typed,omitzero"` // how many bytes of each word the code has

	Gone bool `json:"gone,omitzero"` // the server is leaving, and has not begun the call
}

var blames = map[string]error{"usage": verdict.ErrUsage, "machine": verdict.ErrInconclusive}

func (r *Response) note(format string, args ...any) {
	r.Notes = append(r.Notes, fmt.Sprintf(format, args...))
}

func (r *Response) fail(err error) {
	r.Error = err.Error()
	for _, blame := range []string{"machine", "usage"} {
		if errors.Is(err, blames[blame]) {
			r.Blame = blame
		}
	}
}

// Err gives the error of the call, with its verdict, or nil.
func (r Response) Err() error {
	switch {
	case r.Error == "":
		return nil
	case blames[r.Blame] != nil:
		return verdict.Mark(blames[r.Blame], errors.New(r.Error))
	}
	return errors.New(r.Error)
}

// greeting is the server's first message. Like leaving, it keeps its form from build to build.
type greeting struct {
	Build string `json:"build"`
}

// message is what a client sends. It has one field.
type message struct {
	Call      *Request `json:"call,omitzero"`
	Interrupt bool     `json:"interrupt,omitzero"`
	Leave     string   `json:"leave,omitzero"`
}

// Why a client asks a server to leave.
const (
	leaveDown     = "down"
	leaveReplaced = "replaced"
)
