package framestep

import "example.com/framestep/internal/host"

// Point is a place or a direction in the game's world.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
	Z float64 `json:"z"`
}

// Box is a box along the world's axes.
type Box struct {
	Min Point `json:"min"`
	Max Point `json:"max"`
}

// Object is an object of the scene, in world space.
type Object struct {
	// Name is the one that the game gave it, or "".
	Name string `json:"name"`
	// Type is its kind in lower case, like "mesh", "sprite", "text", "light" or "group".
	Type string `json:"type"`
	// Position is that of its origin.
	Position Point `json:"position"`
	// Bounds encloses it and its children. It is null if they have no extent.
	Bounds *Box `json:"bounds"`
	// Color is #rrggbb, or null if it has none.
	Color *string `json:"color"`
	// Visible is false if it or something above it is hidden.
	Visible bool `json:"visible"`
	// Vertices counts those of its own geometry. It is null if it has none.
	Vertices *int `json:"vertices"`
	// Children are the objects under it.
	Children []Object `json:"children"`
}

// Scene gives the tree of the game's objects, or the first object with that name. three.js, Phaser
// and PixiJS scenes are found without help.
//
//framestep:default name ""
func (g *Game) Scene(name string) (object Object, err error) {
	err = g.read("scene", host.Scene, &object, name)
	return object, err
}

// Camera is the pose of the game's camera.
type Camera struct {
	// Projection is "perspective" or "orthographic".
	Projection string `json:"projection"`
	// Position is where it is.
	Position Point `json:"position"`
	// Direction is the unit vector along which it looks.
	Direction Point `json:"direction"`
	// FOV is the vertical field of view in degrees. It is null for an orthographic camera.
	FOV *float64 `json:"fov"`
}

// Camera gives the camera that the last frame was drawn with.
func (g *Game) Camera() (camera Camera, err error) {
	err = g.read("camera", host.Camera, &camera)
	return camera, err
}

// Projection is where a point of the world is on screen.
type Projection struct {
	// X is in the units that move and pixel take.
	X float64 `json:"x"`
	// Y runs down from the top.
	Y float64 `json:"y"`
	// Depth goes from −1 at the near plane to 1 at the far one. It is 0 in a 2D game.
	Depth float64 `json:"depth"`
	// Visible tells whether the point is within the camera's view.
	Visible bool `json:"visible"`
}

// Project gives the place on screen of a point of the world.
func (g *Game) Project(point Point) (projection Projection, err error) {
	err = g.read("project", host.Project, &projection, point)
	return projection, err
}

// Viewport maps the game's design units to device pixels: device = offset + design × scale.
type Viewport struct {
	// Scale is the device pixels in a design unit.
	Scale float64 `json:"scale"`
	// OffsetX is the width of the bar on the left.
	OffsetX float64 `json:"offsetX"`
	// OffsetY is the height of the bar at the top.
	OffsetY float64 `json:"offsetY"`
}

// Viewport gives the fit of the game's design units into the window. For a game that declares no
// size, they are CSS pixels.
func (g *Game) Viewport() (viewport Viewport, err error) {
	err = g.read("viewport", host.Viewport, &viewport)
	return viewport, err
}

// viewportOrWindow is Viewport, with device pixels for units on a host that has none.
func (g *Game) viewportOrWindow() (Viewport, error) {
	if !g.Can(host.Viewport) {
		return Viewport{Scale: 1}, nil
	}
	return g.Viewport()
}
