package space

import (
	"math"
	"testing"

	"example.com/framestep/engine/portable"
)

// Paths are drawn from circles to fast hyperbolas, a third of them all but parabolic.
func TestAFallKeepsItsEnergyAndMayBeSplitAnywhere(t *testing.T) {
	const gm = 4e14
	dice := Dice(1)
	for i := range 20000 {
		start := Motion{Position: dice.Direction().Times(portable.Exp(dice.Roll(15, 21)))}
		escape := math.Sqrt(2 * gm / start.Position.Len())
		speed := [...]float64{dice.Roll(0.2, 1), 1 + dice.Roll(-1e-6, 1e-6), portable.Exp(dice.Roll(0, 6))}[i%3]
		start.Velocity = dice.Direction().Times(speed * escape)
		seconds, share := portable.Exp(dice.Roll(-4, 18)), dice.Roll(0, 1)

		end := start.After(seconds, gm)
		energy := func(m Motion) float64 { return m.Velocity.Dot(m.Velocity)/2 - gm/m.Position.Len() }
		if drift := math.Abs(energy(end)-energy(start)) / max(end.Velocity.Dot(end.Velocity), escape*escape); !(drift < 1e-6) {
			t.Fatalf("%+v after %v s: the energy is off by %g", start, seconds, drift)
		}
		split := start.After(share*seconds, gm).After((1-share)*seconds, gm)
		if miss := split.Position.Minus(end.Position).Len() / end.Position.Len(); !(miss < 1e-5) {
			t.Fatalf("%+v after %v s: two parts end %g away", start, seconds, miss)
		}
	}
}

func TestAnEllipseIsAFreeFall(t *testing.T) {
	orbit := Ellipse{Plane: Level(Polar(20, 30)), Axis: 1e9, Eccentricity: 0.3, Anomaly: 1, Rate: 1e-5}
	fallen := orbit.At(0).After(1e6, 1e17)
	if miss := fallen.Minus(orbit.At(1e6)); miss.Position.Len() > 1e-3 || miss.Velocity.Len() > 1e-6 {
		t.Errorf("they differ by %+v", miss)
	}
}
