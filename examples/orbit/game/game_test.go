package game

import (
	"testing"

	"example.com/framestep/engine"
	"example.com/framestep/gametest"
)

func BenchmarkBurn(b *testing.B) {
	game := gametest.Open(b, New, Options)
	game.Debug("throttle", 1)
	for b.Loop() {
		game.Step(1000)
	}
}

func BenchmarkFrame(b *testing.B) {
	for _, scenario := range []string{"orbit", "approach", "surface"} {
		b.Run(scenario, func(b *testing.B) {
			game := gametest.Open(b, New, Options)
			game.Scenario(scenario)
			game.Settle()
			game.Pixel(0, 0)
			for b.Loop() {
				game.Step(1)
				if _, err := game.Engine().Picture(engine.Window); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
