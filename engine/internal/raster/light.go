package raster

import "example.com/framestep/engine/scene"

// lighting is the lights of a scene, in the camera's space.
type lighting struct {
	ambient scene.Light
	suns    []sun
}

type sun struct {
	towards scene.Vec3
	light   scene.Light
}

func (l *lighting) add(source *scene.Object, from scene.Vec3) {
	if light := scene.Linear(source.Color).Scale(float32(source.Intensity)); source.Kind() == scene.AmbientLight {
		l.ambient = l.ambient.Plus(light)
	} else {
		l.suns = append(l.suns, sun{from.Normalize(), light})
	}
}

// on gives the light that a matt white surface returns. normal may have any length.
func (l *lighting) on(normal scene.Vec3) scene.Light {
	total, length := l.ambient, normal.Len()
	for _, sun := range l.suns {
		if slant := sun.towards.Dot(normal) / length; slant > 0 {
			total = total.Plus(sun.light.Scale(float32(slant)))
		}
	}
	return total
}
