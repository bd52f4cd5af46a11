// Package verbs describes the methods of framestep.Game as play files see them.
//
// The table, framestep.d.ts and docs/reference.md are derived from the methods and their doc
// comments: run `go generate ./internal/verbs` after changing one. The directives that a doc comment
// may hold are listed in package derive.
package verbs

//go:generate go run ./derive ../..

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"

	"example.com/framestep/internal/suggest"
	"github.com/go-json-experiment/json"
)

// Table is every verb, by topic, and the types that they take and give.
type Table struct {
	Verbs []Verb `json:"verbs"`
	Types []Type `json:"types"`
}

// Kind is how a verb is used.
type Kind string

// The kinds of verb.
const (
	Call      Kind = "call"      // game.step(3)
	Property  Kind = "property"  // game.tick
	Namespace Kind = "namespace" // game.debug.NAME(…), where the name is the first parameter
)

// Verb is one method. Overloads share a Name. Types are written in TypeScript.
type Verb struct {
	Name   string  `json:"name"`
	Method string  `json:"method"`
	Topic  string  `json:"topic"`
	Kind   Kind    `json:"kind"`
	Doc    string  `json:"doc"`
	Params []Param `json:"params,omitempty"`
	Result string  `json:"result"`
}

// Param is a parameter of a verb.
type Param struct {
	Name     string `json:"name"`
	Type     string `json:"type"`
	Default  string `json:"default,omitzero"` // as JSON
	Optional bool   `json:"optional,omitzero"`
	Rest     bool   `json:"rest,omitzero"` // takes any number of arguments
}

// Type is a named type: an Alias of another, or an object with Fields.
type Type struct {
	Name   string  `json:"name"`
	Doc    string  `json:"doc"`
	Alias  string  `json:"alias,omitzero"`
	Fields []Field `json:"fields,omitempty"`
}

// Field is a field of a Type.
type Field struct {
	Name     string `json:"name"`
	Type     string `json:"type"`
	Doc      string `json:"doc,omitzero"`
	Optional bool   `json:"optional,omitzero"`
}

//go:embed table.json
var tableJSON []byte

// Builtin gives the table of this build.
var Builtin = sync.OnceValue(func() (table Table) {
	if err := json.Unmarshal(tableJSON, &table); err != nil {
		panic("table.json is damaged; run go generate ./internal/verbs: " + err.Error())
	}
	return table
})

// Names lists the verbs, each once.
func (t Table) Names() []string {
	var names []string
	for _, verb := range t.Verbs {
		if !slices.Contains(names, verb.Name) {
			names = append(names, verb.Name)
		}
	}
	return names
}

// guesses leads from what other tools call a thing to the verb for it.
var guesses = map[string]string{
	"advance": "step", "nextFrame": "step", "wait": "step", "update": "step", "run": "step", "frame": "tick",
	"waitFor": "until", "waitUntil": "until", "press": "tap", "keyDown": "hold", "keyUp": "release",
	"evaluate": "eval", "screenshot": "shot", "getState": "state",
}

// Hint is a sentence that points from a wrong name to the right one among names.
func Hint(wrong string, names []string) string {
	if verb, ok := guesses[wrong]; ok {
		wrong = verb
	}
	return suggest.Hint(wrong, names)
}

// Usage writes a verb as it is called, without types: step(n = 1).
func (v Verb) Usage() string {
	return v.signature(func(p Param) string {
		switch {
		case p.Rest:
			return "..." + p.Name
		case p.Default != "" && p.Default != `""`:
			return p.Name + " = " + p.Default
		case p.Optional:
			return p.Name + "?"
		}
		return p.Name
	})
}

// Declaration writes a verb with its types: step(n?: number): void.
func (v Verb) Declaration() string {
	return v.signature(func(p Param) string {
		switch {
		case p.Rest:
			return "..." + p.Name + ": " + p.Type + "[]"
		case p.Optional:
			return p.Name + "?: " + p.Type
		}
		return p.Name + ": " + p.Type
	}) + ": " + v.Result
}

func (v Verb) signature(write func(Param) string) string {
	name, params := v.Name, v.Params
	switch v.Kind {
	case Property:
		return name
	case Namespace:
		name, params = name+".NAME", params[1:]
	}
	texts := make([]string, len(params))
	for i, param := range params {
		texts[i] = write(param)
	}
	return name + "(" + strings.Join(texts, ", ") + ")"
}

var typeName = regexp.MustCompile(`\b[A-Z]\w*`)

// TypeNames lists the words of a TypeScript type that may name a Type.
func TypeNames(text string) []string { return typeName.FindAllString(text, -1) }

// topics groups the verbs, which are in the order of their topics.
func (t Table) topics() [][]Verb {
	var groups [][]Verb
	for i, verb := range t.Verbs {
		if i == 0 || verb.Topic != t.Verbs[i-1].Topic {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], verb)
	}
	return groups
}
