package record

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"example.com/framestep"
	"example.com/framestep/internal/game/journal"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/media/picture"
	"example.com/framestep/internal/suite/playfile"
	"example.com/framestep/internal/system/atomicfile"
	"example.com/framestep/internal/verdict"
)

// checkpoints is at about how many ticks two replays are compared.
const checkpoints = 60

// Take is what a person has played.
type Take struct {
	// Ticks is the tick at which it ends.
	Ticks int
	// Failure is the game's error that ended it, if any.
	Failure error
	// Hash is that of the state at the end, or "" if there is none. The picture then stands for it.
	Hash string

	prelude, calls journal.Journal
	picture        string
}

// NewTake sums up a game that was played after prelude, the journal of its set-up, and ended with failure.
func NewTake(game *framestep.Game, prelude journal.Position, failure error) Take {
	calls, _ := game.JournalSince(prelude)
	take := Take{Ticks: game.Tick(), Failure: failure, calls: calls, prelude: game.Journal().Between(journal.Position{}, prelude)}
	if failure == nil {
		take.Hash, take.picture = fingerprint(game)
		return take
	}
	// The journal lacks the tick in which a game died, and input that it threw on has had none yet.
	last := journal.Step(0)
	if n := len(calls); game.Err() != nil || n == 0 || !calls[n-1].IsStep() {
		last = journal.Step(1)
	}
	last.Tick, last.Failed = take.Ticks, errors.Is(failure, host.ErrQuit)
	for i := range calls {
		calls[i].Failed = false // the file fails until the game is mended
	}
	take.calls.Note(last)
	return take
}

// fingerprint gives the hashes of the state and of the picture, each "" if the game has none to give.
func fingerprint(game *framestep.Game) (state, shown string) {
	state, _ = game.Hash()
	if image, err := game.Image(); err == nil {
		shown = picture.Hash(image)
	}
	return state, shown
}

// Write makes path a play file that opens the game with openArgs and replays the take.
func (t Take) Write(path, openArgs string) error {
	listed, err := list(slices.Concat(t.prelude, withTaps(t.calls)))
	if err != nil {
		return err
	}
	switch {
	case errors.Is(t.Failure, host.ErrQuit):
	case t.Failure != nil:
		listed.statements = append(listed.statements, "game.shot();") // it may have failed to draw
	case t.Hash != "":
		listed.statements = append(listed.statements, fmt.Sprintf("expect(game.hash()).toBe(%q);", t.Hash))
	case t.picture != "":
		listed.statements = append(listed.statements, fmt.Sprintf("expect(game.shot().hash).toBe(%q);", t.picture))
	}
	return atomicfile.Write(path, []byte(listed.file(playfile.TestName(path), openArgs, strings.EqualFold(filepath.Ext(path), ".ts"))))
}

// Opener gives a game as it was before its set-up.
type Opener func() (*framestep.Game, error)

// ErrDiffers marks a replay that does not end as the take did.
var ErrDiffers = errors.New("the replay differs")

// Confirm replays the take. It gives a shorter one if that plays alike from end to end.
func (t Take) Confirm(open Opener) (Take, error) {
	marks, err := t.replay(open)
	switch {
	case verdict.Of(err) == verdict.Inconclusive:
		return t, err
	case t.Failure != nil && err != nil:
		return t, nil
	case t.Failure != nil:
		return t, fmt.Errorf("%w: it does not fail", ErrDiffers)
	case err != nil:
		return t, fmt.Errorf("%w: %w", ErrDiffers, err)
	}
	if got, want := cmp.Or(marks[len(marks)-2:]...), cmp.Or(t.Hash, t.picture); got != want {
		return t, fmt.Errorf("%w: it ends with the hash %s, not %s", ErrDiffers, got, want)
	}
	lean := t
	if lean.calls = withoutAsides(t.calls); len(lean.calls) == len(t.calls) || t.Hash == "" {
		return t, nil
	}
	if leanMarks, err := lean.replay(open); err == nil && slices.Equal(leanMarks, marks) {
		return lean, nil
	}
	return t, nil
}

// replay gives the hash of the state at each checkpoint, and then the fingerprint of the end.
func (t Take) replay(open Opener) (marks []string, err error) {
	game, err := open()
	if err != nil {
		return nil, verdict.Mark(verdict.ErrInconclusive, err)
	}
	defer game.Close() // no input is waiting
	if err := t.prelude.Replay(game); err != nil {
		return nil, err
	}
	stride := t.Ticks/checkpoints + 1
	for _, call := range withTaps(t.calls) {
		if !call.IsStep() {
			err = journal.Journal{call}.Replay(game)
		}
		for end := game.Tick() + call.Ticks(); err == nil && game.Tick() < end; {
			if err = game.Step(min(end-game.Tick(), stride-game.Tick()%stride)); game.Tick()%stride == 0 {
				hash, _ := game.Hash() // the fingerprint decides if there is none
				marks = append(marks, hash)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	state, shown := fingerprint(game)
	if t.Failure != nil {
		_, err = game.Image()
	}
	return append(marks, state, shown), err
}
