package engine

import "io/fs"

// Vocabulary is what a game offers to tests beside its debug surface. All of it is optional.
type Vocabulary[S any] struct {
	// Sources holds the Go files that declare the debug surface, as from `//go:embed *.go`. Their doc
	// comments and the names of parameters become the help for its verbs.
	Sources fs.FS

	// Summary is the game's state in a few words, and Status in plain data.
	Summary func(state S) string
	Status  func(state S) any
	// Ready tells whether the game has booted, and Settled whether all that it streams in has arrived.
	Ready, Settled func(state S) bool

	// Save gives text from which Load makes the same state again. If Load fails, the old state stays.
	Save func(state S) (string, error)
	Load func(state S, saved string) (S, error)

	// Scenarios and Checks are in the order in which they were added.
	Scenarios, Checks []Offer
}

// Offer is a scenario or a check. Its Function follows the rules for a method of the debug surface.
type Offer struct {
	Name, Help string
	Function   any
}

// Scenario adds a named set-up: a function like a pose of the debug surface, with no further parameter.
func (v *Vocabulary[S]) Scenario(name, help string, setUp any) {
	v.Scenarios = append(v.Scenarios, Offer{name, help, setUp})
}

// Check adds a function that tests the game. It may take the state and then arguments, and gives any of
// a bool for whether it has passed, a string for the reason, and an error with which it fails.
func (v *Vocabulary[S]) Check(name, help string, check any) {
	v.Checks = append(v.Checks, Offer{name, help, check})
}

// Wait is the result of a verb, a scenario or a check that takes several frames. It is asked at once and
// then after each frame, until it is over. An error as its result fails the call.
type Wait[S any] func(state S) (result any, isOver bool)
