// Package trace shows a failed test tick by tick, by replaying the calls that it made.
package trace

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"example.com/framestep"
	"example.com/framestep/internal/game/journal"
	"example.com/framestep/internal/script"
	"example.com/framestep/internal/suite/results"
	"github.com/go-json-experiment/json"
)

const (
	// Version is that of a recording's file.
	Version = 1

	mostCalls    = 100_000
	liveObstacle = "it is a live game, and a replay would change it"
)

// Recording is what a failed test leaves behind for a replay. Its paths are like those of a result.
type Recording struct {
	Version int               `json:"version"`
	Games   []Game            `json:"games"`
	Sources map[string]string `json:"sources"` // the text of the files that the calls and the failure come from
}

// Game is one of the test's games, up to the failure.
type Game struct {
	Target  string            `json:"target"`
	Dir     string            `json:"dir"` // where Target starts from
	Options framestep.Options `json:"options"`
	Offline bool              `json:"offline,omitzero"`
	Hide    []string          `json:"hide,omitempty"`
	Calls   []Call            `json:"calls"`

	Tick    int    `json:"tick"`
	Hash    string `json:"hash,omitzero"`    // of its state, if it has one
	Picture string `json:"picture,omitzero"` // the hash of its picture
	Shot    string `json:"shot,omitzero"`    // the name of that picture among the media
	Death   string `json:"death,omitzero"`
	// Obstacle is why it must not be replayed.
	Obstacle string `json:"obstacle,omitzero"`
}

// Call is an entry of a journal, with the line that made it.
type Call struct {
	journal.Stored
	File string `json:"file,omitzero"`
	Line int    `json:"line,omitzero"`
}

// Record makes the recording of a failed test. source gives the text of a file, by its absolute path.
func Record(outcome script.Outcome, source func(path string) string) Recording {
	recording := Recording{Version: Version, Sources: map[string]string{}}
	shown := map[string]string{}
	include := func(path string) string {
		if _, ok := shown[path]; !ok && path != "" {
			shown[path] = results.Display(path)
			recording.Sources[shown[path]] = source(path)
		}
		return shown[path]
	}
	for _, place := range outcome.Failure.Stack {
		include(place.File)
	}
	for _, played := range outcome.Played {
		played.Journal = withFatalStep(played, outcome.Failure)
		recording.Games = append(recording.Games, gameOf(played, include))
	}
	return recording
}

// withFatalStep adds the ticks that a journal lacks when its game has died in the middle of a step.
func withFatalStep(played script.Played, failure *script.Failure) journal.Journal {
	reached := 0
	if n := len(played.Journal); n > 0 {
		last := played.Journal[n-1]
		if reached = last.Tick; last.IsStep() {
			reached += last.Ticks()
		} else if last.Failed {
			return played.Journal
		}
	}
	if played.Death == nil || reached >= played.Tick {
		return played.Journal
	}
	fatal := journal.Step(played.Tick - reached)
	fatal.Tick, fatal.Failed = reached, true
	if len(failure.Stack) > 0 {
		fatal.Line = fmt.Sprintf("%s:%d", failure.Stack[0].File, failure.Stack[0].Line)
	}
	return append(played.Journal, fatal)
}

func gameOf(played script.Played, include func(path string) string) Game {
	game := Game{
		Target: played.Target, Dir: results.Display(played.Options.Dir), Options: played.Options,
		Offline: played.Options.Offline, Hide: played.Options.Hide,
		Tick: played.Tick, Hash: played.Hash, Picture: played.Picture.Hash,
	}
	if played.Picture.Path != "" {
		game.Shot = filepath.Base(played.Picture.Path)
	}
	if played.Death != nil {
		game.Death = played.Death.Error()
	}
	switch {
	case played.IsLive:
		game.Obstacle = liveObstacle
	case len(played.Journal) > mostCalls:
		game.Obstacle = fmt.Sprintf("the test made over %d calls on it", mostCalls)
	default:
		var err error
		if game.Calls, err = callsOf(played.Journal, include); err != nil {
			game.Obstacle = err.Error()
		}
	}
	return game
}

func callsOf(entries journal.Journal, include func(path string) string) ([]Call, error) {
	stored, err := entries.Store()
	if err != nil {
		return nil, fmt.Errorf("its calls cannot be stored: %w", err)
	}
	calls := make([]Call, len(stored))
	for i, entry := range entries {
		calls[i].Stored = stored[i]
		if colon := strings.LastIndexByte(entry.Line, ':'); colon > 0 {
			calls[i].File = include(entry.Line[:colon])
			calls[i].Line, _ = strconv.Atoi(entry.Line[colon+1:]) // 0 is no line
		}
	}
	return calls, nil
}

// Write stores the recording at path.
func (r Recording) Write(path string) error {
	text, err := json.Marshal(r, results.AnyText, json.Deterministic(true))
	if err != nil {
		return err
	}
	return errors.Join(os.MkdirAll(filepath.Dir(path), 0o750), os.WriteFile(path, text, 0o644))
}

// Read is the reverse of Write.
func Read(path string) (recording Recording, err error) {
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &recording, results.AnyText)
	}
	if err == nil && recording.Version != Version {
		err = fmt.Errorf("it has version %d, and this framestep reads version %d", recording.Version, Version)
	}
	if err != nil {
		return Recording{}, fmt.Errorf("%s cannot be read: %w", path, err)
	}
	return recording, nil
}
