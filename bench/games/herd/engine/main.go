// Engine is the herd of ../README.md, on package engine.
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strconv"

	"example.com/framestep/engine"
	"example.com/framestep/engine/hud"
	"example.com/framestep/engine/scene"
	"example.com/framestep/engine/window"
)

type sheep struct{ X, Y, VX, VY float64 }

type state struct {
	Frame int
	X     float64
	Sheep []sheep
}

type verbs struct{}

func (verbs) Ping() int { return 1 }

func (verbs) Encode(s state) (int, error) {
	text, err := json.Marshal(s)
	return len(text), err
}

type herd struct{}

func (herd) Initialize(setup *engine.Setup[state]) (s state, _ verbs, _ error) {
	count, err := strconv.Atoi(os.Getenv("HERD"))
	for index := range count {
		s.Sheep = append(s.Sheep, sheep{float64(index * 37 % 640), float64(index * 53 % 360), 0.3 + float64(index%7)/3, 0.3 + float64(index%5)/3})
	}
	setup.Actions.Bind("right", "ArrowRight")
	setup.Regions["field"] = engine.Rect{Width: 640, Height: 360}
	setup.Diagnostics.Add("x", func(s state) any { return s.X })
	setup.Scene.Add(scene.NewMesh("barn", scene.Box(1, 1, 1), engine.RGB(0x804020)))

	v := setup.Vocabulary
	v.Scenario("pen", "", func(s state) state { return state{Frame: s.Frame, Sheep: s.Sheep} })
	v.Check("counted", "", func(s state) bool { return len(s.Sheep) == count })
	v.Settled = func(state) bool { return true }
	v.Save = func(s state) (string, error) {
		text, err := json.Marshal(s)
		return string(text), err
	}
	v.Load = func(_ state, text string) (loaded state, err error) {
		err = json.Unmarshal([]byte(text), &loaded)
		return loaded, err
	}
	return s, verbs{}, err
}

func (herd) Update(s state, frame *engine.Frame) (state, error) {
	s.Frame++
	s.X += frame.Input.Value("right")
	for index := range s.Sheep {
		one := &s.Sheep[index]
		if one.X += one.VX; one.X < 0 || one.X > 640 {
			one.VX = -one.VX
		}
		if one.Y += one.VY; one.Y < 0 || one.Y > 360 {
			one.VY = -one.VY
		}
		if s.Frame%10 == 0 && index%200 == 0 {
			frame.Events.Emit("bleat", struct{ Index int }{index})
		}
	}
	return s, nil
}

func (herd) Render(s state, stage *engine.Stage) error {
	white := engine.RGB(0xffffff)
	for index, one := range s.Sheep {
		stage.Screen.FillRect(one.X, one.Y, 4, 3, white)
		if index%20 == 0 {
			stage.Screen.FillText(fmt.Sprint("no. ", index), float64(20+index%560), float64(20+index%320), hud.Font{Size: 10}, white)
		}
	}
	return nil
}

func main() {
	window.Main(func() herd { return herd{} }, engine.Options{Width: 640, Height: 360, Background: engine.RGB(0x204020)})
}
