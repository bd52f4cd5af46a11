// Package scene is the retained tree of objects that a game shows.
//
// The world is right-handed with +Y up. Angles are radians, but for a camera's field of view.
package scene

import (
	"example.com/framestep/engine/portable"
	"github.com/go-gl/mathgl/mgl64"
)

// Vec3 is a point or a direction: x, y and z.
type Vec3 = mgl64.Vec3

// Transform places something within its parent: it is scaled, then rotated, then moved.
type Transform struct {
	Position Vec3
	Rotation mgl64.Quat
	Scale    Vec3
}

func identity() Transform {
	return Transform{Rotation: mgl64.QuatIdent(), Scale: Vec3{1, 1, 1}}
}

// Matrix takes points from the thing's own space to its parent's.
func (t *Transform) Matrix() mgl64.Mat4 {
	matrix := t.Rotation.Mat4()
	for axis, scale := range t.Scale {
		matrix.SetCol(axis, matrix.Col(axis).Mul(scale))
	}
	matrix.SetCol(3, t.Position.Vec4(1))
	return matrix
}

// Forward gives the direction of its own −Z.
func (t *Transform) Forward() Vec3 { return t.Rotation.Rotate(Vec3{0, 0, -1}) }

// Turn rotates it further, about one of its own axes.
func (t *Transform) Turn(angle float64, axis Vec3) {
	t.Rotation = t.Rotation.Mul(portable.Rotation(angle, axis.Normalize())).Normalize()
}

// LookAt turns its −Z towards target, keeping +Y as near to up as it can. Looking straight down,
// −Z is at the top. A target at its own position changes nothing.
func (t *Transform) LookAt(target Vec3) {
	back := t.Position.Sub(target)
	if back == (Vec3{}) {
		return
	}
	back = back.Normalize()
	right := Vec3{1, 0, 0}
	if level := (Vec3{back.Z(), 0, -back.X()}); level.Len() > 1e-12 {
		right = level.Normalize()
	}
	t.Rotation = mgl64.Mat4ToQuat(mgl64.Mat3FromCols(right, back.Cross(right), back).Mat4())
}
