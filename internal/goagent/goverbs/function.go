package goverbs

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"example.com/framestep/internal/goagent/mirror"
	"github.com/go-json-experiment/json/jsontext"
)

const mostDots = 3

// function is a verb, a scenario or a check.
type function struct {
	name, help  string
	declaration string // "Type.Member" for a part of a surface
	value       reflect.Value
	takesState  bool           // as its first parameter
	parameters  []reflect.Type // the others
}

// describe panics, as a game's own set-up may, if given is no function.
func (t *Table) describe(name, help string, given any) function {
	value := reflect.ValueOf(given)
	if value.Kind() != reflect.Func || value.IsNil() {
		panic(fmt.Sprintf("%s is offered as a %T, and must be a function", name, given))
	}
	f := function{name: name, help: help, value: value, parameters: slices.Collect(value.Type().Ins())}
	if f.takesState = len(f.parameters) > 0 && f.parameters[0] == t.State.Type; f.takesState {
		f.parameters = f.parameters[1:]
	}
	return f
}

// AddSurface offers the exported methods and function fields of surface as verbs. Those of a field's own
// value are named "field.verb".
func (t *Table) AddSurface(surface any) { t.addMembers("", reflect.ValueOf(surface), mostDots) }

func (t *Table) addMembers(prefix string, owner reflect.Value, dots int) {
	if owner.Kind() == reflect.Interface {
		owner = owner.Elem()
	}
	if !owner.IsValid() || owner.Kind() == reflect.Pointer && owner.IsNil() {
		return
	}
	add := func(name, member string, value reflect.Value) {
		f := t.describe(prefix+name, "", value.Interface())
		f.declaration = reflect.Indirect(owner).Type().Name() + "." + member
		t.add(&t.verbs, f)
	}
	isOmitted := func(member string) bool { return t.Omits != nil && t.Omits(reflect.Indirect(owner).Type(), member) }
	for method, value := range owner.Methods() {
		if !isOmitted(method.Name) {
			add(mirror.Name(method.Name), method.Name, value)
		}
	}
	if reflect.Indirect(owner).Kind() != reflect.Struct {
		return
	}
	for field, member := range reflect.Indirect(owner).Fields() {
		switch name := mirror.FieldName(field); {
		case name == "" || !field.IsExported() || field.Anonymous || isOmitted(field.Name):
		case member.Kind() == reflect.Func && !member.IsNil():
			add(name, field.Name, member)
		case dots > 0:
			t.addMembers(prefix+name+".", member, dots-1)
		}
	}
}

// required is how many arguments a call must have. Pointers at the end may be left out.
func (f function) required() int {
	count := len(f.parameters)
	if f.value.Type().IsVariadic() {
		count--
	}
	for count > 0 && f.parameters[count-1].Kind() == reflect.Pointer {
		count--
	}
	return count
}

// params writes the parameters in TypeScript. Those for which names has none are numbered.
func (f function) params(names []string) string {
	texts := make([]string, len(f.parameters))
	for i, parameter := range f.parameters {
		name := fmt.Sprint("arg", i+1)
		if at := len(names) - len(f.parameters) + i; at >= 0 && names[at] != "_" {
			name = names[at]
		}
		if i == len(texts)-1 && f.value.Type().IsVariadic() {
			name = "..." + name
		} else if i >= f.required() {
			name += "?"
		}
		texts[i] = name + ": " + mirror.Describe(parameter)
	}
	return strings.Join(texts, ", ")
}

func (f function) arguments(given []jsontext.Value) ([]reflect.Value, error) {
	types := slices.Clone(f.parameters)
	if last := len(types) - 1; f.value.Type().IsVariadic() {
		types = append(types[:last], slices.Repeat([]reflect.Type{types[last].Elem()}, max(len(given)-last, 0))...)
	}
	if len(given) > len(types) {
		return nil, fmt.Errorf("argument %d is one too many", len(types)+1)
	}
	if len(given) < f.required() {
		return nil, fmt.Errorf("argument %d is missing", len(given)+1)
	}
	arguments := make([]reflect.Value, len(types))
	for i, t := range types {
		var err error
		if arguments[i] = reflect.Zero(t); i < len(given) {
			arguments[i], err = mirror.Decode(given[i], t)
		}
		if err != nil {
			return nil, fmt.Errorf("argument %d: %w", i+1, err)
		}
	}
	return arguments, nil
}
