package raster

import (
	"math"
	"slices"

	"example.com/framestep/engine/portable"
	"example.com/framestep/engine/scene"
	"github.com/go-gl/mathgl/mgl64"
)

// triangle is three vertices on screen, from the top down.
type triangle struct {
	corners [3]uint32
	item    uint32
}

// builder turns one item into triangles.
type builder struct {
	*Renderer
	*item
	index    uint32
	first    uint32 // its first vertex
	base     scene.Light
	lit      bool
	toNormal mgl64.Mat3
}

func (r *Renderer) addItem(index uint32) {
	item := &r.items[index]
	b := builder{
		Renderer: r, item: item, index: index, first: uint32(len(r.vertices)),
		base: scene.Linear(item.Color), lit: item.Kind() == scene.Mesh && !item.Unlit,
	}
	// The cofactors take normals along under any scale, even one that is 0.
	x, y, z := item.toView.Mat3().Cols()
	mirrored := x.Dot(y.Cross(z)) < 0
	if b.toNormal = mgl64.Mat3FromCols(y.Cross(z), z.Cross(x), x.Cross(y)); mirrored {
		b.toNormal = b.toNormal.Mul(-1)
	}
	b.addVertices()
	corner := func(i int) uint32 { return b.first + uint32(item.Geometry.Corner(i)) }
	switch count := item.Geometry.Corners(); item.Kind() {
	case scene.Mesh:
		for i := 0; i+2 < count; i += 3 {
			if mirrored {
				b.addFace([3]uint32{corner(i), corner(i + 2), corner(i + 1)})
			} else {
				b.addFace([3]uint32{corner(i), corner(i + 1), corner(i + 2)})
			}
		}
	case scene.Lines:
		for i := 0; i+1 < count; i += 2 {
			b.addLine(r.vertices[corner(i)], r.vertices[corner(i+1)])
		}
	default:
		for i := range count {
			b.addPoint(r.vertices[corner(i)])
		}
	}
}

func (b *builder) addVertices() {
	geometry, m := b.Geometry, &b.toView
	b.vertices = slices.Grow(b.vertices, len(geometry.Positions))[:int(b.first)+len(geometry.Positions)]
	for i, p := range geometry.Positions {
		v := &b.vertices[int(b.first)+i]
		*v = vertex{}
		for axis := range v.view {
			v.view[axis] = m[axis]*p[0] + m[4+axis]*p[1] + m[8+axis]*p[2] + m[12+axis]
		}
		b.lens.project(v)
		if len(geometry.UVs) > 0 {
			v.attributes[3], v.attributes[4] = float32(geometry.UVs[i][0]), float32(geometry.UVs[i][1])
		}
		b.colour(v, i, scene.Vec3{}, 1)
	}
}

// colour lights v, which is position i of the geometry, on its front for side 1 or its back for −1.
// flat is its normal if the geometry has none.
func (b *builder) colour(v *vertex, i int, flat scene.Vec3, side float64) {
	shown := b.base
	if len(b.Geometry.Colors) > 0 {
		shown = shown.Times(scene.Linear(b.Geometry.Colors[i]))
	}
	if b.lit {
		normal := flat
		if len(b.Geometry.Normals) > 0 {
			normal = b.toNormal.Mul3x1(b.Geometry.Normals[i])
		}
		shown = shown.Times(b.lighting.on(normal.Mul(side)))
	}
	v.attributes[0], v.attributes[1], v.attributes[2] = shown.R, shown.G, shown.B
}

func (b *builder) addVertex(v vertex) uint32 {
	b.vertices = append(b.vertices, v)
	return uint32(len(b.vertices) - 1)
}

// normal gives that of the front of a triangle, at any length. It is written out because it runs for
// every triangle, and the compiler keeps arrays out of registers.
func normal(a, b, c *scene.Vec3) scene.Vec3 {
	x1, y1, z1 := b[0]-a[0], b[1]-a[1], b[2]-a[2]
	x2, y2, z2 := c[0]-a[0], c[1]-a[1], c[2]-a[2]
	return scene.Vec3{y1*z2 - z1*y2, z1*x2 - x1*z2, x1*y2 - y1*x2}
}

func (b *builder) addFace(corners [3]uint32) {
	first := &b.vertices[corners[0]].view
	flat := normal(first, &b.vertices[corners[1]].view, &b.vertices[corners[2]].view)
	side := 1.0
	if !b.lens.faces(*first, flat) {
		if side = -1; !b.TwoSided {
			return
		}
	}
	if b.lit && (side < 0 || len(b.Geometry.Normals) == 0) {
		for i, corner := range corners {
			own := b.vertices[corner]
			b.colour(&own, int(corner-b.first), flat, side)
			corners[i] = b.addVertex(own)
		}
	}
	b.clipFace(corners)
}

// clipFace adds the part of a triangle that is beyond the near plane.
func (b *builder) clipFace(corners [3]uint32) {
	kept := make([]uint32, 0, 4)
	for i, corner := range corners {
		this, next := &b.vertices[corner], &b.vertices[corners[(i+1)%3]]
		switch seen := b.lens.sees(this); {
		case seen && b.lens.sees(next):
			kept = append(kept, corner)
		case seen:
			kept = append(kept, corner, b.addVertex(b.lens.crossing(this, next)))
		case b.lens.sees(next):
			kept = append(kept, b.addVertex(b.lens.crossing(next, this)))
		}
	}
	for i := 2; i < len(kept); i++ {
		b.addTriangle(kept[0], kept[i-1], kept[i])
	}
}

func (b *builder) addLine(from, to vertex) {
	if !b.lens.sees(&from) {
		from, to = to, from
	}
	if !b.lens.sees(&from) {
		return
	}
	if !b.lens.sees(&to) {
		to = b.lens.crossing(&from, &to)
	}
	across := b.Size * b.lens.unit / 2 / portable.Hypot(to.x-from.x, to.y-from.y)
	b.addStrip(from, to, (from.y-to.y)*across, (to.x-from.x)*across)
}

func (b *builder) addPoint(left vertex) {
	if half, right := b.Size*b.lens.unit/2, left; b.lens.sees(&left) {
		left.x, right.x = left.x-half, right.x+half
		b.addStrip(left, right, 0, half)
	}
}

// addStrip adds the rectangle on screen that reaches (dx, dy) to either side of a segment.
func (b *builder) addStrip(from, to vertex, dx, dy float64) {
	shifted := func(v vertex, side float64) uint32 {
		v.x, v.y = v.x+dx*side, v.y+dy*side
		return b.addVertex(v)
	}
	first, opposite := shifted(from, 1), shifted(to, -1)
	b.addTriangle(first, shifted(to, 1), opposite)
	b.addTriangle(first, opposite, shifted(from, -1))
}

// addTriangle files a triangle under each band that it may touch.
func (b *builder) addTriangle(top, middle, bottom uint32) {
	vertices := b.vertices
	if vertices[middle].y < vertices[top].y {
		top, middle = middle, top
	}
	if vertices[bottom].y < vertices[middle].y {
		middle, bottom = bottom, middle
	}
	if vertices[middle].y < vertices[top].y {
		top, middle = middle, top
	}
	t, m, e := &vertices[top], &vertices[middle], &vertices[bottom]
	area := math.Abs((m.x-t.x)*(e.y-t.y) - (e.x-t.x)*(m.y-t.y))
	left, right := float64(b.clip.Min.X), float64(b.clip.Max.X)
	if !(area > 0 && area <= math.MaxFloat64) || t.x < left && m.x < left && e.x < left || t.x > right && m.x > right && e.x > right {
		return
	}
	first, end := lineAt(t.y, b.clip.Min.Y, b.clip.Max.Y), lineAt(e.y, b.clip.Min.Y, b.clip.Max.Y)
	if first == end {
		return
	}
	id := uint32(len(b.triangles))
	b.triangles = append(b.triangles, triangle{[3]uint32{top, middle, bottom}, b.index})
	for band := first / bandLines; band <= (end-1)/bandLines; band++ {
		if bin := &b.bins[band]; b.translucent {
			bin.translucent = append(bin.translucent, id)
		} else {
			bin.opaque = append(bin.opaque, id)
		}
	}
}
