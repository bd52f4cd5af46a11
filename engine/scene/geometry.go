package scene

import (
	"fmt"
	"image/color"
	"math"

	"example.com/framestep/engine/portable"
	"github.com/go-gl/mathgl/mgl64"
)

// Geometry is a shape. The front of a triangle is the side from which it runs anticlockwise.
type Geometry struct {
	Positions []Vec3
	// Normals, one for each position, shade a mesh smoothly. Without them each triangle is flat.
	Normals []Vec3
	// UVs, one for each position, lay a texture on it: (0, 0) is the picture's bottom left corner.
	UVs []mgl64.Vec2
	// Colors, one for each position, are multiplied into the object's colour. Their alpha is not.
	Colors []color.NRGBA
	// Indices lists the corners as indexes into Positions. Without them, the positions are the corners.
	Indices []uint32
}

// Corners counts the corners that are drawn.
func (g *Geometry) Corners() int {
	if g.Indices == nil {
		return len(g.Positions)
	}
	return len(g.Indices)
}

// Corner gives the index into Positions of corner i.
func (g *Geometry) Corner(i int) int {
	if g.Indices == nil {
		return i
	}
	return int(g.Indices[i])
}

// Check says why the geometry cannot be drawn, if it cannot.
func (g *Geometry) Check() error {
	for _, count := range [...]int{len(g.Normals), len(g.UVs), len(g.Colors)} {
		if count != 0 && count != len(g.Positions) {
			return fmt.Errorf("it has %d positions, %d normals, %d UVs and %d colours. Give one of each for every position, or none",
				len(g.Positions), len(g.Normals), len(g.UVs), len(g.Colors))
		}
	}
	for i, index := range g.Indices {
		if int(index) >= len(g.Positions) {
			return fmt.Errorf("Indices[%d] is %d, but it has only %d positions", i, index, len(g.Positions))
		}
	}
	return nil
}

// AddSurface adds a grid of columns by rows cells. at gives the position and the normal for u and v
// from 0 to 1, which are also the UVs. The front is the side from which u runs right and v up.
func (g *Geometry) AddSurface(columns, rows int, at func(u, v float64) (position, normal Vec3)) {
	for row := range rows + 1 {
		for column := range columns + 1 {
			if column < columns && row < rows {
				here := uint32(len(g.Positions))
				above := here + uint32(columns) + 1
				g.Indices = append(g.Indices, here, here+1, above+1, here, above+1, above)
			}
			u, v := float64(column)/float64(columns), float64(row)/float64(rows)
			position, normal := at(u, v)
			g.Positions, g.Normals, g.UVs = append(g.Positions, position), append(g.Normals, normal), append(g.UVs, mgl64.Vec2{u, v})
		}
	}
}

// addFace adds one side of a box of that size.
func (g *Geometry) addFace(size, right, up Vec3) {
	normal := right.Cross(up)
	g.AddSurface(1, 1, func(u, v float64) (Vec3, Vec3) {
		unit := right.Mul(u - 0.5).Add(up.Mul(v - 0.5)).Add(normal.Mul(0.5))
		return mgl64.Diag3(size).Mul3x1(unit), normal
	})
}

// Plane makes a rectangle on the ground, centred on the origin and facing +Y.
func Plane(width, depth float64) *Geometry {
	plane := &Geometry{}
	plane.addFace(Vec3{width, 0, depth}, Vec3{1, 0, 0}, Vec3{0, 0, -1})
	return plane
}

// Box makes a box centred on the origin, with these lengths along x, y and z.
func Box(width, height, depth float64) *Geometry {
	box := &Geometry{}
	for _, side := range [...]float64{1, -1} {
		size := Vec3{width, height, depth}
		box.addFace(size, Vec3{0, 0, -side}, Vec3{0, 1, 0})
		box.addFace(size, Vec3{1, 0, 0}, Vec3{0, 0, -side})
		box.addFace(size, Vec3{side, 0, 0}, Vec3{0, 1, 0})
	}
	return box
}

// Sphere makes a sphere centred on the origin, with at least 4 segments round its equator and half as
// many from pole to pole. 32 look round. A texture is wrapped on like a map of the world.
func Sphere(radius float64, segments int) *Geometry {
	segments = max(segments, 4)
	sphere := &Geometry{}
	sphere.AddSurface(segments, segments/2, func(u, v float64) (Vec3, Vec3) {
		sinRound, cosRound := portable.Sincos(2 * math.Pi * math.Mod(u, 1)) // the seam closes exactly
		ring, drop := portable.Sincos(math.Pi * v)
		normal := Vec3{-cosRound * ring, -drop, sinRound * ring}
		return normal.Mul(radius), normal
	})
	return sphere
}

// Path makes the segments that join points in turn, for NewLines.
func Path(points ...Vec3) *Geometry {
	path := &Geometry{Positions: points}
	for i := 1; i < len(points); i++ {
		path.Indices = append(path.Indices, uint32(i-1), uint32(i))
	}
	return path
}
