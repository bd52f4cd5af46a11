package engine_test

import (
	"strings"
	"testing"

	"example.com/framestep/engine"
)

func TestActions(t *testing.T) {
	// In a script, +code is down, -code is up, and a full stop is a frame that reads nothing.
	for _, tc := range []struct {
		name, script string
		value        float64
		pressed      bool
	}{
		{"at rest", "", 0, false},
		{"a key", "+KeyW", 1, true},
		{"another action's key", "+KeyS", 0, false},
		{"an unread edge is dropped", "+KeyW .", 1, false},
		{"auto-repeat", "+KeyW . +KeyW", 1, false},
		{"a second key", "+KeyW . +ArrowUp", 1, false},
		{"one of two keys lifts", "+KeyW +ArrowUp . -KeyW", 1, false},
		{"down and up between frames", "+KeyW -KeyW", 0, true},
		{"no release edge", "+KeyW . -KeyW", 0, false},
	} {
		t.Run(tc.name, func(t *testing.T) {
			r := start(t, engine.Options{})
			r.setup.Actions.Bind("up", "KeyW", "ArrowUp")
			r.setup.Actions.Bind("also", "KeyW", "ArrowUp")
			for word := range strings.FieldsSeq(tc.script) {
				if word == "." {
					r.step(1)
				} else {
					r.Surface().Key(word[1:], word[0] == '+')
				}
			}
			r.inUpdate(func(f *engine.Frame) {
				for _, name := range []string{"up", "also"} {
					same(t, name, []any{f.Input.Value(name), f.Input.Pressed(name), f.Input.Pressed(name)}, []any{tc.value, tc.pressed, false})
				}
				same(t, "unknown", []any{f.Input.Value("fly"), f.Input.Pressed("fly")}, []any{0.0, false})
			})
		})
	}
}

func TestGamepads(t *testing.T) {
	r := start(t, engine.Options{})
	actions := r.setup.Actions
	actions.BindAnalog("lean", "LeftX")
	actions.BindAnalog("left", "LeftX-", "KeyA")
	actions.BindAnalog("right", "LeftX+")
	actions.Bind("digital", "LeftX")
	actions.BindAnalog("fire", "PadRT")
	r.Surface().Axis("LeftX", -0.25)
	r.Surface().Axis("RightTrigger", 0.5)
	r.inUpdate(func(f *engine.Frame) {
		in := f.Input
		same(t, "values", []float64{in.Value("lean"), in.Axis("left", "right"), in.Value("digital"), in.Value("fire")}, []float64{0.25, -0.25, 1, 0.5})
		same(t, "edges", []bool{in.Pressed("left"), in.Pressed("right")}, []bool{true, false})
	})
	r.Surface().Key("KeyA", true)
	r.inUpdate(func(f *engine.Frame) { same(t, "a key outweighs a stick", f.Input.Value("left"), 1) })
}

func TestBindingAgain(t *testing.T) {
	r := start(t, engine.Options{})
	r.setup.Actions.Bind("a", "KeyA")
	r.setup.Actions.Bind("b", "KeyB")
	r.Surface().Key("KeyA", true)
	r.setup.Actions.Bind("a", "KeyC")
	same(t, "order", r.setup.Actions.Names(), []string{"a", "b"})
	r.inUpdate(func(f *engine.Frame) { same(t, "cleared", f.Input.Held("a") || f.Input.Pressed("a"), false) })
	r.Surface().Key("KeyC", true)
	r.inUpdate(func(f *engine.Frame) { same(t, "the new key", f.Input.Held("a"), true) })
}

// wide has bars of 80 CSS pixels to the left and the right.
var wide = engine.Options{Window: engine.Size{Width: 800, Height: 360, DPR: 2}}

func TestTheMouse(t *testing.T) {
	r := start(t, wide)
	r.inUpdate(func(f *engine.Frame) { same(t, "at first", f.Input.Pointer(), engine.Pointer{Device: engine.Mouse}) })
	for _, buttons := range []engine.Buttons{0, engine.Primary, engine.Primary | engine.Back, engine.Back, 0, engine.Secondary} {
		r.Surface().Point(engine.PointerEvent{X: 40, Y: 10, Buttons: buttons})
	}
	sample := func(phase engine.Phase, changed, held engine.Buttons) engine.Sample {
		return engine.Sample{Phase: phase, Changed: changed, Contact: engine.Contact{Primary: true, X: -40, Y: 10, Buttons: held}}
	}
	r.inUpdate(func(f *engine.Frame) {
		in := f.Input
		same(t, "in the bar", in.Pointer(), engine.Pointer{X: -40, Y: 10, Held: true, Buttons: engine.Secondary})
		clear(in.Samples())
		same(t, "samples", in.Samples(), []engine.Sample{
			sample(engine.Move, 0, 0), sample(engine.Down, engine.Primary, engine.Primary),
			sample(engine.Move, engine.Back, engine.Primary|engine.Back), sample(engine.Move, engine.Primary, engine.Back),
			sample(engine.Up, engine.Back, 0), sample(engine.Down, engine.Secondary, engine.Secondary),
		})
		same(t, "edges", []bool{
			in.PointerPressed(engine.Primary), in.PointerPressed(engine.Primary), in.PointerReleased(engine.Back), in.PointerReleased(engine.Secondary),
		}, []bool{true, false, true, false})
	})
	r.inUpdate(func(f *engine.Frame) {
		same(t, "unread edges", f.Input.PointerPressed(engine.Secondary) || f.Input.PointerReleased(engine.Primary), false)
		same(t, "samples and contacts", []int{len(f.Input.Samples()), len(f.Input.Contacts())}, []int{0, 1})
	})
}

func TestFingers(t *testing.T) {
	r := start(t, engine.Options{})
	touch := func(id int, x float64) {
		r.Surface().Point(engine.PointerEvent{Device: engine.Touch, ID: id, X: x, Buttons: engine.Primary})
	}
	touch(7, 1)
	touch(3, 2)
	touch(7, 5)
	first := engine.Contact{Device: engine.Touch, ID: 7, Primary: true, X: 5, Buttons: engine.Primary}
	second := engine.Contact{Device: engine.Touch, ID: 3, X: 2, Buttons: engine.Primary}
	r.inUpdate(func(f *engine.Frame) { same(t, "oldest first", f.Input.Contacts(), []engine.Contact{first, second}) })

	r.Surface().Cancel(engine.Touch, 7)
	r.Surface().Cancel(engine.Touch, 7)
	touch(3, 9)
	first.Buttons, second.X = 0, 9
	r.inUpdate(func(f *engine.Frame) {
		same(t, "samples", f.Input.Samples(), []engine.Sample{{Phase: engine.Up, Contact: first, Changed: engine.Primary}, {Contact: second}})
		same(t, "the second finger does not take over", f.Input.Pointer(), engine.Pointer{X: 5, Device: engine.Touch})
	})
}

func TestSamplesAreBoundedButAllTakeEffect(t *testing.T) {
	r := start(t, engine.Options{})
	for x := range 2000 {
		r.Surface().Point(engine.PointerEvent{X: float64(x)})
	}
	r.inUpdate(func(f *engine.Frame) {
		samples := f.Input.Samples()
		same(t, "count, last listed, position", []float64{float64(len(samples)), samples[1023].X, f.Input.Pointer().X}, []float64{1024, 1023, 1999})
	})
}

func TestWithoutASizeOnlyUpsCount(t *testing.T) {
	r := start(t, engine.Options{})
	r.Surface().Point(engine.PointerEvent{X: 3, Buttons: engine.Primary})
	r.Surface().Resize(engine.Size{})
	r.step(1)
	r.Surface().Point(engine.PointerEvent{X: 4, Buttons: engine.Primary})
	r.Surface().Point(engine.PointerEvent{Device: engine.Pen, Buttons: engine.Primary})
	r.Surface().Point(engine.PointerEvent{X: 5})
	r.inUpdate(func(f *engine.Frame) {
		same(t, "samples", f.Input.Samples(), []engine.Sample{{Phase: engine.Up, Contact: engine.Contact{Primary: true, X: 3}, Changed: engine.Primary}})
	})
}

func TestTheWheel(t *testing.T) {
	r := start(t, engine.Options{Window: engine.Size{Width: 1280, Height: 720, DPR: 3}})
	r.Surface().Wheel(-10, 2, engine.Pixels)
	r.Surface().Wheel(0, 1, engine.Lines)
	r.Surface().Wheel(0, 1, engine.Pages)
	for _, want := range [][]float64{{-5, 1 + 8 + 360}, {0, 0}} {
		r.inUpdate(func(f *engine.Frame) {
			dx, dy := f.Input.Wheel()
			same(t, "travel", []float64{dx, dy}, want)
		})
	}
}
