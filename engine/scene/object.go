package scene

import (
	"image/color"
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Kind says what an object is.
type Kind uint8

// The kinds of object.
const (
	Group            Kind = iota // only holds others
	Mesh                         // a triangle for every three corners of its geometry
	Lines                        // a segment for every two
	Points                       // a square dot for each
	AmbientLight                 // lights everything evenly
	DirectionalLight             // shines from its position towards the world's origin
)

// Object is a node of the tree. Make one with a New function, and change its fields at will.
type Object struct {
	Name string
	Transform
	// Hidden hides it and all under it. A hidden light is off.
	Hidden bool
	// Geometry may be shared by any number of objects.
	Geometry *Geometry
	// Color is that of its surface or its light. Below full alpha, a surface is translucent.
	Color color.NRGBA
	// Texture is multiplied into Color, on a geometry with UVs.
	Texture *Texture
	// Shader, if there is one, has the last word on the colour of each pixel.
	Shader Shader
	// Translucent blends it over what lies behind even at full alpha, as a Shader's cover needs.
	Translucent bool
	// Order sorts what is translucent: lower first, and from far to near where it is equal.
	Order int
	// Unlit shows a mesh in its own colour, whatever the lights. Lines and points are always unlit.
	Unlit bool
	// TwoSided also draws the backs of triangles.
	TwoSided bool
	// Size is the width of lines and points, in logical units.
	Size float64
	// Intensity scales a light. At 1, white light falling squarely shows a surface's own colour.
	Intensity float64

	kind     Kind
	parent   *Object
	children []*Object
}

func newObject(kind Kind, name string, geometry *Geometry, color color.NRGBA) *Object {
	return &Object{Name: name, Transform: identity(), Geometry: geometry, Color: color, Size: 1, kind: kind}
}

// NewGroup makes an object that only holds others.
func NewGroup(name string) *Object { return newObject(Group, name, nil, color.NRGBA{}) }

// NewMesh makes a surface. It is black until a light falls on it, unless it is Unlit.
func NewMesh(name string, geometry *Geometry, color color.NRGBA) *Object {
	return newObject(Mesh, name, geometry, color)
}

// NewLines makes a segment of every two corners of geometry.
func NewLines(name string, geometry *Geometry, color color.NRGBA) *Object {
	return newObject(Lines, name, geometry, color)
}

// NewPoints makes a dot of each corner of geometry.
func NewPoints(name string, geometry *Geometry, color color.NRGBA) *Object {
	return newObject(Points, name, geometry, color)
}

// NewAmbientLight makes a light that falls on everything evenly.
func NewAmbientLight(color color.NRGBA, intensity float64) *Object {
	light := newObject(AmbientLight, "", nil, color)
	light.Intensity = intensity
	return light
}

// NewDirectionalLight makes a distant light, like the sun, that shines from a direction.
func NewDirectionalLight(color color.NRGBA, intensity float64, from Vec3) *Object {
	light := newObject(DirectionalLight, "", nil, color)
	light.Intensity, light.Position = intensity, from
	return light
}

// Kind says what it is.
func (o *Object) Kind() Kind { return o.kind }

// Parent gives the object that holds it, or nil.
func (o *Object) Parent() *Object { return o.parent }

// Children yields the objects that it holds, in the order added. Do not add or remove meanwhile.
func (o *Object) Children() iter.Seq[*Object] { return slices.Values(o.children) }

// Add moves children from wherever they are to the end of its own. It panics if that would put an
// object inside itself.
func (o *Object) Add(children ...*Object) {
	for _, child := range children {
		for above := o; above != nil; above = above.parent {
			if above == child {
				panic("scene: Add would put the object \"" + child.Name + "\" inside itself")
			}
		}
		child.Remove()
		child.parent, o.children = o, append(o.children, child)
	}
}

// Remove takes it out of its parent, if it has one.
func (o *Object) Remove() {
	if parent := o.parent; parent != nil {
		i := slices.Index(parent.children, o)
		o.parent, parent.children = nil, slices.Delete(parent.children, i, i+1)
	}
}

// Clear removes all of its children.
func (o *Object) Clear() {
	for _, child := range o.children {
		child.parent = nil
	}
	o.children = slices.Delete(o.children, 0, len(o.children))
}

// Find gives the first object of that name, depth first and starting with itself, or nil.
func (o *Object) Find(name string) *Object {
	if o.Name == name {
		return o
	}
	for _, child := range o.children {
		if found := child.Find(name); found != nil {
			return found
		}
	}
	return nil
}

// World takes points from its own space to the world's.
func (o *Object) World() mgl64.Mat4 {
	if o.parent == nil {
		return o.Matrix()
	}
	return o.parent.World().Mul4(o.Matrix())
}

// WorldPosition gives the place of its origin in the world.
func (o *Object) WorldPosition() Vec3 { return o.World().Col(3).Vec3() }

// Visible tells whether neither it nor anything above it is hidden.
func (o *Object) Visible() bool { return !o.Hidden && (o.parent == nil || o.parent.Visible()) }

// Scene is the root of the tree.
type Scene struct {
	Object
	// Background fills the fitted rectangle, over the engine's own. It starts transparent.
	Background color.NRGBA
}

// New makes a scene with no objects, lights or background.
func New() *Scene { return &Scene{Object: *NewGroup("")} }
