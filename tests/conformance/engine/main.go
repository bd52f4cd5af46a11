// Engine is the probe of ../README.md, on package engine.
package main

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"

	"example.com/framestep/engine"
	"example.com/framestep/engine/hud"
	"example.com/framestep/engine/scene"
	"example.com/framestep/engine/window"
)

type position struct{ X, Y float64 }

type cell struct{ Index int }

type state struct {
	Frames      int
	Time, Delta float64
	X           float64
	Jumps       int
	Pointer     struct {
		X, Y    float64
		Buttons engine.Buttons
	}
	Wheel       position
	Fingers     []position
	Stick, Roll float64
	Cells       []cell
	Odd         struct {
		NaN                    float64 `json:"nan"`
		Infinite, NegativeZero float64
	}
	Trap int
}

type verbs struct{}

func (verbs) SetX(s state, x float64) state {
	s.X = x
	return s
}

func (verbs) Sum(a, b float64) float64 { return a + b }

func (verbs) Fill(s state, count int) state {
	s.Cells = make([]cell, count)
	for index := range s.Cells {
		s.Cells[index].Index = index
	}
	return s
}

func (verbs) Refuse() error { return errors.New("not today") }

func (verbs) FailAt(s state, tick int) state {
	s.Trap = tick
	return s
}

func teach(v *engine.Vocabulary[state]) {
	v.Scenario("far", "", func(s state) state { return verbs{}.SetX(s, 50) })
	v.Scenario("late", "", func(state) engine.Wait[state] {
		return func(s state) (any, bool) { return nil, s.Frames >= 5 }
	})
	v.Check("isAt", "", func(s state, x float64) (bool, string) { return s.X == x, fmt.Sprint("it is at ", s.X) })
	v.Check("isLeft", "", func(s state) (bool, string) { return s.X < 10, fmt.Sprint("it is at ", s.X) })
	v.Save = func(s state) (string, error) { return fmt.Sprint(s.X), nil }
	v.Load = func(s state, saved string) (state, error) {
		x, err := strconv.ParseFloat(saved, 64)
		if err != nil {
			return s, errors.New("not a save")
		}
		return verbs{}.SetX(s, x), nil
	}
}

var panel = engine.Rect{X: 10, Y: 10, Width: 100, Height: 30}

type probe struct {
	random *rand.Rand
	box    *scene.Object
}

func (p *probe) Initialize(setup *engine.Setup[state]) (s state, _ verbs, _ error) {
	setup.Actions.Bind("right", "ArrowRight", "PadRight")
	setup.Actions.Bind("jump", "Space")
	setup.Actions.BindAnalog("stickLeft", "LeftX-")
	setup.Actions.BindAnalog("stickRight", "LeftX+")
	setup.Cues.Define("jump", engine.Tone{Frequency: 440, Gain: 0.5, DurationMs: 100})
	setup.Diagnostics.Add("x", func(s state) any { return s.X })
	setup.Diagnostics.Add("side", func(s state) any {
		if s.X < 10 {
			return "left"
		}
		return "right"
	})
	setup.Regions["panel"] = panel
	teach(setup.Vocabulary)
	for _, name := range []string{"here.txt", "gone.txt"} {
		_, _ = setup.Assets.Bytes(name) // the suite reads the events
	}

	p.random, p.box = setup.Random, scene.NewMesh("box", scene.Box(2, 2, 2), engine.RGB(0x00ff00))
	p.box.Unlit = true
	world := scene.NewGroup("world")
	world.Position = engine.Vec3{0, 1, 0}
	world.Add(p.box)
	setup.Scene.Add(world)

	s.Odd.NaN, s.Odd.Infinite, s.Odd.NegativeZero = math.NaN(), math.Inf(-1), math.Copysign(0, -1)
	return s, verbs{}, nil
}

func (p *probe) Update(s state, frame *engine.Frame) (state, error) {
	if frame.Count == s.Trap {
		panic("trapped")
	}
	s.Frames, s.Time, s.Delta, s.Roll = s.Frames+1, frame.TimeMs, frame.Delta*1000, p.random.Float64()
	s = s.following(frame.Input)
	if s.Frames%10 == 0 {
		frame.Events.Emit("lap", struct{ Count int }{s.Frames / 10})
		fmt.Println("tick", s.Frames)
	}
	if !frame.Input.Pressed("jump") {
		return s, nil
	}
	s.Jumps++
	return s, frame.Audio.PlayAt("jump", engine.Vec3{s.X, 0, 0})
}

func (s state) following(input *engine.Input) state {
	s.X += input.Value("right")
	s.Stick = input.Axis("stickLeft", "stickRight")
	if pointer := input.Pointer(); pointer.Device == engine.Mouse {
		s.Pointer.X, s.Pointer.Y, s.Pointer.Buttons = pointer.X, pointer.Y, pointer.Buttons
	}
	dx, dy := input.Wheel()
	s.Wheel = position{s.Wheel.X + dx, s.Wheel.Y + dy}
	s.Fingers = nil
	for _, contact := range input.Contacts() {
		if contact.Device == engine.Touch {
			s.Fingers = append(s.Fingers, position{contact.X, contact.Y})
		}
	}
	return s
}

func (p *probe) Render(s state, stage *engine.Stage) error {
	p.box.Position = engine.Vec3{s.X / 10, 0, 0}
	stage.Screen.FillRect(panel.X, panel.Y, panel.Width, panel.Height, engine.RGB(0xff0000))
	stage.Screen.FillText(fmt.Sprint("x ", s.X), 14, 30, hud.Font{Size: 16}, engine.RGB(0xffffff))
	return nil
}

func main() {
	window.Main(func() *probe { return &probe{} }, engine.Options{Width: 320, Height: 180, Background: engine.RGB(0x101018)})
}
