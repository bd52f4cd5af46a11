package raster

import (
	"math"

	"example.com/framestep/engine/internal/srgb"
	"example.com/framestep/engine/scene"
)

// A colour is four premultiplied sRGB bytes in a uint32, red lowest. widen gives each of them 16 bits
// of a uint64, so that one operation works on all four.
const (
	lanes    = 0x0001_0001_0001_0001
	lowBytes = 0xff * lanes
)

func widen(colour uint32) uint64 { return (uint64(colour) | uint64(colour)<<24) & lowBytes }

func narrow(wide uint64) uint32 { return uint32(wide&lowBytes | wide&lowBytes>>24) }

// fade multiplies colour by share / 255, rounded.
func fade(colour, share uint32) uint32 {
	wide := widen(colour)*uint64(share) + 128*lanes
	return narrow((wide + wide>>8&lowBytes) >> 8)
}

func over(top, under uint32) uint32 { return top + fade(under, 255-top>>24) }

func pack(red, green, blue, alpha float32) uint32 {
	colour := uint32(srgb.Byte(red)) | uint32(srgb.Byte(green))<<8 | uint32(srgb.Byte(blue))<<16 | 255<<24
	if alpha < 1 {
		return fade(colour, uint32(alpha*255+0.5))
	}
	return colour
}

// packGlow packs light that is added to what cover leaves. No byte may pass the alpha, so a glow hides as
// much as it is bright.
func packGlow(light scene.Light, cover float32) uint32 {
	red, green, blue := uint32(srgb.Byte(light.R)), uint32(srgb.Byte(light.G)), uint32(srgb.Byte(light.B))
	alpha := max(red, green, blue)
	if cover > 0 {
		alpha = max(alpha, uint32(min(cover, 1)*255+0.5))
	}
	return red | green<<8 | blue<<16 | alpha<<24
}

// shader gives the colours of one triangle.
type shader struct {
	slot          uint32 // the triangle's number plus 1
	isEven        bool   // it has one colour all over
	even          uint32
	alpha         float32
	a, b, c       *vertex
	second, third gradient
	shrinks       [3]float64
	texture       *scene.Texture
	footprint     float64 // times the cube of the distance, the area of the texture in a pixel

	custom      scene.Shader
	translucent bool
	offsets     [3]scene.Vec3 // for custom: from the camera to a, and from a to b and c, in the world's axes
}

// shaders keeps the ones last used.
type shaders [64]shader

func (cache *shaders) of(r *Renderer, slot uint32) *shader {
	s := &cache[slot%uint32(len(cache))]
	if s.slot != slot {
		s.start(r, slot)
	}
	return s
}

func (s *shader) start(r *Renderer, slot uint32) {
	triangle := &r.triangles[slot-1]
	item := &r.items[triangle.item]
	a, b, c := &r.vertices[triangle.corners[0]], &r.vertices[triangle.corners[1]], &r.vertices[triangle.corners[2]]
	s.slot, s.a, s.b, s.c, s.alpha, s.texture = slot, a, b, c, float32(item.Color.A)/255, item.Texture
	if s.custom, s.translucent = item.Shader, item.translucent; s.custom != nil {
		s.offsets = [3]scene.Vec3{r.toWorld.Mul3x1(a.view), r.toWorld.Mul3x1(b.view.Sub(a.view)), r.toWorld.Mul3x1(c.view.Sub(a.view))}
	}
	colour := [3]float32(a.attributes[:3])
	isPlain := s.texture == nil && s.custom == nil
	if s.isEven = isPlain && colour == [3]float32(b.attributes[:3]) && colour == [3]float32(c.attributes[:3]); s.isEven {
		s.even = pack(colour[0], colour[1], colour[2], s.alpha)
		return
	}
	s.second, s.third = basis(a, b, c)
	s.shrinks = [3]float64{r.lens.shrink(a), r.lens.shrink(b), r.lens.shrink(c)}
	if s.texture != nil {
		side := func(v *vertex, i int) float64 { return float64(v.attributes[i] - a.attributes[i]) }
		onTexture, perPixel := side(b, 3)*side(c, 4)-side(c, 3)*side(b, 4), s.second.across*s.third.down-s.second.down*s.third.across
		s.footprint = math.Abs(onTexture*perPixel) * s.shrinks[0] * s.shrinks[1] * s.shrinks[2]
	}
}

func (s *shader) at(x, y float64) uint32 {
	if s.isEven {
		return s.even
	}
	return s.interpolate(x-s.a.x, y-s.a.y)
}

func (s *shader) interpolate(dx, dy float64) uint32 {
	second, third := dx*s.second.across+dy*s.second.down, dx*s.third.across+dy*s.third.down
	distance := 1 / ((1-second-third)*s.shrinks[0] + second*s.shrinks[1] + third*s.shrinks[2])
	second, third = second*s.shrinks[1]*distance, third*s.shrinks[2]*distance
	toB, toC := float32(second), float32(third)
	a, b, c := &s.a.attributes, &s.b.attributes, &s.c.attributes
	attribute := func(i int) float32 { return a[i] + (b[i]-a[i])*toB + (c[i]-a[i])*toC }
	light, alpha := scene.Light{R: attribute(0), G: attribute(1), B: attribute(2)}, s.alpha
	if s.texture != nil {
		texel := s.texture.Sample(float64(attribute(3)), float64(attribute(4)), s.footprint*distance*distance*distance)
		light, alpha = light.Times(scene.Light{R: texel[0], G: texel[1], B: texel[2]}), alpha*texel[3]
	}
	if s.custom == nil {
		return pack(light.R, light.G, light.B, alpha)
	}
	offset := func(i int) float64 { return s.offsets[0][i] + s.offsets[1][i]*second + s.offsets[2][i]*third }
	light, cover := s.custom(scene.Fragment{Offset: scene.Vec3{offset(0), offset(1), offset(2)}, U: attribute(3), V: attribute(4), Light: light})
	if s.translucent {
		return packGlow(light, cover)
	}
	return pack(light.R, light.G, light.B, 1)
}
