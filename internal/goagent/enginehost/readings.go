package enginehost

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"example.com/framestep/engine"
	"example.com/framestep/engine/hud"
	"example.com/framestep/internal/goagent/goverbs"
	"example.com/framestep/internal/goagent/mirror"
	"example.com/framestep/internal/host"
	"example.com/framestep/internal/value"
	"github.com/go-json-experiment/json/jsontext"
)

func (h *Host[S, D]) read(op *host.Op) (jsontext.Value, error) {
	if op.Name == string(host.State) {
		return mirror.Encode(h.Engine.State(), op.Path, op.Budget)
	}
	reading, err := h.reading(op)
	if err != nil {
		return nil, err
	}
	return mirror.Encode(reading, op.Path, value.Limit)
}

func (h *Host[S, D]) reading(op *host.Op) (any, error) {
	switch e := h.Engine; host.Ability(op.Name) {
	case host.Words:
		return h.status(), nil
	case host.Settled:
		return h.settled(), nil
	case host.Names:
		return h.verbs.Vocabulary()
	case host.Saves:
		return h.verbs.Save()
	case host.Diagnostics:
		return e.Diagnostics(), nil
	case host.Viewport:
		fit := e.Viewport()
		return struct{ Scale, OffsetX, OffsetY float64 }{fit.Scale, fit.OffsetX, fit.OffsetY}, nil
	case host.Camera:
		return describeCamera(e.View().Camera()), nil
	case host.Project:
		return withArgument(op, func(point engine.Vec3) (any, error) { return e.View().Project(point), nil })
	case host.Scene:
		return withArgument(op, func(name string) (any, error) { return findObject(e.Scene(), name) })
	case host.Draws:
		return draws(e.Screen()), nil
	case host.Texts:
		return texts(e.Screen(), e.Viewport()), nil
	case host.Controls:
		return struct{ Codes []string }{e.Surface().Codes()}, nil
	case host.Regions:
		return e.Regions(), nil
	case host.Region:
		return withArgument(op, h.region)
	}
	return nil, fmt.Errorf("the engine host has no reading %q", op.Name)
}

// withArgument gives read the first argument of op, or the zero value if it has none.
func withArgument[T any](op *host.Op, read func(T) (any, error)) (any, error) {
	if len(op.Args) == 0 {
		return read(*new(T))
	}
	argument, err := mirror.Decode(op.Args[0], reflect.TypeFor[T]())
	if err != nil {
		return nil, err
	}
	return read(argument.Interface().(T))
}

func (h *Host[S, D]) region(name string) (any, error) {
	regions := h.Engine.Regions()
	if bounds, known := regions[name]; known {
		return bounds, nil
	}
	return nil, &goverbs.UnknownName{Message: "no region has that name in Setup.Regions.", Wrong: name, Names: slices.Sorted(maps.Keys(regions))}
}

type draw struct {
	Op    string
	Args  []any
	Color *string
	Alpha float64
	Font  *string
	Layer string
}

func draws(screen *hud.Canvas) (list []draw) {
	for _, call := range screen.Calls() {
		d := draw{Op: call.Op, Alpha: 1, Layer: "screen"}
		if call.Colored {
			d.Color, d.Alpha = new(mirror.Hex(call.Color)), float64(call.Color.A)/255
		}
		if call.Op == "fillText" {
			d.Args, d.Font = []any{call.Text}, new(call.Font.String())
		} else if call.Image != nil {
			d.Args = []any{fmt.Sprintf("[image %d×%d]", call.Image.Bounds().Dx(), call.Image.Bounds().Dy())}
		}
		for _, number := range call.Numbers() {
			d.Args = append(d.Args, number)
		}
		list = append(list, d)
	}
	return list
}

type text struct {
	Text   string
	Bounds engine.Rect
}

func texts(screen *hud.Canvas, fit engine.Viewport) (list []text) {
	for _, shown := range screen.Texts() {
		if shown.Max.X() <= 0 || shown.Max.Y() <= 0 || shown.Min.X() >= float64(fit.Device.X) || shown.Min.Y() >= float64(fit.Device.Y) {
			continue
		}
		left, top := fit.ToLogical(shown.Min.Elem())
		right, bottom := fit.ToLogical(shown.Max.Elem())
		list = append(list, text{shown.Text, engine.Rect{X: left, Y: top, Width: right - left, Height: bottom - top}})
	}
	return list
}
