package space

import "math"

// Dice is a stream of random numbers, which its value decides.
type Dice uint64

// With gives another stream for each key.
func (d Dice) With(key int64) Dice {
	x := (uint64(d) ^ uint64(key)) * 0x9e3779b97f4a7c15
	x = (x ^ x>>32) * 0xd6e8feb86659fd93
	return Dice(x ^ x>>32 + 0x632be59bd9b4e019)
}

// Roll gives the next number from least up to most.
func (d *Dice) Roll(least, most float64) float64 {
	*d = d.With(1)
	return Mix(least, most, float64(int64(*d>>11))/(1<<53))
}

// Pick gives the next whole number from 0 to count − 1.
func (d *Dice) Pick(count int) int { return int(d.Roll(0, float64(count))) }

// Direction gives the next point on the unit sphere.
func (d *Dice) Direction() Vec {
	for {
		if v := (Vec{d.Roll(-1, 1), d.Roll(-1, 1), d.Roll(-1, 1)}); v.Len() < 1 {
			return v.Unit()
		}
	}
}

// Each axis of the lattice has an odd multiplier, so that a corner's hash is a sum.
const strideX, strideY, strideZ = 0x8da6b343_d1b54a33, 0xd8163841_aef17503, 0xcb1ab31f_f1357aeb

// Cell gives a stream for the unit cube that holds p, and where in it p is.
func (d Dice) Cell(p Vec) (Dice, Vec) {
	x, y, z := math.Floor(p.X), math.Floor(p.Y), math.Floor(p.Z)
	return d + Dice(int64(x))*strideX + Dice(int64(y))*strideY + Dice(int64(z))*strideZ, Vec{p.X - x, p.Y - y, p.Z - z}
}

var gradients = func() (table [256]Vec) {
	dice := Dice(1)
	for i := range table {
		table[i] = dice.Direction().Times(2)
	}
	return table
}()

func slope(corner Dice, x, y, z float64) float64 {
	gradient := &gradients[(corner^corner>>29)*0xbf58476d1ce4e5b9>>56]
	return gradient.X*x + gradient.Y*y + gradient.Z*z
}

// Noise gives smooth gradient noise of about ±1, with a bump for each unit of p.
func (d Dice) Noise(p Vec) float64 {
	cell, in := d.Cell(p)
	x, y, z := in.X, in.Y, in.Z
	u, v, w := x*x*(3-2*x), y*y*(3-2*y), z*z*(3-2*z)
	near := Mix(
		Mix(slope(cell, x, y, z), slope(cell+strideX, x-1, y, z), u),
		Mix(slope(cell+strideY, x, y-1, z), slope(cell+strideY+strideX, x-1, y-1, z), u), v)
	cell, z = cell+strideZ, z-1
	far := Mix(
		Mix(slope(cell, x, y, z), slope(cell+strideX, x-1, y, z), u),
		Mix(slope(cell+strideY, x, y-1, z), slope(cell+strideY+strideX, x-1, y-1, z), u), v)
	return Mix(near, far, w)
}

// Finer doubles it and turns it, so that the lattices of two octaves never line up.
func (v Vec) Finer() Vec {
	return Vec{1.6*v.Y + 1.2*v.Z + 0.31, -1.6*v.X + 0.72*v.Y - 0.96*v.Z + 0.57, -1.2*v.X - 0.96*v.Y + 1.28*v.Z + 0.83}
}

// Fractal adds up octaves of noise, each gain times as strong as the last.
func (d Dice) Fractal(p Vec, octaves int, gain float64) (sum float64) {
	for strength := 1.0; octaves > 0; octaves, strength, p = octaves-1, strength*gain, p.Finer() {
		sum += strength * d.Noise(p)
	}
	return sum
}
