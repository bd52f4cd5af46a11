package space

import "example.com/framestep/engine/portable"

// Basis is an orientation: three unit axes at right angles. A ship or a camera has X to its right and
// Y up, and faces −Z. A body has Z as its north pole.
type Basis struct{ X, Y, Z Vec }

// Axes is the orientation of the universe itself: Z is the north of the ecliptic.
var Axes = Basis{Vec{X: 1}, Vec{Y: 1}, Vec{Z: 1}}

// Facing gives the orientation that faces forward, with its top as near to up as it can be.
func Facing(forward, up Vec) Basis {
	back := forward.Unit().Times(-1)
	top := up.Across(back)
	return Basis{top.Cross(back), top, back}
}

// Level gives east, north and up at the unit vector up on a globe whose pole is Z.
func Level(up Vec) Basis { return Facing(up.Times(-1), Vec{Z: 1}) }

// Forward gives the direction that it faces.
func (b Basis) Forward() Vec { return b.Z.Times(-1) }

// Out takes a vector from its own axes to the outer ones.
func (b Basis) Out(v Vec) Vec { return b.X.Times(v.X).Step(b.Y, v.Y).Step(b.Z, v.Z) }

// In is the reverse of Out.
func (b Basis) In(v Vec) Vec { return Vec{b.X.Dot(v), b.Y.Dot(v), b.Z.Dot(v)} }

// Carry takes an orientation from its own axes to the outer ones.
func (b Basis) Carry(inner Basis) Basis { return Basis{b.Out(inner.X), b.Out(inner.Y), b.Out(inner.Z)} }

// Turned turns it about an axis that is given in its own axes, and is as long as the angle.
func (b Basis) Turned(turn Vec) Basis {
	if turn == (Vec{}) {
		return b
	}
	axis := b.Out(turn).Unit()
	sin, cos := portable.Sincos(turn.Len())
	turned := func(v Vec) Vec { return v.Times(cos).Step(axis.Cross(v), sin).Step(axis, axis.Dot(v)*(1-cos)) }
	return Facing(turned(b.Forward()), turned(b.Y))
}

// Aimed turns it right by yaw and then up by pitch, both in degrees.
func (b Basis) Aimed(yaw, pitch float64) Basis {
	return b.Turned(Vec{Y: -yaw * Degree}).Turned(Vec{X: pitch * Degree})
}

// Bearing gives the heading from north and the pitch, in degrees, of a direction on a Level.
func (b Basis) Bearing(direction Vec) (heading, pitch float64) {
	own := b.In(direction)
	pitch, heading = Vec{own.Y, own.X, own.Z}.LatLon()
	return heading, pitch
}

// Looking is the reverse of Bearing: the orientation with that heading and pitch.
func (b Basis) Looking(heading, pitch float64) Basis {
	return Basis{b.X, b.Z, b.Y.Times(-1)}.Aimed(heading, pitch)
}
