package scene

import (
	"math"

	"example.com/framestep/engine/portable"
	"github.com/go-gl/mathgl/mgl64"
)

// Projection is the kind of a camera.
type Projection string

// The kinds of camera.
const (
	Perspective  Projection = "perspective"
	Orthographic Projection = "orthographic"
)

// Camera looks along its own −Z. Its scale is ignored.
type Camera struct {
	Transform
	// Near and Far are the distances between which things are seen.
	Near, Far float64
	// Zoom magnifies the picture.
	Zoom float64
	// FOV is the vertical field of view in degrees, and Aspect the width over the height.
	// Both are 0 for an orthographic camera.
	FOV, Aspect float64
	// Left, Right, Top and Bottom bound what an orthographic camera sees. They are 0 for a perspective one.
	Left, Right, Top, Bottom float64

	projection Projection
}

// NewCamera makes a camera at (0, 0, 10) for a design size.
func NewCamera(projection Projection, width, height float64) Camera {
	camera := Camera{
		Transform: identity(), Near: 0.1, Far: 1000, Zoom: 1, FOV: 60,
		Left: -width / 2, Right: width / 2, Top: height / 2, Bottom: -height / 2,
	}
	camera.Position = Vec3{0, 0, 10}
	camera.Conform(projection, width/height)
	return camera
}

// Conform sets the camera's kind and aspect, and zeroes the fields of the other kind. The engine calls
// it after every render, so a game can change neither.
func (c *Camera) Conform(projection Projection, aspect float64) {
	if c.projection = projection; projection == Orthographic {
		c.FOV, c.Aspect = 0, 0
	} else {
		c.Aspect, c.Left, c.Right, c.Top, c.Bottom = aspect, 0, 0, 0, 0
	}
}

// Projection gives its kind.
func (c *Camera) Projection() Projection { return c.projection }

// Window gives the centre and the half size of what it sees, in its own x and y. For a perspective
// camera, that is at a distance of 1.
func (c *Camera) Window() (centre, half mgl64.Vec2) {
	if c.projection == Orthographic {
		return mgl64.Vec2{c.Left + c.Right, c.Top + c.Bottom}.Mul(0.5), mgl64.Vec2{c.Right - c.Left, c.Top - c.Bottom}.Mul(0.5 / c.Zoom)
	}
	return centre, mgl64.Vec2{c.Aspect, 1}.Mul(portable.Tan(mgl64.DegToRad(c.FOV)/2) / c.Zoom)
}

// Project gives a point of the world in normalized device coordinates, and whether it is in the frustum.
func (c *Camera) Project(point Vec3) (ndc Vec3, visible bool) {
	centre, half := c.Window()
	seen := c.Rotation.Conjugate().Rotate(point.Sub(c.Position))
	distance, spread := -seen.Z(), 1.0
	depth := 2*distance - c.Far - c.Near
	if c.projection != Orthographic {
		spread, depth = distance, c.Far+c.Near-2*c.Far*c.Near/distance
	}
	ndc = Vec3{(seen.X()/spread - centre.X()) / half.X(), (seen.Y()/spread - centre.Y()) / half.Y(), depth / (c.Far - c.Near)}
	return ndc, distance >= c.Near && distance <= c.Far && math.Abs(ndc.X()) <= 1 && math.Abs(ndc.Y()) <= 1
}

// Ray is a half line. Its direction has length 1.
type Ray struct{ Origin, Direction Vec3 }

// At gives the point at a distance along the ray.
func (r Ray) At(distance float64) Vec3 { return r.Origin.Add(r.Direction.Mul(distance)) }

// Ray gives the ray through x and y in normalized device coordinates. It starts at a perspective
// camera, and on the near plane of an orthographic one.
func (c *Camera) Ray(x, y float64) Ray {
	centre, half := c.Window()
	x, y = centre.X()+x*half.X(), centre.Y()+y*half.Y()
	if c.projection == Orthographic {
		return Ray{c.Position.Add(c.Rotation.Rotate(Vec3{x, y, -c.Near})), c.Forward()}
	}
	return Ray{c.Position, c.Rotation.Rotate(Vec3{x, y, -1}).Normalize()}
}
