// Package gametest tests a game on package engine in go test.
//
// The game runs in the test's own process, with no display. It has every verb of [framestep.Game],
// but one that fails ends the test, and the state has its own type.
package gametest

//go:generate go run ./internal/wrap

import (
	"testing"

	"example.com/framestep"
	"example.com/framestep/engine"
	"example.com/framestep/internal/goagent/enginehost"
	"example.com/framestep/internal/host"
)

// Game is a game under test.
type Game[S, D any] struct {
	// Game has the same verbs with their errors, for a test that expects one.
	*framestep.Game

	t       testing.TB
	engine  *engine.Engine[S, D]
	changes []func(S) S // what Apply has been given, for a replay to find again
}

// Open starts the game that newGame makes, and returns at tick 0. It takes what window.Main takes, and
// at most one set of framestep's options. The game is closed when the test ends, and its pictures go to
// the test's ArtifactDir.
func Open[G engine.Game[S, D], S, D any](t testing.TB, newGame func() G, design engine.Options, options ...framestep.Options) *Game[S, D] {
	t.Helper()
	var chosen framestep.Options
	if len(options) > 0 {
		chosen = options[0]
	}
	if chosen.MediaDir == "" {
		chosen.MediaDir = t.ArtifactDir()
	}
	g := &Game[S, D]{t: t}
	start := func(config host.Config) (host.Host, error) {
		started, err := enginehost.Start(newGame(), design, config)
		if err != nil {
			return nil, err
		}
		if g.engine == nil {
			g.engine = started.Engine
		}
		started.AddVerb(applyVerb, func(state S, index int) S { return g.changes[index](state) })
		return started, nil
	}
	var err error
	g.Game, err = framestep.OpenHost(t.Context(), t.Name(), chosen, start)
	g.check(err)
	t.Cleanup(g.Close)
	return g
}

func (g *Game[S, D]) check(err error) {
	if err != nil {
		g.t.Helper()
		g.t.Fatal(err)
	}
}

// Engine gives the engine, to read the live scene or the debug surface. Step the game and change it
// through its verbs alone.
func (g *Game[S, D]) Engine() *engine.Engine[S, D] { return g.engine }

// State gives the state now. What it points to is still the game's.
func (g *Game[S, D]) State() S { return g.engine.State() }

// Until steps to the first tick at which condition holds, which may be this one, and gives the ticks
// taken. After 600, or those of options, it fails the test.
func (g *Game[S, D]) Until(condition func(state S) bool, options ...framestep.WaitOptions) int {
	g.t.Helper()
	taken, err := g.Game.Until(func(framestep.Value) (bool, error) { return condition(g.State()), nil }, options...)
	g.check(err)
	return taken
}

// Sample runs n ticks and gives what pick returns after each.
func Sample[S, D, T any](g *Game[S, D], n int, pick func(state S) T) (samples []T) {
	g.t.Helper()
	_, err := g.Sample(n, func(framestep.Value) (any, error) {
		samples = append(samples, pick(g.State()))
		return nil, nil
	})
	g.check(err)
	return samples
}

// Apply replaces the state with what change makes of it. No frame runs. It may be called again when
// the run is replayed.
func (g *Game[S, D]) Apply(change func(state S) S) {
	g.t.Helper()
	g.changes = append(g.changes, change)
	g.Debug(applyVerb, len(g.changes)-1)
}

// applyVerb takes Apply through the journal, like every other change. No Go method can have this name.
const applyVerb = "(apply)"
