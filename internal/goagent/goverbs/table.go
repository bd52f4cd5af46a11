// Package goverbs offers the functions of a Go game as its vocabulary.
package goverbs

import (
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"

	"example.com/framestep/internal/goagent/guard"
	"example.com/framestep/internal/host"
	"github.com/go-json-experiment/json/jsontext"
)

// Table holds a game's verbs, scenarios and checks. Set its fields before adding any.
type Table struct {
	State State
	// Sources holds Go files, from which the verbs of a surface get their help.
	Sources fs.FS
	// Advice says how a game offers what it lacks.
	Advice string
	// Omits, if it is set, picks the methods and fields of a surface that are no verbs.
	Omits func(owner reflect.Type, member string) bool

	verbs, scenarios, checks []function
	save                     func() (string, error)
	load                     function
	underWay                 func() host.Result // asks the last call for its result
}

// State is the value that a function may take first, and replace by giving it first. A game without one
// leaves it zero.
type State struct {
	Type reflect.Type
	Get  func() reflect.Value
	Set  func(reflect.Value) error
}

// AddVerb offers a function under a name, which may have dots. It replaces one of that name.
func (t *Table) AddVerb(name, help string, function any) {
	t.add(&t.verbs, t.describe(name, help, function))
}

// AddScenario offers a function as a named set-up.
func (t *Table) AddScenario(name, help string, function any) {
	t.add(&t.scenarios, t.describe(name, help, function))
}

// AddCheck offers a function that gives any of a bool for passing, a string for the reason and an error.
func (t *Table) AddCheck(name, help string, function any) {
	t.add(&t.checks, t.describe(name, help, function))
}

// SetSaves offers the game's own save. load is a function like a verb, which takes that text.
func (t *Table) SetSaves(save func() (string, error), load any) {
	t.save, t.load = save, t.describe("load", "", load)
}

func (t *Table) add(list *[]function, added function) {
	*list = append(slices.DeleteFunc(*list, func(f function) bool { return f.name == added.name }), added)
}

// Save gives the reading host.Saves.
func (t *Table) Save() (string, error) {
	if t.save == nil {
		return "", t.lacks("save and load")
	}
	return t.save()
}

func (t *Table) lacks(what string) error { return fmt.Errorf("the game has no %s. %s", what, t.Advice) }

// Answer carries out a Call, Scenario, Check, Load or Await.
func (t *Table) Answer(op *host.Op) host.Result {
	if op.Kind == host.Await && t.underWay != nil {
		return t.underWay()
	}
	var called function
	var arguments []reflect.Value
	refusal := Result(func() (_ jsontext.Value, err error) {
		if called, err = t.find(op); err != nil {
			return nil, err
		}
		if arguments, err = called.arguments(op.Args); err != nil {
			return nil, fmt.Errorf("%w. Call it as %s", err, t.signature(called))
		}
		return nil, nil
	})
	if refusal.Error != "" {
		return refusal
	}
	conclude := encodeResults
	if op.Kind == host.Check {
		conclude = encodeOutcome
	}
	t.underWay = t.start(called, arguments, conclude)
	return t.underWay()
}

func (t *Table) find(op *host.Op) (function, error) {
	switch op.Kind {
	case host.Call:
		return t.lookUp(t.verbs, "verb", op.Name)
	case host.Scenario:
		return t.lookUp(t.scenarios, "scenario", op.Name)
	case host.Check:
		return t.lookUp(t.checks, "check", op.Name)
	case host.Load:
		if t.save == nil {
			return function{}, t.lacks("save and load")
		}
		return t.load, nil
	}
	return function{}, fmt.Errorf("this host has no %q operation", op.Kind)
}

func (t *Table) lookUp(list []function, noun, name string) (function, error) {
	if len(list) == 0 {
		return function{}, t.lacks(noun + "s")
	}
	if i := slices.IndexFunc(list, func(f function) bool { return f.name == name }); i >= 0 {
		return list[i], nil
	}
	unknown := &UnknownName{Message: "the game has no such " + noun + ".", Wrong: name}
	for _, f := range list {
		unknown.Names = append(unknown.Names, f.name)
	}
	return function{}, unknown
}

// UnknownName is an error about a name that the game lacks.
type UnknownName struct {
	Message, Wrong string
	Names          []string // that it has
}

func (u *UnknownName) Error() string { return u.Message }

// Result runs the game's code, and makes its value, its error or its panic the result of an op.
func Result(run func() (jsontext.Value, error)) (result host.Result) {
	err := guard.Call(func() (err error) {
		result.Value, err = run()
		return err
	})
	if unknown, ok := errors.AsType[*UnknownName](err); ok {
		result.Wrong, result.Names = unknown.Wrong, unknown.Names
	}
	if err != nil {
		result.Value, result.Error = jsontext.Value("null"), WithStack(err).Error()
	}
	return result
}

// WithStack adds the stack to the message of a panic.
func WithStack(err error) error {
	if caught, ok := errors.AsType[*guard.Panic](err); ok {
		return fmt.Errorf("%w\n%s", err, caught.Stack)
	}
	return err
}
