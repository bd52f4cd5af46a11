// Package planted has small games with known bugs, on which to measure a search.
package planted

import (
	"context"
	"math/rand/v2"
	"path/filepath"
	"slices"

	"example.com/framestep"
	"example.com/framestep/engine"
	"example.com/framestep/internal/explore/finding"
	"example.com/framestep/internal/explore/fuzz"
	"example.com/framestep/internal/explore/moves"
	"example.com/framestep/internal/goagent/enginehost"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/value"
)

const width, height = 320, 180

var (
	design = engine.Options{Width: width, Height: height, Background: engine.RGB(0x101018)}
	white  = engine.RGB(0xffffff)
	red    = engine.RGB(0xe04040)
	green  = engine.RGB(0x40c060)
	grey   = engine.RGB(0x505868)
)

// Bug is one game with one bug switched on.
type Bug struct {
	Game, Name string
	// Needs says what it takes.
	Needs  string
	IsDeep bool
	// Controls is all that the game listens to. "Click" is a click anywhere.
	Controls []string
	// Shortest is the shortest input that is known to show it.
	Shortest moves.Script

	invariant string
	reads     string // the key of the state
	holds     func(state *value.Object) bool
	start     func(bug string, config host.Config) (host.Host, error) // nil for a page
}

// Bugs lists them all.
var Bugs = slices.Concat(vaultBugs, runnerBugs, shopBugs, safeBugs, pageBugs)

func inProcess[G engine.Game[S, struct{}], S any](newGame func(bug string) G) func(string, host.Config) (host.Host, error) {
	return func(bug string, config host.Config) (host.Host, error) {
		return enginehost.Start(newGame(bug), design, config)
	}
}

// Subject gives the game. Pages come from the folder pages, and run in pool. Findings go to out.
func (b Bug) Subject(pool *framestep.Pool, pages, out string) finding.Subject {
	subject := finding.Subject{Target: pages, Out: out, Options: framestep.Options{MediaDir: out}}
	if b.start == nil {
		subject.Target, subject.Start = filepath.Join(pages, b.Game+".html?bug="+b.Name), pool.Open
		subject.Options.Width, subject.Options.Height, subject.Options.Offline = width, height, true
		return subject
	}
	subject.Start = func(ctx context.Context, _ string, options framestep.Options) (*framestep.Game, error) {
		return framestep.OpenHost(ctx, b.Game, options, func(config host.Config) (host.Host, error) { return b.start(b.Name, config) })
	}
	return subject
}

// Invariants gives the one that the bug breaks, if it throws nothing.
func (b Bug) Invariants() []fuzz.Invariant {
	if b.holds == nil {
		return nil
	}
	start := func(context.Context) (func(any) (bool, error), func(), error) {
		return func(state any) (bool, error) { return b.holds(state.(*value.Object)), nil }, func() {}, nil
	}
	return []fuzz.Invariant{{Source: b.invariant, Keys: []string{b.reads}, Start: start}}
}

// Uniform gives random input that favours nothing: any of the game's controls, held for 1 to 20 ticks,
// and 0 to 20 ticks to the next.
func (b Bug) Uniform(random *rand.Rand, ticks int) (script moves.Script) {
	for left := ticks; left > 0; left -= script[len(script)-1].Wait {
		move := moves.Move{Kind: moves.Press, Code: b.Controls[random.IntN(len(b.Controls))], Hold: 1 + random.IntN(20), Wait: random.IntN(21)}
		if move.Code == "Click" {
			move = click(float64(random.IntN(width)), float64(random.IntN(height)), move.Wait)
		}
		script = append(script, move)
	}
	return script.Until(ticks)
}

func hold(code string, ticks, wait int) moves.Move {
	return moves.Move{Kind: moves.Press, Code: code, Hold: ticks, Wait: wait}
}

func click(x, y float64, wait int) moves.Move {
	return moves.Move{Kind: moves.Click, X: x, Y: y, Wait: wait}
}

func inside(r engine.Rect, x, y float64) bool {
	return x >= r.X && x < r.X+r.Width && y >= r.Y && y < r.Y+r.Height
}
