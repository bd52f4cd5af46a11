// Package portable is floating-point mathematics that gives the same bits on every platform.
//
// Package math uses a processor's own instructions where it can, so its Exp, Log, Pow, Hypot and others
// differ in the last bit between amd64, arm64 and WebAssembly. These functions use only arithmetic that
// IEEE 754 fixes, and round every product so that no compiler fuses it into a sum. They are within a few
// units in the last place of the true value, and treat zeros, infinities and NaN as package math does.
//
// Sqrt, Abs, Floor, Ceil, Round, Trunc, Mod and FMA of package math are exact, and need no replacement.
package portable

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// polynomial gives terms[0] + terms[1]·x + terms[2]·x² + …
func polynomial(x float64, terms []float64) float64 {
	sum := 0.0
	for _, term := range slices.Backward(terms) {
		sum = float64(sum*x) + term
	}
	return sum
}

// Hypot gives √(x² + y²), without overflow on the way.
func Hypot(x, y float64) float64 {
	if math.IsInf(x, 0) || math.IsInf(y, 0) {
		return math.Inf(1)
	}
	long, short := max(math.Abs(x), math.Abs(y)), min(math.Abs(x), math.Abs(y))
	if long == 0 {
		return 0
	}
	ratio := short / long
	return float64(long * math.Sqrt(1+float64(ratio*ratio)))
}

// Rotation gives the turn by angle about an axis of length 1. It replaces mgl64.QuatRotate.
func Rotation(angle float64, axis mgl64.Vec3) mgl64.Quat {
	sin, cos := Sincos(angle / 2)
	return mgl64.Quat{W: cos, V: axis.Mul(sin)}
}
