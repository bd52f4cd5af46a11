package framestep

import (
	"fmt"
	"math"

	"example.com/framestep/internal/value"
)

// Value is plain data from a game: a state, a part of one, or a result. It does not change when the
// game does. The parts of a large state are fetched when they are asked for.
type Value struct {
	data any
	err  error
}

// Get gives the part at a path of names and indexes: Get("enemies", 0, "x"). A part that is not
// there does not exist, and is no error.
func (v Value) Get(path ...any) Value {
	for _, key := range path {
		if v.err == nil {
			v.data, v.err = value.Child(v.data, fmt.Sprint(key))
		}
	}
	return v
}

// Err gives the reason why this part could not be fetched, if any.
func (v Value) Err() error { return v.err }

// Exists tells whether the value is there. A null is.
func (v Value) Exists() bool { return v.err == nil && v.data != value.Undefined{} }

// Float gives a number, and NaN for anything else.
func (v Value) Float() float64 {
	if number, ok := v.data.(float64); ok {
		return number
	}
	return math.NaN()
}

// Bool tells whether the value is true.
func (v Value) Bool() bool {
	truth, _ := v.data.(bool)
	return truth
}

// String gives a string as it is, and anything else as JavaScript source, cut short if it is long.
func (v Value) String() string {
	if text, ok := v.data.(string); ok {
		return text
	}
	return value.Format(v.data, 2000)
}

// Len gives the length of an array, and 0 for anything else.
func (v Value) Len() int {
	switch list := v.data.(type) {
	case *value.Array:
		return len(list.Items)
	case *value.Lazy:
		return list.Length
	}
	return 0
}

// Decode stores the value in the variable that target points to. A struct field takes the key of its
// json tag, else of its name in any letter case.
func (v Value) Decode(target any) error { return value.Unpack(v, target) }

// Data gives the value in framestep's own representation, where parts may not have been fetched yet.
func (v Value) Data() any { return v.data }

// Whole is Data with every part fetched.
func (v Value) Whole() (any, error) {
	if v.err != nil {
		return nil, v.err
	}
	return value.From(v.data)
}

// Adopt makes v hold data, which is in framestep's own representation.
func (v *Value) Adopt(data any) { *v = Value{data: data} }
