package goverbs

import (
	"fmt"
	"reflect"
	"slices"

	"example.com/framestep/internal/goagent/guard"
	"example.com/framestep/internal/goagent/mirror"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/value"
	"github.com/go-json-experiment/json/jsontext"
)

// conclusion makes the value of a call from how it has ended.
type conclusion func(results []any, err error) (jsontext.Value, error)

// start calls f, and gives a function that gives its result, or says that it is still pending.
func (t *Table) start(f function, arguments []reflect.Value, conclude conclusion) func() host.Result {
	var results []any
	err := guard.Call(func() (err error) {
		results, err = t.call(f, arguments)
		return err
	})
	return func() host.Result {
		if err == nil && len(results) == 1 && isWait(results[0]) {
			isOver := true
			err = guard.Call(func() (err error) {
				wait := t.describe(f.name, "", results[0])
				answer := wait.value.Call(t.withState(wait, nil))
				if isOver = answer[1].Bool(); isOver {
					results = []any{answer[0].Interface()}
					err, _ = results[0].(error)
				}
				return err
			})
			if !isOver {
				return host.Result{Pending: true}
			}
		}
		return Result(func() (jsontext.Value, error) { return conclude(results, err) })
	}
}

// isWait tells whether result is a function that gives a result and whether that is final.
func isWait(result any) bool {
	wait := reflect.ValueOf(result)
	return wait.Kind() == reflect.Func && !wait.IsNil() && wait.Type().NumOut() == 2 && wait.Type().Out(1).Kind() == reflect.Bool
}

func (t *Table) withState(f function, arguments []reflect.Value) []reflect.Value {
	if f.takesState {
		return slices.Insert(arguments, 0, t.State.Get())
	}
	return arguments
}

// call gives the results of f but for its error and the next state, which it puts in place.
func (t *Table) call(f function, arguments []reflect.Value) ([]any, error) {
	results := f.value.Call(t.withState(f, arguments))
	if last := len(results) - 1; last >= 0 && results[last].Type() == reflect.TypeFor[error]() {
		if !results[last].IsNil() {
			return nil, results[last].Interface().(error)
		}
		results = results[:last]
	}
	if len(results) > 0 && results[0].Type() == t.State.Type {
		if err := t.State.Set(results[0]); err != nil {
			return nil, err
		}
		results = results[1:]
	}
	values := make([]any, len(results))
	for i, result := range results {
		values[i] = result.Interface()
	}
	return values, nil
}

// encodeResults gives undefined for none, and a list for several.
func encodeResults(results []any, err error) (jsontext.Value, error) {
	switch {
	case err != nil:
		return nil, err
	case len(results) == 0:
		return value.Encode(value.Undefined{})
	case len(results) == 1:
		return mirror.Encode(results[0], nil, value.Limit)
	}
	return mirror.Encode(results, nil, value.Limit)
}

// encodeOutcome reads the results of a check.
func encodeOutcome(results []any, err error) (jsontext.Value, error) {
	outcome := host.Outcome{Passed: true}
	if err != nil {
		outcome, results = host.Outcome{Reason: err.Error()}, nil
	}
	for _, result := range results {
		switch result := result.(type) {
		case nil:
		case bool:
			outcome.Passed = outcome.Passed && result
		case string:
			outcome.Reason = result
		default:
			return nil, fmt.Errorf("the check gave a %T. Give a bool for whether it has passed, a string for the reason, or an error", result)
		}
	}
	return mirror.Encode(outcome, nil, value.Limit)
}
