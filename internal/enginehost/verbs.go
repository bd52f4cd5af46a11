package enginehost

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"example.com/framestep/internal/host"
	"example.com/framestep/internal/mirror"
	"example.com/framestep/internal/value"
	"github.com/go-json-experiment/json/jsontext"
)

const mostDots = 3

// verb is a method or a function of the debug surface.
type verb struct {
	name       string
	function   reflect.Value
	takesState bool           // as its first parameter
	parameters []reflect.Type // the others
}

// AddVerb offers a function as a verb, by the rules for a method of the debug surface.
func (h *Host[S, D]) AddVerb(name string, function any) {
	v := verb{name: name, function: reflect.ValueOf(function), parameters: slices.Collect(reflect.TypeOf(function).Ins())}
	if v.takesState = len(v.parameters) > 0 && v.parameters[0] == reflect.TypeFor[S](); v.takesState {
		v.parameters = v.parameters[1:]
	}
	h.verbs[name] = v
}

// functions lists the exported methods and function fields of a debug surface. Those of a field's own
// value are named "field.verb".
func functions(owner reflect.Value, dots int) map[string]reflect.Value {
	found := map[string]reflect.Value{}
	if owner.Kind() == reflect.Interface {
		owner = owner.Elem()
	}
	if !owner.IsValid() || owner.Kind() == reflect.Pointer && owner.IsNil() {
		return found
	}
	for method, function := range owner.Methods() {
		found[mirror.Name(method.Name)] = function
	}
	if owner = reflect.Indirect(owner); owner.Kind() != reflect.Struct {
		return found
	}
	for field, member := range owner.Fields() {
		switch name := mirror.FieldName(field); {
		case name == "" || !field.IsExported() || field.Anonymous:
		case member.Kind() == reflect.Func && !member.IsNil():
			found[name] = member
		case dots > 0:
			for inner, function := range functions(member, dots-1) {
				found[name+"."+inner] = function
			}
		}
	}
	return found
}

func (v verb) signature() string {
	names := make([]string, len(v.parameters))
	for i, parameter := range v.parameters {
		if names[i] = mirror.Describe(parameter); i == len(names)-1 && v.function.Type().IsVariadic() {
			names[i] = "..." + names[i]
		}
	}
	return v.name + "(" + strings.Join(names, ", ") + ")"
}

// arguments decodes those of a call. Pointers at the end may be left out.
func (v verb) arguments(given []jsontext.Value) ([]reflect.Value, error) {
	types := slices.Clone(v.parameters)
	if last := len(types) - 1; v.function.Type().IsVariadic() {
		types = append(types[:last], slices.Repeat([]reflect.Type{types[last].Elem()}, max(len(given)-last, 0))...)
	}
	if len(given) > len(types) {
		return nil, fmt.Errorf("argument %d is one too many. Call it as %s", len(types)+1, v.signature())
	}
	arguments := make([]reflect.Value, len(types))
	for i, t := range types {
		var err error
		switch {
		case i < len(given):
			if arguments[i], err = mirror.Decode(given[i], t); err != nil {
				return nil, fmt.Errorf("argument %d: %w. Call it as %s", i+1, err, v.signature())
			}
		case t.Kind() == reflect.Pointer:
			arguments[i] = reflect.Zero(t)
		default:
			return nil, fmt.Errorf("argument %d is missing. Call it as %s", i+1, v.signature())
		}
	}
	return arguments, nil
}

func (h *Host[S, D]) call(op *host.Op) (jsontext.Value, error) {
	v, known := h.verbs[op.Name]
	if len(h.verbs) == 0 {
		return nil, &unknownName{message: "the game has no verbs. Give the debug surface that Initialize returns some methods."}
	} else if !known {
		return nil, &unknownName{"the game has no such verb.", op.Name, slices.Sorted(maps.Keys(h.verbs))}
	}
	arguments, err := v.arguments(op.Args)
	if err != nil {
		return nil, err
	}
	state := h.Engine.State()
	if v.takesState {
		arguments = slices.Insert(arguments, 0, reflect.ValueOf(&state).Elem())
	}
	results := v.function.Call(arguments)
	if last := len(results) - 1; last >= 0 && results[last].Type() == reflect.TypeFor[error]() {
		if !results[last].IsNil() {
			return nil, results[last].Interface().(error)
		}
		results = results[:last]
	}
	if len(results) > 0 && results[0].Type() == reflect.TypeFor[S]() {
		reflect.ValueOf(&state).Elem().Set(results[0])
		if _, err := h.Engine.Apply(func(S) (S, error) { return state, nil }); err != nil {
			return nil, err
		}
		results = results[1:]
	}
	return encodeResults(results)
}

// encodeResults gives undefined for none, and a list for several.
func encodeResults(results []reflect.Value) (jsontext.Value, error) {
	values := make([]any, len(results))
	for i, result := range results {
		values[i] = result.Interface()
	}
	switch len(values) {
	case 0:
		return value.Encode(value.Undefined{})
	case 1:
		return mirror.Encode(values[0], nil, value.Limit)
	}
	return mirror.Encode(values, nil, value.Limit)
}
