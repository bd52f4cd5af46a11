package portable

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"math/rand/v2"
	"testing"
)

type function func(x, y float64) float64

func unary(f func(float64) float64) function { return func(x, _ float64) float64 { return f(x) } }

var functions = []struct {
	name        string
	ours, maths function
	// Arguments reach to ±2^scale. The results may differ by tolerance times the larger of theirs and floor.
	scale            int
	tolerance, floor float64
}{
	{"Sin", unary(Sin), unary(math.Sin), 40, 1e-15, 1},
	{"Cos", unary(Cos), unary(math.Cos), 40, 1e-15, 1},
	{"Tan", unary(Tan), unary(math.Tan), 0, 1e-15, 0},
	{"Asin", unary(Asin), unary(math.Asin), 1, 1e-14, 0},
	{"Acos", unary(Acos), unary(math.Acos), 1, 1e-14, 1},
	{"Atan", unary(Atan), unary(math.Atan), 40, 1e-15, 0},
	{"Atan2", Atan2, math.Atan2, 40, 1e-15, 0},
	{"Exp", unary(Exp), unary(math.Exp), 9, 1e-15, 0},
	{"Log", unary(Log), unary(math.Log), 900, 1e-15, 0},
	{"Pow", Pow, math.Pow, 5, 1e-14, 0},
	{"Cbrt", unary(Cbrt), unary(math.Cbrt), 900, 1e-15, 0},
	{"Hypot", Hypot, math.Hypot, 900, 1e-15, 0},
}

func arguments(scale int) [][2]float64 {
	random := rand.New(rand.NewPCG(1, 2))
	draw := func() float64 {
		return math.Ldexp(float64(random.Int64N(1<<53)-1<<52), scale-52-random.IntN(scale+8))
	}
	pairs := make([][2]float64, 20000)
	for i := range pairs {
		pairs[i] = [2]float64{draw(), draw()}
	}
	edges := []float64{0, math.Copysign(0, -1), 1, -1, 0.5, 2, -3, math.Inf(1), math.Inf(-1), math.NaN()}
	for _, x := range edges {
		for _, y := range edges {
			pairs = append(pairs, [2]float64{x, y})
		}
	}
	return pairs
}

func TestTheyAgreeWithPackageMath(t *testing.T) {
	for _, f := range functions {
		for _, pair := range arguments(f.scale) {
			got, want := f.ours(pair[0], pair[1]), f.maths(pair[0], pair[1])
			near := got == want || math.Abs(got-want) <= f.tolerance*max(math.Abs(want), f.floor)
			if math.IsNaN(got) && math.IsNaN(want) || near && math.Signbit(got) == math.Signbit(want) {
				continue
			}
			t.Errorf("%s%v = %v, want %v", f.name, pair, got, want)
			break
		}
	}
}

func TestWholePowersAreExact(t *testing.T) {
	for _, tc := range [][3]float64{{10, 3, 1000}, {-2, 5, -32}, {2, -2, 0.25}, {2, 60, 1 << 60}, {-1, 1e300, 1}} {
		if got := Pow(tc[0], tc[1]); got != tc[2] {
			t.Errorf("Pow(%v, %v) = %v", tc[0], tc[1], got)
		}
	}
}

// Games keep hashes that rest on these bits, so they may depend on neither the platform nor the release.
func TestTheBitsNeverChange(t *testing.T) {
	var results []byte
	for _, f := range functions {
		for _, pair := range arguments(f.scale) {
			if result := f.ours(pair[0], pair[1]); !math.IsNaN(result) {
				results = binary.LittleEndian.AppendUint64(results, math.Float64bits(result))
			}
		}
	}
	if got := crc32.ChecksumIEEE(results); got != 0x38a1809c {
		t.Errorf("the results have the checksum %#x", got)
	}
}
