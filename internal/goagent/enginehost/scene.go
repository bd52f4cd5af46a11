package enginehost

import (
	"slices"

	"example.com/framestep/engine/scene"
	"example.com/framestep/internal/goagent/goverbs"
	"example.com/framestep/internal/goagent/mirror"
	"github.com/go-gl/mathgl/mgl64"
)

var typeNames = map[scene.Kind]string{
	scene.Group: "group", scene.Mesh: "mesh", scene.Lines: "line", scene.Points: "points",
	scene.AmbientLight: "light", scene.DirectionalLight: "light",
}

type object struct {
	Name, Type string
	Position   scene.Vec3
	Bounds     *box
	Color      *string
	Visible    bool
	Vertices   *int
	Children   []object
}

type box struct{ Min, Max scene.Vec3 }

// with gives the box grown to hold point. A nil box holds nothing.
func (b *box) with(point scene.Vec3) *box {
	if b == nil {
		return &box{point, point}
	}
	for axis, position := range point {
		b.Min[axis], b.Max[axis] = min(b.Min[axis], position), max(b.Max[axis], position)
	}
	return b
}

func findObject(world *scene.Scene, name string) (object, error) {
	if name == "" {
		root := describeObject(&world.Object)
		root.Type = "scene"
		return root, nil
	}
	if found := world.Find(name); found != nil {
		return describeObject(found), nil
	}
	names := namesUnder(&world.Object, nil)
	slices.Sort(names)
	return object{}, &goverbs.UnknownName{Message: "the scene has no object of that name.", Wrong: name, Names: slices.Compact(names)}
}

func namesUnder(parent *scene.Object, names []string) []string {
	for child := range parent.Children() {
		if names = namesUnder(child, names); child.Name != "" {
			names = append(names, child.Name)
		}
	}
	return names
}

func describeObject(source *scene.Object) object {
	described := object{Name: source.Name, Type: typeNames[source.Kind()], Position: source.WorldPosition(), Visible: source.Visible()}
	if source.Kind() != scene.Group {
		described.Color = new(mirror.Hex(source.Color))
	}
	if source.Geometry != nil {
		described.Vertices = new(len(source.Geometry.Positions))
		world := source.World()
		for _, position := range source.Geometry.Positions {
			described.Bounds = described.Bounds.with(mgl64.TransformCoordinate(position, world))
		}
	}
	for child := range source.Children() {
		inner := describeObject(child)
		if described.Children = append(described.Children, inner); inner.Bounds != nil {
			described.Bounds = described.Bounds.with(inner.Bounds.Min).with(inner.Bounds.Max)
		}
	}
	return described
}

type camera struct {
	Projection          scene.Projection
	Position, Direction scene.Vec3
	FOV                 *float64
}

func describeCamera(source scene.Camera) camera {
	// Adding zero turns −0 into 0.
	described := camera{Projection: source.Projection(), Position: source.Position, Direction: source.Forward().Add(scene.Vec3{})}
	if source.Projection() == scene.Perspective {
		described.FOV = &source.FOV
	}
	return described
}
