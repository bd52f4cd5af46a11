package engine

import (
	"image"
	"math"

	"example.com/framestep/engine/scene"
)

// Size is that of a surface, in CSS pixels.
type Size struct {
	Width, Height float64
	// DPR is the device pixels in a CSS pixel. One that is not finite and above 0 counts as 1.
	DPR float64
}

func (s Size) ratio() float64 {
	if isPositive(s.DPR) {
		return s.DPR
	}
	return 1
}

// Viewport fits the design size into the surface: device = offset + logical × scale.
type Viewport struct {
	// Width and Height are the design size.
	Width, Height float64
	// Scale is 0 while the surface has no size.
	Scale, OffsetX, OffsetY float64
	// Device is the size of both layers, in device pixels.
	Device image.Point
}

// within gives the fit into a surface of another size.
func (v Viewport) within(size Size) Viewport {
	v.Scale = 0
	if isPositive(size.Width) && isPositive(size.Height) {
		v.Scale = min(size.Width/v.Width, size.Height/v.Height) * size.ratio()
		v.Device = image.Pt(int(math.Round(size.Width*size.ratio())), int(math.Round(size.Height*size.ratio())))
	}
	v.OffsetX = (float64(v.Device.X) - float64(v.Width*v.Scale)) / 2
	v.OffsetY = (float64(v.Device.Y) - float64(v.Height*v.Scale)) / 2
	return v
}

// ToDevice turns a logical position into device pixels.
func (v Viewport) ToDevice(x, y float64) (float64, float64) {
	return v.OffsetX + float64(x*v.Scale), v.OffsetY + float64(y*v.Scale)
}

// ToLogical is the reverse of ToDevice.
func (v Viewport) ToLogical(x, y float64) (float64, float64) {
	return (x - v.OffsetX) / v.Scale, (y - v.OffsetY) / v.Scale
}

// View is the camera as the last whole frame left it. So Update and Render both see that of the frame before.
type View struct {
	camera        scene.Camera
	width, height float64
}

// Camera gives a copy of the camera.
func (v View) Camera() scene.Camera { return v.camera }

// Projected is where a point of the world is on screen. Nothing in it is clamped.
type Projected struct {
	// X and Y are logical.
	X, Y float64
	// Depth is −1 at the near plane and 1 at the far one.
	Depth float64
	// Visible tells whether the point is inside the frustum.
	Visible bool
}

// Project gives the place on screen of a point of the world.
func (v View) Project(point Vec3) Projected {
	ndc, visible := v.camera.Project(point)
	return Projected{(ndc.X() + 1) / 2 * v.width, (1 - ndc.Y()) / 2 * v.height, ndc.Z(), visible}
}

// Ray gives the ray through any logical point.
func (v View) Ray(x, y float64) scene.Ray { return v.camera.Ray(2*x/v.width-1, 1-2*y/v.height) }
