// Package space is the geometry that the game stands on. Lengths are metres, and angles radians.
package space

import (
	"fmt"
	"math"

	"example.com/framestep/engine/portable"
)

// Units, in metres, seconds and radians.
const (
	Km        = 1000.0
	AU        = 149_597_870_700.0
	LightYear = 9_460_730_472_580_800.0
	Day       = 86400.0
	Year      = 365.25 * Day
	Degree    = math.Pi / 180
)

// Vec is a point or a direction. It is a struct because the compiler keeps no array in registers.
type Vec struct{ X, Y, Z float64 }

// Plus gives the sum.
func (v Vec) Plus(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Minus gives the difference.
func (v Vec) Minus(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Times scales it.
func (v Vec) Times(factor float64) Vec { return Vec{v.X * factor, v.Y * factor, v.Z * factor} }

// Step gives v + w × factor.
func (v Vec) Step(w Vec, factor float64) Vec {
	return Vec{v.X + w.X*factor, v.Y + w.Y*factor, v.Z + w.Z*factor}
}

// Dot gives the dot product.
func (v Vec) Dot(w Vec) float64 { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }

// Cross gives the cross product.
func (v Vec) Cross(w Vec) Vec { return Vec{v.Y*w.Z - v.Z*w.Y, v.Z*w.X - v.X*w.Z, v.X*w.Y - v.Y*w.X} }

// Len gives its length.
func (v Vec) Len() float64 { return math.Sqrt(v.X*v.X + v.Y*v.Y + v.Z*v.Z) }

// Unit gives its direction. That of the zero vector is zero.
func (v Vec) Unit() Vec { return v.Times(1 / (v.Len() + 1e-300)) }

// Across gives the direction of its part at right angles to the unit vector axis, or any such direction
// if it has no such part.
func (v Vec) Across(axis Vec) Vec {
	for _, tried := range [...]Vec{v.Unit(), {Z: 1}} {
		if part := tried.Step(axis, -tried.Dot(axis)); part.Dot(part) > 1e-18 {
			return part.Unit()
		}
	}
	return Vec{X: 1}
}

// Toward turns a unit vector by angle towards another that is at right angles to it.
func (v Vec) Toward(w Vec, angle float64) Vec {
	sin, cos := portable.Sincos(angle)
	return v.Times(cos).Step(w, sin)
}

// Angle gives the angle between two vectors of any length.
func (v Vec) Angle(w Vec) float64 { return portable.Atan2(v.Cross(w).Len(), v.Dot(w)) }

// Elevation gives its angle over the plane whose normal is up.
func (v Vec) Elevation(up Vec) float64 { return math.Pi/2 - v.Angle(up) }

// Polar gives the direction at a latitude and a longitude in degrees. Z is the pole.
func Polar(latitude, longitude float64) Vec {
	return Vec{X: 1}.Toward(Vec{Y: 1}, longitude*Degree).Toward(Vec{Z: 1}, latitude*Degree)
}

// LatLon is the reverse of Polar.
func (v Vec) LatLon() (latitude, longitude float64) {
	return v.Elevation(Vec{Z: 1}) / Degree, portable.Atan2(v.Y, v.X) / Degree
}

// Clamp keeps x between least and most.
func Clamp(x, least, most float64) float64 {
	if x < least {
		return least
	} else if x > most {
		return most
	}
	return x
}

// Ease goes smoothly from 0 to 1 as x goes from start to end, which may be the lesser.
func Ease(start, end, x float64) float64 {
	share := Clamp((x-start)/(end-start), 0, 1)
	return share * share * (3 - 2*share)
}

// Mix gives the number that is share of the way from start to end.
func Mix(start, end, share float64) float64 { return start + (end-start)*share }

// Within refuses a value that is NaN, or outside least and most.
func Within(name string, value, least, most float64) error {
	if value >= least && value <= most {
		return nil
	}
	return fmt.Errorf("%s is %v. Give a number from %.6g to %.6g", name, value, least, most)
}

// Distance writes a length in the unit that suits it.
func Distance(metres float64) string {
	switch size := math.Abs(metres); {
	case size < 10*Km:
		return fmt.Sprintf("%.0f m", metres)
	case size < 1000*Km:
		return fmt.Sprintf("%.1f km", metres/Km)
	case size < 999_999*Km:
		whole := int(math.Round(metres / Km))
		return fmt.Sprintf("%d,%03d km", whole/1000, max(whole, -whole)%1000)
	case size < 0.05*AU:
		return fmt.Sprintf("%.2fM km", metres/Km/1e6)
	case size < 0.05*LightYear:
		return fmt.Sprintf("%.2f AU", metres/AU)
	}
	return fmt.Sprintf("%.2f ly", metres/LightYear)
}
