package framestep

import (
	"errors"
	"fmt"

	"example.com/framestep/internal/game/journal"
	"example.com/framestep/internal/game/snapshot"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/value"
)

// stateBudget is the size up to which State fetches all of the state at once.
const stateBudget = 10_000

var errEmptyState = errors.New("the state is empty, so its hash would say nothing. " +
	"Name one: open(target, { state: () => ({ player, score }) })")

// readHabit guesses whether a step will be followed by a read, so that one round trip can do both.
type readHabit struct {
	sinceStep bool // State has been called since the last Step
	kept      bool // State has been called since the last change
}

// expect gives the budget with which to prefetch the state in a step, or 0.
func (r *readHabit) expect() int {
	defer func() { r.sinceStep = false }()
	if r.sinceStep {
		return stateBudget
	}
	return 0
}

// State is the game's state now, as a copy that later steps do not change.
//
//framestep:property
func (g *Game) State() (Value, error) {
	if g.lost != nil {
		return Value{}, g.lost
	}
	g.reads = readHabit{sinceStep: true, kept: true}
	budget := stateBudget
	if g.live != nil && !g.isHeld { // no part of this moment can be had later
		g.forgetMoment()
		budget = value.Limit - 1
	}
	state, err := g.states.State(budget)
	return Value{data: state}, err
}

// Hash gives 16 hex digits that stand for all of the state. Two runs that are in the same state have
// the same hash. It fails if the state is empty.
func (g *Game) Hash() (string, error) {
	state, err := stateSource{g}.Read(snapshot.Part{Budget: value.Limit})
	if err != nil {
		return "", err
	}
	if value.IsEmpty(state) {
		return "", blame(errEmptyState, "hash")
	}
	return value.Hash(state), nil
}

// Status is where a game stands.
type Status struct {
	// Host is what runs the game: "web", "engine", "ebitengine", "love", "godot" or "dotnet".
	Host string `json:"host"`
	// Abilities lists what this host can do.
	Abilities []string `json:"abilities"`
	// Phase is "booting" until the ready that the game exposes says otherwise, and then "ready".
	Phase string `json:"phase"`
	// Clock is "stepped": game time moves only when told; or "live": the game runs on its own.
	Clock string `json:"clock"`
	// Tick is the number of ticks so far.
	Tick int `json:"tick"`
	// Seed is the seed of this run.
	Seed int64 `json:"seed"`
	// Hash is that of the state. It is null if the state is empty or too large.
	Hash *string `json:"hash"`
	// Summary is what the game says of itself, if it exposes a summary.
	Summary string `json:"summary,omitzero"`
	// Game is the game's own status, if it exposes one.
	Game Value `json:"game,omitzero"`
}

// Status gives the host, its abilities, the boot phase, the clock, the tick, the seed and the hash.
func (g *Game) Status() (Status, error) {
	info := g.host.Info()
	status := Status{Host: info.Name, Clock: "stepped", Seed: g.options.seed(), Tick: g.tick}
	for _, ability := range info.Abilities {
		status.Abilities = append(status.Abilities, string(ability))
	}
	defer g.holdFrame()()
	if err := g.read("status", host.Words, &status); err != nil {
		return Status{}, err
	}
	if g.live != nil {
		status.Clock, status.Tick = "live", g.tick
	}
	hash, err := g.Hash()
	if errors.Is(err, errEmptyState) || errors.Is(err, errTooLarge) {
		return status, nil
	}
	status.Hash = &hash
	return status, err
}

// Summary gives the status as one line, with the game's own words at the end.
func (g *Game) Summary() (string, error) {
	status, err := g.Status()
	if err != nil {
		return "", err
	}
	line := fmt.Sprintf("%s, %s, %s, tick %d, seed %d", status.Host, status.Phase, status.Clock, status.Tick, status.Seed)
	if status.Hash != nil {
		line += ", hash " + *status.Hash
	}
	if status.Summary != "" {
		line += ": " + status.Summary
	}
	return line, nil
}

// Diagnostic is a named value that the game reports.
type Diagnostic struct {
	// Name is the one that it was registered with.
	Name string `json:"name"`
	// Value is what it reports now, or null if it failed.
	Value Value `json:"value"`
	// Error is why it failed.
	Error string `json:"error,omitzero"`
}

// Diagnostics gives the values that the game reports, in the order in which it registered them.
func (g *Game) Diagnostics() (diagnostics []Diagnostic, err error) {
	err = g.read("diagnostics", host.Diagnostics, &diagnostics)
	return diagnostics, err
}

// stateSource is the game as its snapshot.Keeper sees it.
type stateSource struct{ game *Game }

func (s stateSource) Read(part snapshot.Part) (any, error) {
	result, err := s.game.ask(readState(part.Path, part.Budget))
	if err != nil {
		return nil, err
	}
	state, err := decode(result, part.Budget)
	if err != nil {
		return nil, fmt.Errorf("state: %w", err)
	}
	return state, nil
}

func (s stateSource) Position() journal.Position {
	return journal.Position{Entries: len(s.game.journal), Tick: s.game.tick}
}

func readState(path []string, budget int) host.Op {
	return host.Op{Kind: host.Read, Name: string(host.State), Path: path, Budget: budget}
}

func readOps(parts []snapshot.Part) []host.Op {
	ops := make([]host.Op, len(parts))
	for i, part := range parts {
		ops[i] = readState(part.Path, part.Budget)
	}
	return ops
}
