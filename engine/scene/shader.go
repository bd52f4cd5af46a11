package scene

import (
	"image/color"

	"example.com/framestep/engine/internal/srgb"
)

// Light is red, green and blue in linear light, where 1 is the most that a screen shows.
type Light struct{ R, G, B float32 }

// Plus gives the sum of two lights.
func (l Light) Plus(other Light) Light { return Light{l.R + other.R, l.G + other.G, l.B + other.B} }

// Times gives the light that a surface or a filter of the other's colour leaves of it.
func (l Light) Times(other Light) Light { return Light{l.R * other.R, l.G * other.G, l.B * other.B} }

// Scale makes it brighter or dimmer.
func (l Light) Scale(factor float32) Light { return Light{l.R * factor, l.G * factor, l.B * factor} }

// Mix gives the light that is share of the way to the other.
func (l Light) Mix(other Light, share float32) Light {
	return Light{l.R + (other.R-l.R)*share, l.G + (other.G-l.G)*share, l.B + (other.B-l.B)*share}
}

// Linear gives the light of an sRGB colour, without its alpha.
func Linear(c color.NRGBA) Light { return Light{srgb.Linear(c.R), srgb.Linear(c.G), srgb.Linear(c.B)} }

// Color gives the opaque sRGB colour that is nearest to it.
func (l Light) Color() color.NRGBA {
	return color.NRGBA{R: srgb.Byte(l.R), G: srgb.Byte(l.G), B: srgb.Byte(l.B), A: 255}
}

// Fragment is the point of a surface that one pixel shows. At an edge it may lie just outside its triangle.
type Fragment struct {
	// Offset leads from the camera to the point, in the world's axes.
	Offset Vec3
	// U and V are those of the geometry, or 0.
	U, V float32
	// Light is what the point would show without a shader: its colours, texture and lighting.
	Light Light
}

// Shader gives the light that a point sends to the camera. On a translucent object, cover is the share of
// what lies behind that it hides: 1 for a wall, 0 for a glow. The alphas of colour and texture are not used.
//
// It runs only when a picture is drawn, on many goroutines at once, and must change nothing.
type Shader func(at Fragment) (light Light, cover float32)
