// Package srgb converts between sRGB bytes and linear light.
package srgb

import "example.com/framestep/engine/portable"

// steps is fine enough that every byte survives the trip to linear light and back.
const steps = 4096

var toLinear, toByte = tables()

func tables() (linear *[256]float32, bytes *[steps + 1]uint8) {
	linear, bytes = new([256]float32), new([steps + 1]uint8)
	step := 0
	for level := range linear {
		linear[level] = float32(decode(float64(level) / 255))
		for limit := decode((float64(level)+0.5)/255) * steps; step <= steps && float64(step) < limit; step++ {
			bytes[step] = uint8(level)
		}
	}
	return linear, bytes
}

func decode(level float64) float64 {
	if level <= 0.04045 {
		return level / 12.92
	}
	return portable.Pow((level+0.055)/1.055, 2.4)
}

// Linear gives the light of an sRGB byte, from 0 to 1.
func Linear(level uint8) float32 { return toLinear[level] }

// Byte gives the sRGB byte for an amount of light. More than 1 counts as 1, and NaN as 0.
func Byte(light float32) uint8 {
	switch {
	case light >= 1:
		return 255
	case light > 0:
		return toByte[int(light*steps+0.5)]
	}
	return 0
}
