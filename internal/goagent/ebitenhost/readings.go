package ebitenhost

import (
	"fmt"
	"image"
	"maps"
	"reflect"
	"slices"

	"example.com/framestep/internal/goagent/goverbs"
	"example.com/framestep/internal/goagent/guard"
	"example.com/framestep/internal/goagent/mirror"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/value"
	"github.com/go-json-experiment/json/jsontext"
)

// Rect is in the units of the game's screen.
type Rect struct{ X, Y, Width, Height float64 }

// Text is a string on the screen.
type Text struct {
	Text   string
	Bounds Rect
}

// Viewport leads from the game's screen to device pixels.
type Viewport struct{ Scale, OffsetX, OffsetY float64 }

func (h *Host) read(op *host.Op) (jsontext.Value, error) {
	if op.Name == string(host.State) {
		return mirror.Encode(h.state(), op.Path, op.Budget)
	}
	reading, err := h.reading(op)
	if err != nil {
		return nil, err
	}
	return mirror.Encode(reading, op.Path, value.Limit)
}

func (h *Host) state() any {
	if state, isOffered := last[func() any]("state"); isOffered {
		return state()
	}
	game := h.engine.Game()
	if reflect.Indirect(reflect.ValueOf(game)).Type().Size() > 0 {
		return game
	}
	globals := map[string]any{}
	for offered, variable := range all[any]("global") {
		if kind := reflect.TypeOf(variable).Elem().Kind(); kind != reflect.Func && kind != reflect.Chan {
			globals[offered.name] = variable
		}
	}
	return globals
}

type diagnostic struct {
	Name  string
	Value any
	Error string `json:",omitzero"`
}

// diagnostics reads each by itself, so that one which panics does not hide the others.
func diagnostics() (list []diagnostic) {
	for offered, read := range all[func() any]("diagnostic") {
		reading := diagnostic{Name: offered.name}
		err := guard.Call(func() error {
			reading.Value = read()
			return nil
		})
		if err != nil {
			reading.Error = err.Error()
		}
		list = append(list, reading)
	}
	return list
}

func (h *Host) reading(op *host.Op) (any, error) {
	switch host.Ability(op.Name) {
	case host.Words:
		return struct{ Phase, Summary string }{"ready", engineNote}, nil
	case host.Settled:
		return struct {
			Said *bool
			Busy bool
		}{}, nil
	case host.Names:
		return h.learnVocabulary().Vocabulary()
	case host.Saves:
		return h.learnVocabulary().Save()
	case host.Diagnostics:
		return diagnostics(), nil
	case host.Viewport:
		return h.engine.Viewport(), nil
	case host.Texts:
		return h.engine.Texts(), nil
	case host.Controls:
		return findControls(), nil
	case host.Regions:
		return regions(), nil
	case host.Region:
		return region(op.Args[0])
	}
	return nil, fmt.Errorf("the %s host has no reading %q", h.info.Name, op.Name)
}

func regions() map[string]Rect {
	named := map[string]Rect{}
	for offered, area := range all[image.Rectangle]("region") {
		named[offered.name] = Rect{float64(area.Min.X), float64(area.Min.Y), float64(area.Dx()), float64(area.Dy())}
	}
	return named
}

func region(argument jsontext.Value) (any, error) {
	name, err := mirror.Decode(argument, reflect.TypeFor[string]())
	if err != nil {
		return nil, err
	}
	named := regions()
	if area, isKnown := named[name.String()]; isKnown {
		return area, nil
	}
	return nil, &goverbs.UnknownName{
		Message: "the game has given no region that name, with expose.Region.", Wrong: name.String(), Names: slices.Sorted(maps.Keys(named)),
	}
}
