// Package inspect shows the page agent what only a debugger can see.
package inspect

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"example.com/framestep/internal/host/web/cdp"
	"github.com/go-json-experiment/json/jsontext"
)

// Binding is the function through which the agent asks. Its argument is a Question of page/state/inspect/ask.ts.
const Binding = "__framestepInspect"

const (
	// desk is where each realm's agent keeps the subjects of a question and takes its answers.
	desk = `globalThis[Symbol.for("framestep.desk")]`
	// group names the handles that a question makes. They are released with it, so they keep nothing alive.
	group = "framestep-inspect"
)

// Inspector answers the questions of one tab's agent, which asks one at a time while the game stands still.
type Inspector struct {
	tab    cdp.Session
	pauses chan pause

	mu     sync.Mutex
	realms []executionContext // those that pages run in
}

// New makes an inspector for tab, which must have the Runtime domain enabled and Binding added.
func New(tab cdp.Session) *Inspector {
	return &Inspector{tab: tab, pauses: make(chan pause, 1)}
}

// Handle takes one of the tab's events, and tells whether it was the inspector's. Work that it starts ends with ctx.
func (in *Inspector) Handle(ctx context.Context, method string, params jsontext.Value) bool {
	switch method {
	case "Runtime.executionContextCreated", "Runtime.executionContextDestroyed", "Runtime.executionContextsCleared":
		in.noteRealm(method, params)
	case "Debugger.paused":
		in.notePause(params)
	case "Debugger.scriptParsed", "Debugger.scriptFailedToParse", "Debugger.resumed":
	case "Runtime.bindingCalled":
		var call struct {
			Name     string `json:"name"`
			Question string `json:"payload"`
		}
		if cdp.Unmarshal(params, &call) != nil || call.Name != Binding {
			return false
		}
		go in.answer(ctx, call.Question)
	default:
		return false
	}
	return true
}

type executionContext struct {
	ID       int    `json:"id"`
	UniqueID string `json:"uniqueId"`
	Data     struct {
		IsDefault bool `json:"isDefault"`
	} `json:"auxData"`
}

func (in *Inspector) noteRealm(method string, params jsontext.Value) {
	var event struct {
		Gone string           `json:"executionContextUniqueId"`
		Made executionContext `json:"context"`
	}
	_ = cdp.Unmarshal(params, &event) // one that cannot be read names no realm
	in.mu.Lock()
	defer in.mu.Unlock()
	in.realms = slices.DeleteFunc(in.realms, func(realm executionContext) bool {
		return realm.UniqueID == event.Gone || method == "Runtime.executionContextsCleared"
	})
	if event.Made.Data.IsDefault {
		in.realms = append(in.realms, event.Made)
	}
}

func (in *Inspector) answer(ctx context.Context, question string) {
	var err error
	switch question {
	case "globals":
		in.inEachRealm(ctx, in.showGlobals)
	case "objects":
		in.inEachRealm(ctx, in.showObjects)
	case "closures":
		err = in.showClosures(ctx)
	case "evaluators":
		err = in.showEvaluators(ctx)
	default:
		err = fmt.Errorf("no such question: %q", question)
	}
	problem := []byte(`""`)
	if err != nil {
		problem, _ = cdp.Marshal(err.Error()) // a string always has a JSON form
	}
	in.tab.Send("Runtime.releaseObjectGroup", cdp.Params{"objectGroup": group})
	in.tab.Send("Runtime.evaluate", cdp.Params{"expression": fmt.Sprintf("%s.close(%s)", desk, problem)})
}

// inEachRealm ignores failures: a frame may go at any time, and one of another origin has no agent.
func (in *Inspector) inEachRealm(ctx context.Context, show func(context.Context, int) error) {
	in.mu.Lock()
	realms := slices.Clone(in.realms)
	in.mu.Unlock()
	for _, realm := range realms {
		_ = show(ctx, realm.ID)
	}
}

// showGlobals answers with the realm, its let, const and class names, and a function that lists listeners.
func (in *Inspector) showGlobals(ctx context.Context, realm int) error {
	var lexical struct {
		Names jsontext.Value `json:"names"`
	}
	if err := in.tab.Send("Runtime.globalLexicalScopeNames", cdp.Params{"executionContextId": realm}).Wait(ctx, &lexical); err != nil {
		return err
	}
	return in.tab.Send("Runtime.evaluate", cdp.Params{
		"expression": fmt.Sprintf("%s?.answer(globalThis, %s, getEventListeners)", desk, lexical.Names),
		"contextId":  realm, "includeCommandLineAPI": true,
	}).Wait(ctx, nil)
}

// showObjects answers with all of the realm's objects that survive a garbage collection.
func (in *Inspector) showObjects(ctx context.Context, realm int) error {
	prototype, err := in.handleOf(ctx, "Runtime.evaluate", cdp.Params{"expression": desk + " && Object.prototype", "contextId": realm})
	if err != nil || prototype == "" {
		return err
	}
	var found struct {
		Objects remote `json:"objects"`
	}
	if err := in.tab.Send("Runtime.queryObjects", cdp.Params{"prototypeObjectId": prototype, "objectGroup": group}).Wait(ctx, &found); err != nil {
		return err
	}
	return in.hand(found.Objects.ID).Wait(ctx, nil)
}

// remote is a handle on a value in the page. That of a primitive has no ID.
type remote struct {
	ID string `json:"objectId,omitzero"`
}

// handleOf sends a command that evaluates something, and gives the ID of its result.
func (in *Inspector) handleOf(ctx context.Context, method string, params cdp.Params) (string, error) {
	var outcome struct {
		Result remote `json:"result"`
	}
	params["objectGroup"] = group
	err := in.tab.Send(method, params).Wait(ctx, &outcome)
	return outcome.Result.ID, err
}

// hand gives the agent one answer, which is made of objects of one realm.
func (in *Inspector) hand(first string, rest ...remote) *cdp.Call {
	return in.tab.Send("Runtime.callFunctionOn", cdp.Params{
		"objectId": first, "arguments": rest,
		"functionDeclaration": "function (...rest) { " + desk + ".answer(this, ...rest); }",
	})
}
