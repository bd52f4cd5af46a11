package flight

import (
	"testing"

	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
)

func saved(t *testing.T, w World) string {
	t.Helper()
	text, err := Save(w)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// Ships are thrown in every direction from every body, so that they crash, coast and change frames.
func TestAFlightIsTheSameInPartsAndThroughASave(t *testing.T) {
	galaxy, dice := universe.New(1), space.Dice(1)
	bodies := append(galaxy.Sol().Family(), galaxy.AlphaCentauri().Family()...)
	for i := range 150 {
		whole, body := New(galaxy), bodies[i%len(bodies)]
		motion := circular(body, dice.Direction().Times(body.Radius*dice.Roll(1.15, 4)))
		motion.Velocity = motion.Velocity.Step(dice.Direction(), motion.Velocity.Len()*dice.Roll(0, 1.5))
		whole.Put(body, motion, space.Axes)
		ticks := int64(5000)
		if whole.Player.Coasting && whole.Ship.Conic(body.GM).Apoapsis > 1e30 {
			ticks = 10 * space.Day * Hz
		}
		parts := whole
		whole.advance(ticks, 6000, Controls{})

		for parts.Tick < whole.Tick {
			parts.Advance(min(1+int64(dice.Roll(0, float64(whole.Tick)/3)), whole.Tick-parts.Tick))
			loaded, err := Load(saved(t, parts))
			if err != nil {
				t.Fatal(err)
			}
			parts = loaded
		}
		if got, want := saved(t, parts), saved(t, whole); got != want {
			t.Fatalf("flight %d from %s, in parts:\n%s\nand whole:\n%s", i, body.Name, got, want)
		}
	}
}

func TestAWarpDoesNotJumpOverAMoon(t *testing.T) {
	w := New(universe.New(1))
	luna := w.TargetBody()
	near := luna.Orbit.At(0).Plus(space.Motion{Position: space.Vec{X: 3e7, Z: 2e8}, Velocity: space.Vec{Z: -5000}})
	w.Put(w.Body, near, space.Axes)
	if w.Advance(40000 * Hz); w.Body != luna {
		t.Errorf("the ship is with %s", w.Body.Name)
	}
}

func TestAShipCoastsToAnotherStar(t *testing.T) {
	w := New(universe.New(1))
	way := w.Galaxy.AlphaCentauri().Star.Position
	w.Put(w.Galaxy.Sol(), space.Motion{Position: way.Unit().Times(100 * space.AU), Velocity: way.Times(1 / (100 * space.Year)).Plus(space.Vec{Z: 1e5})}, space.Axes)
	if w.Advance(90 * space.Year * Hz); w.Body != w.Galaxy.AlphaCentauri() {
		t.Errorf("the ship is with %s", w.Body.Name)
	}
}
