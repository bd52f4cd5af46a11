// Probe is a game that keeps in its state all that its platform tells it.
package main

import (
	"errors"
	"math"

	"example.com/framestep/engine"
	"example.com/framestep/engine/hud"
	"example.com/framestep/engine/scene"
	"example.com/framestep/engine/window"
)

type state struct {
	Luck                uint64
	File                []byte
	Missing, Fails      bool
	X, Wheel, TimeMs    float64
	Presses, FingersNow int
	Pointer             engine.Pointer
}

type probe struct{}

func (probe) Fail(s state) state {
	s.Fails = true
	return s
}

func (probe) Initialize(setup *engine.Setup[state]) (state, probe, error) {
	setup.Actions.BindAnalog("right", "KeyD", "LeftX+")
	setup.Cues.Define("step", engine.Tone{Frequency: 440, DurationMs: 50})
	setup.Diagnostics.Add("x", func(s state) any { return s.X })
	setup.Scene.Add(scene.NewMesh("ball", scene.Sphere(4, 16), engine.RGB(0xf45b69)), scene.NewDirectionalLight(engine.RGB(0xffffff), 1, engine.Vec3{1, 2, 3}))
	_, missing := setup.Assets.Bytes("missing.bin")
	file, err := setup.Assets.Bytes("bytes.bin")
	return state{Luck: setup.Random.Uint64(), File: file, Missing: missing != nil}, probe{}, err
}

func (probe) Update(s state, frame *engine.Frame) (state, error) {
	if s.Fails {
		return s, errors.New("asked to fail")
	}
	_, wheel := frame.Input.Wheel()
	s.X, s.Wheel, s.TimeMs = s.X+frame.Input.Value("right")*frame.Delta, s.Wheel+wheel, frame.TimeMs
	s.Pointer, s.FingersNow = frame.Input.Pointer(), len(frame.Input.Contacts())
	if frame.Input.PointerPressed(engine.Primary) {
		s.Presses++
	}
	if frame.Input.Pressed("right") {
		frame.Events.Emit("odd", math.NaN())
		return s, frame.Audio.Play("step")
	}
	return s, nil
}

func (probe) Render(_ state, stage *engine.Stage) error {
	stage.Screen.FillText("probe", 4, 20, hud.Font{}, engine.RGB(0xffffff))
	return nil
}

func main() {
	window.Main(func() probe { return probe{} }, engine.Options{Width: 200, Height: 100, Background: engine.RGB(0x101018)})
}
