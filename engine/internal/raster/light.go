package raster

import (
	"image/color"

	"example.com/framestep/engine/internal/srgb"
	"example.com/framestep/engine/scene"
)

// light is red, green and blue in linear light.
type light [3]float32

func linear(c color.NRGBA) light { return light{srgb.Linear(c.R), srgb.Linear(c.G), srgb.Linear(c.B)} }

func (l light) times(other light) light {
	return light{l[0] * other[0], l[1] * other[1], l[2] * other[2]}
}

func (l light) plus(other light, share float32) light {
	return light{l[0] + other[0]*share, l[1] + other[1]*share, l[2] + other[2]*share}
}

// lighting is the lights of a scene, in the camera's space.
type lighting struct {
	ambient light
	suns    []sun
}

type sun struct {
	towards scene.Vec3
	light   light
}

func (l *lighting) add(source *scene.Object, from scene.Vec3) {
	if intensity := float32(source.Intensity); source.Kind() == scene.AmbientLight {
		l.ambient = l.ambient.plus(linear(source.Color), intensity)
	} else {
		l.suns = append(l.suns, sun{from.Normalize(), light{}.plus(linear(source.Color), intensity)})
	}
}

// on gives the light that a matt white surface returns. normal may have any length.
func (l *lighting) on(normal scene.Vec3) light {
	total, length := l.ambient, normal.Len()
	for _, sun := range l.suns {
		if slant := sun.towards.Dot(normal) / length; slant > 0 {
			total = total.plus(sun.light, float32(slant))
		}
	}
	return total
}
