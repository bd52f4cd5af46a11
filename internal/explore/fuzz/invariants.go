package fuzz

import (
	"strings"

	"example.com/framestep"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/value"
	"example.com/framestep/internal/verdict"
)

// tryInvariant refuses an invariant that cannot be meant, given the game at its start.
func (s *search) tryInvariant(game *framestep.Game, invariant *Invariant) error {
	if !game.Can(host.State) {
		return verdict.Inconclusivef("--invariant needs the game's state, which this host does not have")
	}
	holds, end, err := invariant.Start(s.ctx)
	if err != nil {
		return invariant.misuse("%w. Write it like \"state => state.lives >= 0\"", err)
	}
	defer end()
	root, err := game.State()
	if err != nil {
		return err
	}
	if _, isList := root.Data().(*value.Array); isList {
		invariant.Keys = nil
	}
	state, err := partsOf(root, invariant.Keys)
	if err != nil {
		return invariant.misuse("%w", err)
	}
	switch isTrue, err := holds(state); {
	case err != nil && (!invariant.Throws(err) || strings.Contains(err.Error(), "ReferenceError")):
		return invariant.misuse("%w", err)
	case err == nil && !isTrue:
		return invariant.misuse("it is false at tick %d, before any input, where the state has %s. It must hold in every state of a game that works",
			game.Tick(), value.Format(state, shownValues))
	}
	return nil
}

// partsOf gives those keys of a state, or all of it for nil.
func partsOf(state framestep.Value, keys []string) (any, error) {
	if keys == nil {
		return state.Whole()
	}
	parts := &value.Object{}
	for _, key := range keys {
		part, err := state.Get(key).Whole()
		if err != nil {
			return nil, err
		}
		parts.Set(key, part)
	}
	return parts, nil
}

// checkInvariants refuses one that has given no verdict so far.
func (s *search) checkInvariants() error {
	for i, invariant := range s.Invariants {
		if s.verdicts[i] == 0 && s.thrown[i] != nil {
			return invariant.misuse("on every state of %d ticks, %w. Check its names against game.state; for what exists only later, "+
				"write it like \"state => !state.boss || state.boss.health >= 0\"", s.report.Ticks, s.thrown[i])
		}
	}
	return nil
}
