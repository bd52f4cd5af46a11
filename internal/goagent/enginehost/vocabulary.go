package enginehost

import (
	"reflect"

	"example.com/framestep/internal/goagent/goverbs"
)

// learnVocabulary fills the table of verbs with what the game has offered.
func (h *Host[S, D]) learnVocabulary() error {
	e := h.Engine
	offered := e.Vocabulary()
	h.verbs = goverbs.Table{
		Sources: offered.Sources,
		Advice:  "Give the debug surface that Initialize returns some methods, and put the rest in Setup.Vocabulary.",
		State: goverbs.State{
			Type: reflect.TypeFor[S](),
			Get:  func() reflect.Value { return reflect.ValueOf(new(e.State())).Elem() },
			Set: func(next reflect.Value) error {
				_, err := e.Apply(func(state S) (S, error) {
					reflect.ValueOf(&state).Elem().Set(next)
					return state, nil
				})
				return err
			},
		},
	}
	h.verbs.AddSurface(e.Debug())
	for _, scenario := range offered.Scenarios {
		h.verbs.AddScenario(scenario.Name, scenario.Help, scenario.Function)
	}
	for _, check := range offered.Checks {
		h.verbs.AddCheck(check.Name, check.Help, check.Function)
	}
	if offered.Save != nil && offered.Load != nil {
		h.verbs.SetSaves(func() (string, error) { return offered.Save(e.State()) }, offered.Load)
	}
	return nil
}

// AddVerb offers a function as a verb, by the rules for a method of the debug surface.
func (h *Host[S, D]) AddVerb(name string, function any) { h.verbs.AddVerb(name, "", function) }

type status struct {
	Phase, Summary string
	Game           any `json:",omitzero"`
}

func (h *Host[S, D]) status() status {
	offered, state := h.Engine.Vocabulary(), h.Engine.State()
	now := status{Phase: "ready"}
	if offered.Ready != nil && !offered.Ready(state) {
		now.Phase = "booting"
	}
	if offered.Summary != nil {
		now.Summary = offered.Summary(state)
	}
	if offered.Status != nil {
		now.Game = offered.Status(state)
	}
	return now
}

type settled struct {
	Said *bool
	Busy bool
}

func (h *Host[S, D]) settled() (now settled) {
	if isSettled := h.Engine.Vocabulary().Settled; isSettled != nil {
		now.Said = new(isSettled(h.Engine.State()))
	}
	return now
}
