package inspect

import (
	"context"
	"strconv"

	"example.com/framestep/internal/host/web/cdp"
	"github.com/go-json-experiment/json/jsontext"
)

type property struct {
	Name  string `json:"name"`
	Value remote `json:"value"`
}

type properties struct {
	Own      []property `json:"result"`
	Internal []property `json:"internalProperties"`
}

func (p properties) internal(name string) remote {
	for _, found := range p.Internal {
		if found.Name == name {
			return found.Value
		}
	}
	return remote{}
}

func (in *Inspector) askProperties(object string) *cdp.Call {
	return in.tab.Send("Runtime.getProperties", cdp.Params{"objectId": object, "ownProperties": true})
}

// subjects gives the functions that the question is about, in order.
func (in *Inspector) subjects(ctx context.Context) ([]string, error) {
	list, err := in.handleOf(ctx, "Runtime.evaluate", cdp.Params{"expression": desk + ".subjects()"})
	if err != nil {
		return nil, err
	}
	var items properties
	if err := in.askProperties(list).Wait(ctx, &items); err != nil {
		return nil, err
	}
	var functions []string
	for _, item := range items.Own {
		if _, err := strconv.Atoi(item.Name); err == nil {
			functions = append(functions, item.Value.ID)
		}
	}
	return functions, nil
}

// showClosures answers, for each subject, with itself, a copy of its scopes, and what it is bound to.
func (in *Inspector) showClosures(ctx context.Context) error {
	functions, err := in.subjects(ctx)
	if err != nil {
		return err
	}
	calls := make([]*cdp.Call, len(functions))
	for i, function := range functions {
		calls[i] = in.askProperties(function)
	}
	for i, function := range functions {
		var found properties
		if err := calls[i].Wait(ctx, &found); err != nil {
			return err
		}
		calls[i] = in.hand(function, found.internal("[[Scopes]]"), found.internal("[[TargetFunction]]"), found.internal("[[BoundThis]]"))
	}
	for _, call := range calls {
		if err := call.Wait(ctx, nil); err != nil {
			return err
		}
	}
	return nil
}

// showEvaluators answers, for each subject, with a function that evaluates source text in its scope,
// or with nothing if the call threw before it could be stopped.
func (in *Inspector) showEvaluators(ctx context.Context) error {
	functions, err := in.subjects(ctx)
	if err != nil {
		return err
	}
	// The debugger slows a game down and stops it at its debugger statements, so it is on only for this.
	defer in.tab.Send("Debugger.disable", nil)
	if err := in.tab.Send("Debugger.enable", cdp.Params{"maxScriptsCacheSize": 0}).Wait(ctx, nil); err != nil {
		return err
	}
	for _, function := range functions {
		if err := in.showEvaluator(ctx, function); err != nil {
			return err
		}
	}
	return nil
}

// showEvaluator calls function, stops it before its first statement, and ends the call there.
func (in *Inspector) showEvaluator(ctx context.Context, function string) error {
	var breakpoint struct {
		ID string `json:"breakpointId"`
	}
	if err := in.tab.Send("Debugger.setBreakpointOnFunctionCall", cdp.Params{"objectId": function}).Wait(ctx, &breakpoint); err != nil {
		return err
	}
	defer in.tab.Send("Debugger.removeBreakpoint", cdp.Params{"breakpointId": breakpoint.ID})
	call := in.tab.Send("Runtime.callFunctionOn", cdp.Params{
		"objectId": function, "functionDeclaration": "function () { this(..." + desk + ".blanks()); }", "silent": true,
	})
	var paused pause
	select {
	case paused = <-in.pauses:
	case <-call.Done():
		return in.tab.Send("Runtime.evaluate", cdp.Params{"expression": desk + ".answer()"}).Wait(ctx, nil)
	case <-ctx.Done():
		return context.Cause(ctx)
	}
	evaluator, err := in.handleOf(ctx, "Debugger.evaluateOnCallFrame", cdp.Params{
		"callFrameId": paused.Frames[0].ID, "expression": "(function () { return eval(arguments[0]); })",
	})
	in.tab.Send("Debugger.resume", cdp.Params{"terminateOnResume": true})
	_ = call.Wait(ctx, nil) // it fails, as it is meant to
	if err != nil {
		return err
	}
	return in.hand(evaluator).Wait(ctx, nil)
}

type pause struct {
	Breakpoints []string `json:"hitBreakpoints"`
	Frames      []struct {
		ID string `json:"callFrameId"`
	} `json:"callFrames"`
}

// notePause passes on a stop at the breakpoint, and resumes from any other.
func (in *Inspector) notePause(params jsontext.Value) {
	var paused pause
	if cdp.Unmarshal(params, &paused) == nil && len(paused.Breakpoints) > 0 && len(paused.Frames) > 0 {
		select {
		case in.pauses <- paused:
			return
		default:
		}
	}
	go in.tab.Send("Debugger.resume", nil)
}
