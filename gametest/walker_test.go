package gametest_test

import (
	"errors"
	"image/color"

	"example.com/framestep/engine"
	"example.com/framestep/engine/hud"
	"example.com/framestep/engine/scene"
)

// walker starts at x = 0 and adds 1 on each tick that ArrowRight is down. It panics at x = 13 and
// fails at x = −13.
type walker struct{ body *scene.Object }

type walk struct {
	X       float64
	Luck    int
	Delta   float64
	Pointer engine.Pointer
	Wheel   float64
	Trail   []int
	Frames  int `json:"-"`
}

var design = engine.Options{Width: 100, Height: 50, Hz: 50, Background: engine.RGB(0x0000ff)}

func newWalker() *walker {
	return &walker{scene.NewMesh("body", scene.Box(2, 2, 2), engine.RGB(0xff0000))}
}

func (w *walker) Initialize(setup *engine.Setup[walk]) (walk, verbs, error) {
	setup.Actions.BindAnalog("right", "ArrowRight", "PadA", "LeftX+")
	setup.Regions["door"] = engine.Rect{X: 10, Y: 20, Width: 4, Height: 6}
	setup.Diagnostics.Add("x", func(s walk) any { return s.X })
	setup.Cues.Define("step", engine.Tone{})
	carrier := scene.NewGroup("carrier")
	carrier.Position, w.body.Unlit = engine.Vec3{0, 1, 0}, true
	carrier.Add(w.body)
	setup.Scene.Add(carrier)
	_, _ = setup.Assets.Bytes("/outside")
	return walk{Luck: setup.Random.IntN(1e9)}, verbs{Shout: setup.Events.Emit}, nil
}

func (w *walker) Update(s walk, frame *engine.Frame) (walk, error) {
	_, wheel := frame.Input.Wheel()
	s.X, s.Delta, s.Pointer, s.Wheel, s.Frames = s.X+frame.Input.Value("right"), frame.Delta, frame.Input.Pointer(), wheel, frame.Count
	switch {
	case s.X == 13:
		panic("unlucky")
	case s.X == -13:
		return s, errors.New("lost")
	case frame.Input.Pressed("right"):
		return s, frame.Audio.PlayAt("step", engine.Vec3{s.X, 0, 0})
	}
	return s, nil
}

func (w *walker) Render(s walk, stage *engine.Stage) error {
	w.body.Position[0] = s.X
	stage.Screen.FillRect(0, 0, 4, 4, color.NRGBA{G: 255, A: 51})
	stage.Screen.FillText("go", 60, 20, hud.Font{Size: 10}, engine.RGB(0xffffff))
	stage.Screen.FillText("off screen", 500, 20, hud.Font{}, engine.RGB(0xffffff))
	return nil
}

type verbs struct {
	Shout func(kind string, data any)
	Far   farVerbs
}

func (verbs) SetX(s walk, x float64) (walk, error) {
	if s.X = x; x > 100 {
		return s, errors.New("too far")
	}
	return s, nil
}

func (verbs) Distance(s walk, to engine.Vec3, scale *float64) float64 {
	if scale == nil {
		scale = new(1.0)
	}
	return (to.X() - s.X) * *scale
}

func (verbs) Count(label string, items ...int) (string, int) { return label, len(items) }

type farVerbs struct{}

func (farVerbs) Crash(s walk) int { return s.Trail[0] }
