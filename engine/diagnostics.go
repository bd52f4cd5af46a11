package engine

import (
	"fmt"
	"reflect"
	"slices"

	"example.com/framestep/internal/goagent/guard"
)

// Diagnostics holds the values that a game reports about its state, for tests and for the overlay.
type Diagnostics[S any] struct{ sources []source[S] }

type source[S any] struct {
	name string
	read func(S) any
}

// Add registers a function that gives a string, a number or a bool. Adding a name again swaps its
// function in place.
func (d *Diagnostics[S]) Add(name string, read func(state S) any) {
	if i := slices.IndexFunc(d.sources, func(s source[S]) bool { return s.name == name }); i >= 0 {
		d.sources[i].read = read
	} else {
		d.sources = append(d.sources, source[S]{name, read})
	}
}

// Diagnostic is what one source reports: a Value, or the Error with which it failed.
type Diagnostic struct {
	Name  string
	Value any
	Error string `json:",omitzero"`
}

func (d *Diagnostics[S]) read(state S) []Diagnostic {
	readings := make([]Diagnostic, len(d.sources))
	for i, source := range d.sources {
		readings[i].Name = source.name
		err := guard.Call(func() (err error) {
			readings[i].Value, err = scalar(source.read(state))
			return err
		})
		if err != nil {
			readings[i].Error = err.Error()
		}
	}
	return readings
}

func scalar(reported any) (any, error) {
	if err, failed := reported.(error); failed {
		return nil, err
	}
	if v := reflect.ValueOf(reported); v.Kind() == reflect.String || v.Kind() == reflect.Bool || v.CanInt() || v.CanUint() || v.CanFloat() {
		return reported, nil
	}
	return nil, fmt.Errorf("it gave a %T. Give a string, a number or a bool", reported)
}
