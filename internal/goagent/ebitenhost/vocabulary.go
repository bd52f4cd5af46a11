package ebitenhost

import (
	"iter"
	"reflect"
	"slices"

	"example.com/framestep/internal/goagent/goverbs"
	"example.com/framestep/internal/host"
	"github.com/go-json-experiment/json/jsontext"
)

// offer is a call of package expose, or a variable of the main package.
type offer struct {
	kind, name, help string
	value            any
}

var offers []offer

// Offer takes a call of package expose. It replaces an earlier one of that kind and name.
func Offer(kind, name, help string, value any) {
	given := offer{kind, name, help, value}
	if kind == "event" {
		Emit(name, value)
	} else if i := slices.IndexFunc(offers, func(o offer) bool { return o.kind == kind && o.name == name }); i >= 0 {
		offers[i] = given
	} else {
		offers = append(offers, given)
	}
}

func all[T any](kind string) iter.Seq2[offer, T] {
	return func(yield func(offer, T) bool) {
		for _, offered := range offers {
			if value, _ := offered.value.(T); offered.kind == kind && !yield(offered, value) {
				return
			}
		}
	}
}

func last[T any](kind string) (value T, isOffered bool) {
	for _, value = range all[T](kind) {
		isOffered = true
	}
	return value, isOffered
}

// engineCalls are the methods that only the engine may call, or a tick would run twice.
var engineCalls = []string{"Update", "Draw", "Layout", "LayoutF", "DrawFinalScreen"}

// learnVocabulary starts afresh, since the game's fields may have changed.
func (h *Host) learnVocabulary() *goverbs.Table {
	h.verbs = goverbs.Table{
		Sources: sourcesOf(h.engine.Game()),
		Advice:  "The exported methods of its struct are its verbs, and package example.com/framestep/expose offers the rest.",
		Omits: func(owner reflect.Type, member string) bool {
			return isResource(owner) || isEngines(owner) || slices.Contains(engineCalls, member)
		},
	}
	h.verbs.AddSurface(h.engine.Game())
	for kind, add := range map[string]func(name, help string, function any){
		"verb": h.verbs.AddVerb, "scenario": h.verbs.AddScenario, "check": h.verbs.AddCheck,
	} {
		for offered, function := range all[any](kind) {
			add(offered.name, offered.help, function)
		}
	}
	if save, isOffered := last[func() (string, error)]("save"); isOffered {
		load, _ := last[any]("load")
		h.verbs.SetSaves(save, load)
	}
	return &h.verbs
}

func (h *Host) call(op *host.Op) (result host.Result) {
	if op.Kind != host.Await {
		result = goverbs.Result(func() (_ jsontext.Value, _ error) {
			h.learnVocabulary()
			return nil, nil
		})
	}
	if result.Error == "" {
		_ = play(func() error { // the table makes a panic the result
			result = h.verbs.Answer(op)
			return nil
		})
	}
	return result
}
