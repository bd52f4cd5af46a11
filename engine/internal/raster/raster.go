// Package raster draws a scene on the CPU.
//
// Triangles are set up in order and sorted into bands of rows. Each band is then drawn by one
// goroutine, from nothing but that list, so the bytes do not depend on how many goroutines there are.
package raster

import (
	"cmp"
	"fmt"
	"image"
	"image/draw"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"example.com/framestep/engine/scene"
	"example.com/framestep/internal/goagent/guard"
	"github.com/go-gl/mathgl/mgl64"
)

// Frame is the rectangle of the target, in pixels, that the camera's view fills.
type Frame struct {
	X, Y, Width, Height float64
	// Scale is the pixels in a logical unit.
	Scale float64
}

// Counts says how much was sent to be drawn, whether it showed or not.
type Counts struct{ Objects, Triangles int }

// Renderer draws scenes, and keeps its memory from one to the next. The zero value is ready.
type Renderer struct {
	lens     lens
	toWorld  mgl64.Mat3 // turns the camera's axes into the world's
	clip     image.Rectangle
	lighting lighting
	items    []item

	vertices  []vertex
	triangles []triangle
	bins      []bin // for each band
	bands     []*band
}

// item is an object to draw, placed in the camera's space.
type item struct {
	*scene.Object
	toView      mgl64.Mat4
	translucent bool
}

// bin lists the triangles that may touch a band, in the order of drawing.
type bin struct{ opaque, translucent []uint32 }

// Draw draws world over target, within frame. Target starts at (0, 0).
func (r *Renderer) Draw(target *image.RGBA, frame Frame, world *scene.Scene, camera *scene.Camera) (Counts, error) {
	round := func(edge float64) int { return int(math.Round(edge)) }
	r.clip = image.Rect(round(frame.X), round(frame.Y), round(frame.X+frame.Width), round(frame.Y+frame.Height)).Intersect(target.Rect)
	if world.Background.A > 0 {
		draw.Draw(target, r.clip, image.NewUniform(world.Background), image.Point{}, draw.Over)
	}
	r.reset(frame, camera)
	r.collect(&world.Object, mgl64.Ident4(), camera)
	slices.SortStableFunc(r.items, compareItems)

	counts := Counts{Objects: len(r.items)}
	for i := range r.items {
		item := &r.items[i]
		if err := item.Geometry.Check(); err != nil {
			return counts, fmt.Errorf("the geometry of %q cannot be drawn: %w", item.Name, err)
		}
		if r.addItem(uint32(i)); item.Kind() == scene.Mesh {
			counts.Triangles += item.Geometry.Corners() / 3
		}
	}
	return counts, r.drawBands(target)
}

func (r *Renderer) reset(frame Frame, camera *scene.Camera) {
	r.lens, r.toWorld = newLens(frame, camera), camera.Rotation.Mat4().Mat3()
	r.lighting = lighting{suns: r.lighting.suns[:0]}
	r.items, r.vertices, r.triangles = r.items[:0], r.vertices[:0], r.triangles[:0]
	count := (r.clip.Max.Y + bandRows - 1) / bandRows
	r.bins = slices.Grow(r.bins[:0], count)[:count]
	for i, used := range r.bins {
		r.bins[i] = bin{used.opaque[:0], used.translucent[:0]}
	}
}

// collect lists the lights and the things to draw, from object down.
func (r *Renderer) collect(object *scene.Object, parent mgl64.Mat4, camera *scene.Camera) {
	if object.Hidden {
		return
	}
	world, turn := parent.Mul4(object.Matrix()), camera.Rotation.Conjugate()
	switch object.Kind() {
	case scene.AmbientLight, scene.DirectionalLight:
		r.lighting.add(object, turn.Rotate(world.Col(3).Vec3()))
	case scene.Mesh, scene.Lines, scene.Points:
		if object.Geometry != nil && object.Color.A > 0 {
			// Subtracting before rotating keeps the precision of things near a camera that is far from the origin.
			relative := world
			relative.SetCol(3, world.Col(3).Sub(camera.Position.Vec4(0)))
			translucent := object.Translucent || object.Color.A < 255 || object.Texture != nil && !object.Texture.Opaque()
			r.items = append(r.items, item{object, turn.Mat4().Mul4(relative), translucent})
		}
	}
	for child := range object.Children() {
		r.collect(child, world, camera)
	}
}

// compareItems puts what is opaque first, and then the rest by its order and from far to near.
func compareItems(a, b item) int {
	switch {
	case a.translucent && b.translucent:
		return cmp.Or(cmp.Compare(a.Order, b.Order), cmp.Compare(a.toView.Col(3).Z(), b.toView.Col(3).Z()))
	case a.translucent:
		return 1
	case b.translucent:
		return -1
	}
	return 0
}

func (r *Renderer) drawBands(target *image.RGBA) error {
	workers := min(runtime.GOMAXPROCS(0), len(r.bins))
	for len(r.bands) < workers {
		r.bands = append(r.bands, &band{})
	}
	var taken atomic.Int64
	var group sync.WaitGroup
	failures := make([]error, workers)
	for i, band := range r.bands[:workers] {
		group.Go(func() {
			failures[i] = guard.Call(func() error {
				for next := int(taken.Add(1)); next <= len(r.bins); next = int(taken.Add(1)) {
					band.draw(r, next-1, target)
				}
				return nil
			})
		})
	}
	group.Wait()
	err := cmp.Or(failures...)
	if err != nil {
		r.bands = nil // one of them is half drawn
	}
	return err
}
