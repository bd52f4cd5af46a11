// Engine is the herd of ../README.md, on package engine.
package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"

	"example.com/framestep/bench/games/herd/flock"
	"example.com/framestep/engine"
	"example.com/framestep/engine/hud"
	"example.com/framestep/engine/scene"
	"example.com/framestep/engine/window"
)

type state struct {
	Frame int
	X     float64
	Sheep []flock.Sheep
}

type verbs struct{}

func (verbs) Ping() int { return 1 }

type herd struct{}

func (herd) Initialize(setup *engine.Setup[state]) (s state, _ verbs, _ error) {
	s.Sheep = flock.New()
	setup.Actions.Bind("right", "ArrowRight")
	setup.Regions["field"] = engine.Rect{Width: 640, Height: 360}
	setup.Diagnostics.Add("x", func(s state) any { return s.X })
	setup.Scene.Add(scene.NewMesh("barn", scene.Box(1, 1, 1), engine.RGB(0x804020)))

	v := setup.Vocabulary
	v.Scenario("pen", "", func(s state) state { return state{Frame: s.Frame, Sheep: s.Sheep} })
	v.Check("counted", "", func(s state) bool { return len(s.Sheep) > 0 })
	v.Settled = func(state) bool { return true }
	v.Save = func(s state) (string, error) { return flock.Save(s) }
	v.Load = func(_ state, text string) (loaded state, err error) {
		err = json.Unmarshal([]byte(text), &loaded)
		return loaded, err
	}
	return s, verbs{}, nil
}

func (herd) Update(s state, frame *engine.Frame) (state, error) {
	s.Frame++
	s.X += frame.Input.Value("right")
	flock.Move(s.Sheep, s.Frame, func(index int) { frame.Events.Emit("bleat", struct{ Index int }{index}) })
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

func timeAlone(options engine.Options) error {
	e, err := engine.New(herd{}, options)
	if err != nil {
		return err
	}
	clock, err := engine.RateClock(60)
	e.SetClock(clock)
	if err = cmp.Or(err, e.Initialize()); err != nil {
		return err
	}
	flock.PrintCosts(e.State, func() { err = cmp.Or(err, e.Advance(1)) }, func() {
		_, undrawn := e.Picture(engine.Composite)
		err = cmp.Or(err, undrawn)
	})
	return err
}

func main() {
	options := engine.Options{Width: 640, Height: 360, Background: engine.RGB(0x204020)}
	if flock.Span == 0 {
		window.Main(func() herd { return herd{} }, options)
	} else if err := timeAlone(options); err != nil {
		log.Fatal(err)
	}
}
