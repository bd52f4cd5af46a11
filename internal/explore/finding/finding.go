// Package finding describes what is wrong with a game, with a play file that shows it again.
package finding

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/framestep"
	"example.com/framestep/internal/explore/moves"
	"example.com/framestep/internal/game/journal"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/suite/playfile"
	"example.com/framestep/internal/suite/results"
	"example.com/framestep/internal/system/atomicfile"
	"example.com/framestep/internal/system/shell"
	"example.com/framestep/internal/value"
	"example.com/framestep/internal/verdict"
	"github.com/zeebo/xxh3"
)

// Kind is the kind of a finding.
type Kind string

// The kinds.
const (
	Error      Kind = "error"
	Hang       Kind = "hang"
	Crash      Kind = "crash"
	Invariant  Kind = "invariant"
	Asset      Kind = "asset"
	NaN        Kind = "nan"
	Blank      Kind = "blank"
	Frozen     Kind = "frozen"
	Deaf       Kind = "input"
	Late       Kind = "late"
	Growth     Kind = "growth"
	Escape     Kind = "escape"
	Divergence Kind = "divergence"
)

// Finding is one thing that is wrong, or worth a note.
type Finding struct {
	Kind    Kind   `json:"kind"`
	Tick    int    `json:"tick"`
	Message string `json:"message"`
	// Path is that of the value or the file that it is about.
	Path   string `json:"path,omitzero"`
	Source string `json:"source,omitzero"` // file:line in the game
	Stack  string `json:"stack,omitzero"`
	// State is what a broken invariant read.
	State string `json:"state,omitzero"`
	// File is a play file that fails for as long as this is so, and Rerun the command that runs it.
	File  string `json:"file,omitzero"`
	Rerun string `json:"rerun,omitzero"`
}

// FromEvent describes an "error" event.
func FromEvent(event framestep.Event) Finding {
	text := func(name string) string {
		if field := event.Get(name); field.Exists() {
			return field.String()
		}
		return ""
	}
	return Finding{Kind: Error, Tick: event.Tick, Message: text("message"), Source: text("source"), Stack: text("stack")}
}

var atTick = regexp.MustCompile(`^at tick \d+ `)

// FromDeath describes the end of a game. It gives false if err is not the game's fault, or if the game has only quit.
func FromDeath(err error, tick int) (Finding, bool) {
	if err == nil || errors.Is(err, framestep.ErrInconclusive) || errors.Is(err, verdict.ErrUsage) || errors.Is(err, host.ErrQuit) {
		return Finding{}, false
	}
	message, rest, _ := strings.Cut(atTick.ReplaceAllString(err.Error(), ""), "\n")
	found := Finding{Kind: Crash, Tick: tick, Message: message, Stack: rest}
	if errors.Is(err, host.ErrHung) {
		found.Kind = Hang
	}
	return found, true
}

var digits = regexp.MustCompile(`\d+(\.\d+)?`)

// Identity is the same for two findings that are one bug, though their numbers may differ.
func (f Finding) Identity() string {
	switch f.Kind {
	case Hang:
		return string(f.Kind)
	case Error, Crash:
		return fmt.Sprint(f.Kind, "\x00", f.Source, "\x00", digits.ReplaceAllString(f.Message, "0"))
	}
	return fmt.Sprint(f.Kind, "\x00", cmp.Or(f.Path, f.Message))
}

// Subject is the game under examination.
type Subject struct {
	Target  string
	Options framestep.Options
	// Start opens the game with options, and runs its set-up. It is safe for concurrent use.
	Start func(context.Context, string, framestep.Options) (*framestep.Game, error)
	// Out is the output folder.
	Out string
}

// Open gives a fresh game that plays on after an error.
func (s Subject) Open(ctx context.Context) (*framestep.Game, error) {
	options := s.Options
	options.Errors = "collect"
	return s.Start(ctx, s.Target, options)
}

// Seed is that of the game.
func (s Subject) Seed() int64 { return *cmp.Or(s.Options.Seed, new(int64(1))) }

// Proof is how a play file shows a finding.
type Proof struct {
	// Setup is the calls that the set-up made.
	Setup  framestep.Journal
	Script moves.Script
	// Ending is the statements after the script, if that does not fail by itself.
	Ending []string
	// PastErrors lets the game throw on the way.
	PastErrors bool
	// Twin ends the file with a second game that gets no input, and must look different.
	Twin bool
}

// ErrorEnding requires that a game which collects its errors has not thrown this one.
func (f Finding) ErrorEnding() []string {
	return []string{fmt.Sprintf(`expect(game.events("error").map((error) => error.message)).not.toContain(%s);`, value.Literal(f.Message))}
}

// Save writes the play file, and names it in found. It is outside the folders of runs, which are pruned.
func (s Subject) Save(found *Finding, proof Proof) error {
	const longestTitle = 100
	dir, options := filepath.Join(s.Out, "findings"), s.Options
	if options.Errors = ""; proof.PastErrors {
		options.Errors = "collect"
	}
	openArgs, err := framestep.OpenArgs(s.Target, options, dir)
	if err != nil {
		return err
	}
	statements, err := slices.Concat(proof.Setup, proof.Script.Journal()).Statements()
	if err != nil {
		return err
	}
	if proof.Twin {
		statements = append(statements, "const idle = open("+openArgs+");", "idle.step(game.tick);", "expect(game.shot().hash).not.toBe(idle.shot().hash);")
	}
	title, _, _ := strings.Cut(found.Message, "\n")
	title = strings.ToValidUTF8(title[:min(len(title), longestTitle)], "")
	text := journal.PlayFile(string(found.Kind)+": "+title, openArgs, append(statements, proof.Ending...))
	name := playfile.Slug(string(found.Kind) + " " + title)
	path := filepath.Join(dir, fmt.Sprintf("%s-%06x.play.ts", name, xxh3.HashString(text)>>40))
	if err := atomicfile.Write(path, []byte(text)); err != nil {
		return results.CannotWrite(err)
	}
	found.File = results.Display(path)
	if found.Rerun = "framestep test " + shell.Quote(found.File); s.Options.Offline {
		found.Rerun += " --offline" // the file says so only for a page
	}
	return nil
}
