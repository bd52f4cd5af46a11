// Package framestep drives, inspects and tests games frame by frame.
//
// [Open] starts a game at tick 0. Game time then moves only when a method of [Game] says so, and
// the same game, seed and input give the same run. Each method is also a verb in play files.
package framestep

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"example.com/framestep/internal/game/controls"
	"example.com/framestep/internal/game/eventlog"
	"example.com/framestep/internal/game/journal"
	"example.com/framestep/internal/game/snapshot"
	"example.com/framestep/internal/game/timeline"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/media/picture"
	"example.com/framestep/internal/media/reference"
	"example.com/framestep/internal/value"
	"example.com/framestep/internal/verdict"
	"github.com/go-json-experiment/json/jsontext"
)

// ErrInconclusive is found by errors.Is in an error that is framestep's or the machine's fault,
// and so says nothing about the game.
var ErrInconclusive = verdict.ErrInconclusive

var errClosed = errors.New("the game is closed. Open it again to go on")

// Game is one running game. Use it from one goroutine at a time.
type Game struct {
	ctx     context.Context
	host    host.Host
	live    host.Live // the same host if the game runs on its own clock, else nil
	options Options
	reopen  func() (*Game, error) // opens the same game a second time
	release func() error          // frees what Open made for this game alone

	timeline timeline.Timeline
	tick     int
	lost     error // why the game can take no more calls
	watching bool  // a callback of Until or Sample is running
	isHeld   bool  // a live game waits in its frame
	misuse   error // what that callback did that it may not

	player   controls.Player
	journal  journal.Journal
	events   eventlog.Log
	states   *snapshot.Keeper
	reads    readHabit
	pictures map[string]host.Picture // of this moment, by layer
	media    picture.Folder

	recording *recording // nil unless a video is under way
	claims    *reference.Claims
}

// change is the one way in for a call that changes the game. It runs act and notes the call.
func (g *Game) change(method string, args []any, act func() error) error {
	if g.watching {
		g.misuse = fmt.Errorf("%s changes the game, so it cannot be called from the function given to until or sample. "+
			"Write a loop with step() instead", verbName(method))
		return g.misuse
	}
	if g.lost != nil {
		return g.lost
	}
	g.states.Leave(g.reads.kept && g.events.Has("escape"))
	g.pictures, g.reads.kept = nil, false
	entry := journal.Entry{Method: method, Args: args, Tick: g.tick}
	if g.options.Line != nil {
		entry.Line = g.options.Line()
	}
	err := act()
	if entry.Failed = err != nil; method == "Step" {
		entry.Args = []any{g.tick - entry.Tick}
	}
	g.journal.Note(entry)
	if errors.Is(err, host.ErrTickUnknown) && method == "Step" {
		return g.findDeath(entry.Tick + args[0].(int))
	}
	return err
}

func verbName(method string) string { return strings.ToLower(method[:1]) + method[1:] }

// do delivers the input that is waiting, and then ops. The results are there also when the error is
// one that the game threw.
func (g *Game) do(ops ...host.Op) ([]host.Result, error) {
	if g.lost != nil {
		return nil, g.lost
	}
	reply, err := g.host.Do(g.ctx, append(g.player.Take(), ops...))
	if g.live != nil {
		g.postponeReleases(ops, reply.Tick)
	}
	g.tick = reply.Tick
	var thrown error
	for _, event := range reply.Events {
		g.events.Add(event)
		if event.Kind == "error" && thrown == nil && g.options.Errors != "collect" {
			thrown = newGameError(event)
		}
	}
	if err != nil {
		if !errors.Is(err, host.ErrTaken) {
			g.lost = err
		}
		return nil, err
	}
	if g.watching && thrown != nil {
		g.misuse = thrown
	}
	return reply.Results, thrown
}

// ask carries out one op that has a result.
func (g *Game) ask(op host.Op, args ...any) (host.Result, error) {
	if err := value.CheckSize(append([]any{op.Source, op.Name}, args...)...); err != nil {
		return host.Result{}, fmt.Errorf("that is too large to send into a game: %w. Send it in parts, or let the game load it from a file", err)
	}
	for _, arg := range args {
		text, err := value.Encode(arg)
		if err != nil {
			return host.Result{}, fmt.Errorf("an argument is not plain data: %w", err)
		}
		op.Args = append(op.Args, jsontext.Value(text))
	}
	if op.Budget == 0 {
		op.Budget = value.Limit
	}
	results, err := g.do(op)
	if err != nil {
		return host.Result{}, err
	}
	return results[0], nil
}

// decode gives the value of a result that was asked for with budget.
func decode(result host.Result, budget int) (any, error) {
	if err := result.Err(); err != nil {
		return nil, err
	}
	decoded, err := value.Decode(result.Value)
	if lazy, isLarge := decoded.(*value.Lazy); isLarge && (budget == value.Limit || lazy.IsIndivisible) {
		return nil, fmt.Errorf("%w: %w. Read a part of it, "+
			"or name a smaller state: open(target, { state: () => ({ player, score }) })", errTooLarge, value.ErrTooMany)
	}
	return decoded, err
}

var errTooLarge = errors.New("the value is too large to send")

// read stores one of the host's readings in target. verb names the caller in errors.
func (g *Game) read(verb string, reading host.Ability, target any, args ...any) error {
	if err := g.need(verb, reading); err != nil {
		return err
	}
	result, err := g.ask(host.Op{Kind: host.Read, Name: string(reading)}, args...)
	if err != nil {
		return err
	}
	decoded, err := decode(result, value.Limit)
	if err == nil {
		err = value.Unpack(decoded, target)
	}
	return blame(err, verb, args...)
}

// Can tells whether the host has an ability.
// It serves framestep's own commands, and may change.
//
//framestep:go
func (g *Game) Can(ability host.Ability) bool {
	return slices.Contains(g.host.Info().Abilities, ability)
}

// need refuses a verb that the host lacks.
func (g *Game) need(verb string, ability host.Ability) error {
	if !g.Can(ability) {
		return verdict.Inconclusivef("%s is not available on the %s host; status().abilities lists what is", verb, g.host.Info().Name)
	}
	return nil
}

// blame puts the call in front of err, if there is one.
func blame(err error, verb string, args ...any) error {
	if err == nil {
		return nil
	}
	texts := make([]string, len(args))
	for i, arg := range args {
		plain, _ := value.From(arg)
		texts[i] = value.Format(plain, 60)
	}
	return fmt.Errorf("%s(%s): %w", verb, strings.Join(texts, ", "), err)
}

// only gives the options of a verb that takes at most one set.
func only[T any](options []T) (chosen T) {
	if len(options) > 0 {
		chosen = options[len(options)-1]
	}
	return chosen
}

// argsWith appends a verb's options to its other arguments.
func argsWith[T any](options []T, args ...any) []any {
	for _, option := range options {
		args = append(args, option)
	}
	return args
}

// Err gives the reason why the game has died, or nil if it is running or was closed.
//
//framestep:go
func (g *Game) Err() error {
	if errors.Is(g.lost, errClosed) {
		return nil
	}
	return g.lost
}

// Hurry makes a tick count as hung once it has burned that many seconds of CPU, on a host that can tell.
// It is for a search that meets the same hang again and again.
// It serves framestep's own commands, and may change.
//
//framestep:go
func (g *Game) Hurry(seconds float64) {
	if hurried, can := g.host.(host.Hurried); can {
		hurried.Hurry(seconds)
	}
}
