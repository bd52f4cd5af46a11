package value

import (
	"math"
	"math/big"
	"slices"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// From turns any Go value into a value of this package, by its JSON form where it is not one already.
func From(v any) (any, error) {
	switch v := v.(type) {
	case nil, bool, float64, string, *big.Int, Undefined, *Array, *Object, *Map, *Set:
		return v, nil
	case interface{ Whole() (any, error) }:
		return v.Whole()
	}
	text, err := json.Marshal(v, json.Deterministic(true))
	if err != nil {
		return nil, err
	}
	return Decode(text)
}

// Encode writes v, which may be any value that From takes, in the form that Decode reads.
func Encode(v any) ([]byte, error) {
	e := encoder{homes: map[any]*place{}}
	err := e.value(v)
	return e.text, err
}

type encoder struct {
	text  []byte
	at    place
	homes map[any]*place // where each container was first written
}

// place is a path. That of the root has no parent.
type place struct {
	parent *place
	key    string
}

func (p *place) path() []string {
	path := []string{}
	for ; p.parent != nil; p = p.parent {
		path = append(path, p.key)
	}
	slices.Reverse(path)
	return path
}

func (e *encoder) write(text string) { e.text = append(e.text, text...) }

func (e *encoder) value(v any) error {
	v, err := From(v)
	if err != nil {
		return err
	}
	if isContainer(v) {
		return e.container(v)
	}
	if integer, ok := v.(*big.Int); ok {
		e.write(`{"$":"int","v":"` + integer.String() + `"}`)
	} else if name := constantName(v); name != "" {
		e.write(`{"$":"` + name + `"}`)
	} else {
		e.write(literal(v))
	}
	return nil
}

func (e *encoder) container(v any) error {
	if home, ok := e.homes[v]; ok {
		e.write(`{"$":"ref","v":` + literal(home.path()) + `}`)
		return nil
	}
	home := new(e.at)
	e.homes[v] = home
	opening, closing := "[", "]"
	switch v.(type) {
	case *Object:
		opening, closing = "{", "}"
	case *Map:
		opening, closing = `{"$":"map","v":[`, "]}"
	case *Set:
		opening, closing = `{"$":"set","v":[`, "]}"
	}
	e.write(opening)
	separator := ""
	for key, item := range entries(v) {
		e.write(separator)
		separator = ","
		if opening == "{" {
			e.write(literal(escapeKey(key)) + ":")
		}
		e.at = place{home, key}
		if err := e.value(item); err != nil {
			return err
		}
	}
	e.write(closing)
	return nil
}

func escapeKey(key string) string {
	if strings.HasPrefix(key, tagKey) {
		return tagKey + key
	}
	return key
}

// constantName gives the name of a scalar that JSON lacks, or "".
func constantName(v any) string {
	number, isNumber := v.(float64)
	switch {
	case v == Undefined{}:
		return "undefined"
	case !isNumber:
		return ""
	case math.IsNaN(number):
		return "NaN"
	case math.IsInf(number, 1):
		return "Infinity"
	case math.IsInf(number, -1):
		return "-Infinity"
	case number == 0 && math.Signbit(number):
		return "-0"
	}
	return ""
}

// literal is the JSON text of a value that always has one.
func literal(v any) string {
	text, _ := json.Marshal(v, jsontext.AllowInvalidUTF8(true))
	return string(text)
}
