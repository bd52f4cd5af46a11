// Engine is a ball that bounces round a yard, with faults for a test to plant. ../web is the same game.
package main

import (
	"example.com/framestep/engine"
	"example.com/framestep/engine/window"
)

type state struct {
	Frames       int
	X, Y, VX, VY float64
	Noise        int32
	Hitch        string
	Period       int
}

type verbs struct{}

// PlantHitch makes one frame of 30 slow, in a span if kind is "marked".
func (verbs) PlantHitch(s state, kind string) state {
	s.Hitch = kind
	return s
}

// PlantFlicker leaves the lamp out of one frame of period.
func (verbs) PlantFlicker(s state, period int) state {
	s.Period = period
	return s
}

type yard struct{}

func (yard) Initialize(*engine.Setup[state]) (state, verbs, error) {
	return state{X: 20, Y: 60, VX: 3, VY: 2, Noise: 1}, verbs{}, nil
}

func findPaths(noise int32) int32 {
	for range 100_000_000 {
		noise = noise*1103515245 + 12345
	}
	return noise
}

func (yard) Update(s state, frame *engine.Frame) (state, error) {
	s.Frames++
	if s.X+s.VX < 0 || s.X+s.VX > 308 {
		s.VX *= -1
	}
	if s.Y+s.VY < 50 || s.Y+s.VY > 168 {
		s.VY *= -1
	}
	s.X, s.Y = s.X+s.VX, s.Y+s.VY
	if s.Frames%30 != 0 || s.Hitch == "" {
		return s, nil
	}
	if s.Hitch == "marked" {
		defer frame.Span("paths")()
	}
	s.Noise = findPaths(s.Noise)
	return s, nil
}

func (yard) Render(s state, stage *engine.Stage) error {
	stage.Screen.FillRect(s.X, s.Y, 12, 12, engine.RGB(0xffffff))
	if s.Period == 0 || s.Frames%s.Period != 0 {
		stage.Screen.FillRect(200, 10, 40, 20, engine.RGB(0xffc040))
	}
	return nil
}

func main() {
	window.Main(func() yard { return yard{} }, engine.Options{Width: 320, Height: 180, Background: engine.RGB(0x101018)})
}
