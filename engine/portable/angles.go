package portable

import "math"

// π/2 in three parts. The first two have 33 bits, so that their products with a count of quarter turns
// below 2²⁰ are exact.
const (
	quarterHigh   = 0x1.921fb544p+0
	quarterMiddle = 0x1.0b4611a6p-34
	quarterLow    = math.Pi/2 - quarterHigh - quarterMiddle
)

// Taylor series in x², without their first terms.
var (
	sinTerms = []float64{
		-1. / 6, 1. / 120, -1. / 5040, 1. / 362880, -1. / 39916800, 1. / 6227020800, -1. / 1307674368000, 1. / 355687428096000,
	}
	cosTerms = []float64{
		-1. / 2, 1. / 24, -1. / 720, 1. / 40320, -1. / 3628800, 1. / 479001600, -1. / 87178291200, 1. / 20922789888000,
	}
	atanTerms = []float64{
		-1. / 3, 1. / 5, -1. / 7, 1. / 9, -1. / 11, 1. / 13, -1. / 15, 1. / 17, -1. / 19, 1. / 21,
		-1. / 23, 1. / 25, -1. / 27, 1. / 29, -1. / 31, 1. / 33, -1. / 35, 1. / 37, -1. / 39, 1. / 41,
	}
)

// reduce splits a finite angle into quarter turns and a rest of about ±π/4 at most.
func reduce(x float64) (quarters int64, rest float64) {
	if math.Abs(x) > 1<<45 {
		x = math.Mod(x, 2*math.Pi)
	}
	count := math.Floor(float64(x*(2/math.Pi)) + 0.5)
	if math.Abs(count) < 1<<20 {
		return int64(count), x - float64(count*quarterHigh) - float64(count*quarterMiddle) - float64(count*quarterLow)
	}
	return int64(count), math.FMA(-count, quarterLow, math.FMA(-count, quarterMiddle, math.FMA(-count, quarterHigh, x)))
}

// Sincos gives the sine and the cosine of x radians. Past 2⁴⁵, their error is that of x's own last bit.
func Sincos(x float64) (sin, cos float64) {
	switch {
	case x == 0:
		return x, 1
	case math.IsNaN(x) || math.IsInf(x, 0):
		return math.NaN(), math.NaN()
	}
	quarters, rest := reduce(x)
	square := rest * rest
	sin = rest + float64(rest*square*polynomial(square, sinTerms))
	cos = 1 + float64(square*polynomial(square, cosTerms))
	if quarters&1 != 0 {
		sin, cos = cos, -sin
	}
	if quarters&2 != 0 {
		sin, cos = -sin, -cos
	}
	return sin, cos
}

// Sin gives the sine of x radians.
func Sin(x float64) float64 {
	sin, _ := Sincos(x)
	return sin
}

// Cos gives the cosine of x radians.
func Cos(x float64) float64 {
	_, cos := Sincos(x)
	return cos
}

// Tan gives the tangent of x radians.
func Tan(x float64) float64 {
	sin, cos := Sincos(x)
	return sin / cos
}

// Atan gives the angle from −π/2 to π/2 whose tangent is x.
func Atan(x float64) float64 {
	base, rest := 0.0, math.Abs(x)
	switch {
	case rest > math.Sqrt2+1:
		base, rest = math.Pi/2, -1/rest
	case rest > math.Sqrt2-1:
		base, rest = math.Pi/4, (rest-1)/(rest+1)
	}
	square := rest * rest
	return math.Copysign(base+(rest+float64(rest*square*polynomial(square, atanTerms))), x)
}

// Atan2 gives the angle of the point (x, y), from −π to π.
func Atan2(y, x float64) float64 {
	slope := math.Abs(y / x)
	switch {
	case x == 0 && y == 0:
		slope = 0
	case math.IsInf(x, 0) && math.IsInf(y, 0):
		slope = 1
	}
	angle := Atan(slope)
	if math.Signbit(x) {
		angle = math.Pi - angle
	}
	return math.Copysign(angle, y)
}

// Asin gives the angle from −π/2 to π/2 whose sine is x.
func Asin(x float64) float64 { return Atan2(x, math.Sqrt((1-x)*(1+x))) }

// Acos gives the angle from 0 to π whose cosine is x.
func Acos(x float64) float64 { return Atan2(math.Sqrt((1-x)*(1+x)), x) }
