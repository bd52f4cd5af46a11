package program

import (
	"context"
	"errors"
	"fmt"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/host/child"
	"example.com/framestep/internal/host/limits"
	"example.com/framestep/internal/verdict"
)

// breachError is something that an agent did against the protocol.
type breachError struct{ deed string }

func (e breachError) Error() string { return "the game's agent " + e.deed }

func breach(format string, args ...any) error { return breachError{fmt.Sprintf(format, args...)} }

// lose ends the game after a failed exchange, and says why it was lost, with its last output.
func (g *game) lose(ctx context.Context, failure error) error {
	if errors.As(failure, new(breachError)) {
		g.process.end(failure)
	}
	g.process.finish(breach("closed its pipe"))
	if ctx.Err() != nil {
		g.lost = verdict.Inconclusivef("interrupted: %w", context.Cause(ctx))
		return g.lost
	}
	reason := g.explain(context.Cause(g.process.life))
	if errors.As(failure, new(tornError)) {
		reason = fmt.Errorf("%w. %w", reason, failure)
	}
	g.lost = fmt.Errorf("%w%s", reason, g.process.output.epitaph(g.log))
	return g.lost
}

// explain words the death of the process. The cause is framestep's reason for ending it, if it did.
func (g *game) explain(cause error) error {
	if g.isStepping && (errors.Is(cause, errHung) || errors.Is(cause, errStalled)) {
		g.tick++
	}
	state := g.process.command.ProcessState
	switch {
	case errors.Is(cause, errHung):
		return limits.Hung(g.tick, "the game")
	case errors.Is(cause, errStalled):
		return limits.Deadlocked(g.tick, "the game")
	case cause != nil:
		return cause
	case child.WasKilled(state):
		return limits.KilledFromOutside("the game")
	case state.Success():
		return verdict.Mark(host.ErrTickUnknown, host.ErrQuit)
	}
	return verdict.Mark(host.ErrTickUnknown, fmt.Errorf("the game crashed (%s)", state))
}
