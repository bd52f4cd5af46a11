package portable

import "math"

// ln 2 in two parts. The first has 32 bits, so that its product with any exponent is exact.
const (
	ln2High = 0x1.62e42feep-1
	ln2Low  = math.Ln2 - ln2High
)

var (
	// (eˣ − 1 − x) / x², as a series in x.
	expTerms = []float64{
		1. / 2, 1. / 6, 1. / 24, 1. / 120, 1. / 720, 1. / 5040, 1. / 40320, 1. / 362880, 1. / 3628800, 1. / 39916800,
		1. / 479001600, 1. / 6227020800,
	}
	// (artanh(x) − x) / x³, as a series in x².
	artanhTerms = []float64{1. / 3, 1. / 5, 1. / 7, 1. / 9, 1. / 11, 1. / 13, 1. / 15, 1. / 17, 1. / 19, 1. / 21}
)

// Exp gives eˣ.
func Exp(x float64) float64 {
	switch {
	case math.IsNaN(x):
		return x
	case x > 710:
		return math.Inf(1)
	case x < -746:
		return 0
	}
	twos := math.Floor(float64(x*math.Log2E) + 0.5)
	rest := x - float64(twos*ln2High) - float64(twos*ln2Low)
	return math.Ldexp(1+(rest+float64(rest*rest*polynomial(rest, expTerms))), int(twos))
}

// Log gives the natural logarithm of x.
func Log(x float64) float64 {
	switch {
	case x == 0:
		return math.Inf(-1)
	case x < 0:
		return math.NaN()
	case math.IsNaN(x) || math.IsInf(x, 1):
		return x
	}
	fraction, twos := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, twos = 2*fraction, twos-1
	}
	ratio := (fraction - 1) / (fraction + 1)
	square := ratio * ratio
	half := ratio + float64(ratio*square*polynomial(square, artanhTerms))
	return float64(float64(twos)*ln2High) + (half + half + float64(float64(twos)*ln2Low))
}

// Pow gives x to the power y. Its error grows with |y| and with the logarithm of the result.
func Pow(x, y float64) float64 {
	whole, fraction := math.Modf(math.Abs(y))
	if x == 0 || math.IsInf(x, 0) || math.IsInf(y, 0) || math.IsNaN(x) || math.IsNaN(y) || x < 0 && fraction != 0 {
		return math.Pow(x, y) // 0, 1, an infinity or NaN
	}
	size := math.Abs(x)
	power := 1.0
	if logarithm := Log(size); whole > 64 || math.Abs(y*logarithm) > 700 {
		power = Exp(y * logarithm)
	} else {
		// Multiplying keeps powers such as 10³ exact.
		for bits := int(whole); bits > 0; bits, size = bits/2, size*size {
			if bits%2 == 1 {
				power *= size
			}
		}
		if power *= Exp(fraction * logarithm); y < 0 {
			power = 1 / power
		}
	}
	if x < 0 && math.Mod(whole, 2) == 1 {
		return -power
	}
	return float64(power)
}

// Cbrt gives the cube root of x.
func Cbrt(x float64) float64 {
	if x == 0 || math.IsInf(x, 0) {
		return x
	}
	root := math.Copysign(Exp(Log(math.Abs(x))/3), x)
	return root + (x/(root*root)-root)/3
}
