package main

import (
	"math"
	"testing"

	"example.com/framestep"
	"example.com/framestep/gametest"
)

func TestThePaddleReturnsTheBall(t *testing.T) {
	game := gametest.Open(t, newCourt, options)
	game.Apply(func(State) State { return State{Ball: Ball{Z: -3, VX: -4}} })
	game.Tap("KeyW", framestep.TapOptions{Ticks: 30})
	game.Until(func(s State) bool { return s.Ball.VX > 0 })

	if s := game.State(); s.Score != 1 || math.Abs(s.Paddle.Z+3) > 1e-9 {
		t.Errorf("after the return the state is %+v", s)
	}
	if text := game.Texts()[0].Text; text != "score 1" {
		t.Errorf("the HUD says %q", text)
	}
}

func TestAMissServesAgain(t *testing.T) {
	game := gametest.Open(t, newCourt, options)
	game.Debug("setBallPosition", 0, 3)
	game.Debug("setBallVelocity", -4, 0)
	game.Until(func(s State) bool { return s.Ball.VX > 0 })

	if s := game.State(); s != (State{Ball: serve}) {
		t.Errorf("after the miss the state is %+v", s)
	}
}

func BenchmarkTicks(b *testing.B) {
	const ticks = 100_000
	game := gametest.Open(b, newCourt, options)
	for b.Loop() {
		game.Step(ticks)
	}
	b.ReportMetric(float64(game.Tick())/b.Elapsed().Seconds(), "ticks/s")
}

func BenchmarkStepAndHash(b *testing.B) {
	game := gametest.Open(b, newCourt, options)
	for b.Loop() {
		game.Step(1)
		game.Hash()
	}
}

func BenchmarkPicture(b *testing.B) {
	game := gametest.Open(b, newCourt, options)
	for b.Loop() {
		game.Step(1)
		game.Pixel(320, 180)
	}
}
