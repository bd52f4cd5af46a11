// Engine is a lift that rises one floor a tick. ../web is the same game.
package main

import (
	"cmp"
	"embed"
	"encoding/json"
	"errors"
	"fmt"

	"example.com/framestep/engine"
	"example.com/framestep/engine/hud"
	"example.com/framestep/engine/window"
)

//go:embed *.go
var sources embed.FS

const top = 9

type lift struct {
	Frames, Floor, Goal int
	IsOpen              bool
	Label               string
}

type debug struct {
	Door    door
	regions map[string]engine.Rect
}

// Ride goes to a floor, and ends there. It takes a tick for each.
func (debug) Ride(l lift, floor int) (lift, engine.Wait[lift]) {
	l.Goal = floor
	return l, func(l lift) (any, bool) { return floor, l.Floor == floor }
}

func (debug) Call(l lift, floor int) lift {
	l.Goal = floor
	return l
}

func (d debug) Relabel(l lift, label string, badgeX *float64) lift {
	l.Label = label
	d.regions["badge"] = engine.Rect{X: *cmp.Or(badgeX, new(20.0)), Y: 15, Width: 20, Height: 20}
	return l
}

type door struct{}

func (door) Open(l lift) lift {
	l.IsOpen = true
	return l
}

type game struct{}

func (game) Initialize(setup *engine.Setup[lift]) (lift, debug, error) {
	verbs := debug{regions: setup.Regions}
	setup.Regions["panel"] = engine.Rect{X: 10, Y: 10, Width: 100, Height: 30}

	v := setup.Vocabulary
	v.Sources = sources
	v.Scenario("penthouse", "at the top", func(l lift) (lift, engine.Wait[lift]) { return verbs.Ride(l, top) })
	v.Scenario("lobby", "", func(l lift) lift {
		l.Floor, l.Goal = 0, 0
		return l
	})
	v.Check("inShaft", "", func(l lift) (bool, string) { return l.Floor <= top, fmt.Sprint("floor ", l.Floor) })
	v.Check("isClosed", "", func(l lift) error {
		if l.IsOpen {
			return errors.New("the door is open")
		}
		return nil
	})
	v.Check("isAt", "", func(l lift, floor int) (bool, string) { return l.Floor == floor, fmt.Sprint("it is at ", l.Floor) })
	v.Summary = func(l lift) string { return fmt.Sprint("floor ", l.Floor) }
	v.Status = func(l lift) any { return struct{ Goal int }{l.Goal} }
	v.Ready = func(l lift) bool { return l.Frames >= 2 }
	v.Settled = func(l lift) bool { return l.Floor == l.Goal }
	v.Save, v.Load = save, load
	return verbs.Relabel(lift{}, "up", nil), verbs, nil
}

func save(l lift) (string, error) {
	text, err := json.Marshal(l)
	return string(text), err
}

func load(l lift, saved string) (lift, error) {
	err := json.Unmarshal([]byte(saved), &l)
	if l.Floor > top {
		err = errors.New("no such floor")
	}
	return l, err
}

func (game) Update(l lift, _ *engine.Frame) (lift, error) {
	l.Frames++
	l.Floor += cmp.Compare(l.Goal, l.Floor)
	return l, nil
}

func (game) Render(l lift, stage *engine.Stage) error {
	stage.Screen.FillText(l.Label, 14, 30, hud.Font{Size: 16}, engine.RGB(0xffffff))
	return nil
}

func main() { window.Main(func() game { return game{} }, engine.Options{Width: 320, Height: 180}) }
