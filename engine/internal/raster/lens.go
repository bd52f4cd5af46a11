package raster

import "example.com/framestep/engine/scene"

// vertex is a corner in the camera's space, and on screen if it is not before the near plane.
type vertex struct {
	view scene.Vec3
	x, y float64 // in pixels
	// nearness is linear on screen and falls with distance. In perspective it is 1 / distance, which
	// keeps its relative precision over any range.
	nearness float64
	attributes
}

// attributes vary over a triangle: red, green and blue in linear light, then u and v.
type attributes [5]float32

// lens takes the camera's space to the screen.
type lens struct {
	perspective      bool
	near, far        float64
	scaleX, scaleY   float64
	originX, originY float64
	unit             float64 // pixels in a logical unit
}

func newLens(frame Frame, camera *scene.Camera) lens {
	centre, half := camera.Window()
	scaleX, scaleY := frame.Width/2/half.X(), -frame.Height/2/half.Y()
	return lens{
		perspective: camera.Projection() != scene.Orthographic, near: camera.Near, far: camera.Far,
		scaleX: scaleX, originX: frame.X + frame.Width/2 - centre.X()*scaleX,
		scaleY: scaleY, originY: frame.Y + frame.Height/2 - centre.Y()*scaleY,
		unit: frame.Scale,
	}
}

func (l *lens) nearness(distance float64) float64 {
	if l.perspective {
		return 1 / distance
	}
	return l.far - distance
}

// shrink gives how large things look at v, compared with a distance of 1.
func (l *lens) shrink(v *vertex) float64 {
	if l.perspective {
		return v.nearness
	}
	return 1
}

func (l *lens) project(v *vertex) {
	v.nearness = l.nearness(-v.view[2])
	shrink := l.shrink(v)
	v.x, v.y = l.originX+v.view[0]*shrink*l.scaleX, l.originY+v.view[1]*shrink*l.scaleY
}

func (l *lens) sees(v *vertex) bool { return -v.view[2] >= l.near }

// crossing gives the point at which an edge meets the near plane. Both triangles on an edge get the same.
func (l *lens) crossing(seen, unseen *vertex) vertex {
	share := (-l.near - seen.view[2]) / (unseen.view[2] - seen.view[2])
	cut := vertex{view: seen.view.Add(unseen.view.Sub(seen.view).Mul(share))}
	cut.view[2] = -l.near
	for i, start := range seen.attributes {
		cut.attributes[i] = start + (unseen.attributes[i]-start)*float32(share)
	}
	l.project(&cut)
	return cut
}

// faces tells whether the camera sees the front of a triangle.
func (l *lens) faces(corner, normal scene.Vec3) bool {
	if l.perspective {
		return normal.Dot(corner) < 0
	}
	return normal[2] > 0
}
