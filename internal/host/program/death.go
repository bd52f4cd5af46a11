package program

import (
	"context"
	"errors"
	"fmt"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/child"
	"example.com/framestep/internal/host/limits"
	"example.com/framestep/internal/host/wirehost"
	"example.com/framestep/internal/verdict"
)

// Lose implements wirehost.Link. It ends the game, and adds its last output to the reason.
func (g *game) Lose(ctx context.Context, failure error) error {
	if errors.As(failure, new(wirehost.BreachError)) {
		g.process.end(failure)
	}
	g.process.finish(wirehost.Breach("closed its pipe"))
	if ctx.Err() != nil {
		return verdict.Interrupted(ctx)
	}
	reason := g.explain(context.Cause(g.process.life))
	if errors.As(failure, new(tornError)) {
		reason = fmt.Errorf("%w. %w", reason, failure)
	}
	return fmt.Errorf("%w%s", reason, g.process.output.epitaph(g.Log))
}

// explain words the death of the process. The cause is framestep's reason for ending it, if it did.
func (g *game) explain(cause error) error {
	if g.IsStepping && (errors.Is(cause, errHung) || errors.Is(cause, errStalled)) {
		g.Tick++
	}
	state := g.process.command.ProcessState
	switch {
	case errors.Is(cause, errHung):
		return limits.Hung(g.Tick, "the game")
	case errors.Is(cause, errStalled):
		return limits.Deadlocked(g.Tick, "the game")
	case cause != nil:
		return cause
	case child.WasKilled(state):
		return limits.KilledFromOutside("the game")
	case g.process.hasLostDisplay():
		return verdict.Inconclusivef("the game's display, Xvfb, was killed or crashed. Run the test again")
	case state.Success():
		return verdict.Mark(host.ErrTickUnknown, host.ErrQuit)
	}
	return verdict.Mark(host.ErrTickUnknown, fmt.Errorf("the game crashed (%s)", state))
}
