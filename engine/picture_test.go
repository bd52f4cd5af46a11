package engine_test

import (
	"bytes"
	"image/color"
	"testing"

	"example.com/framestep/engine"
	"example.com/framestep/engine/scene"
)

var (
	red   = color.RGBA{R: 255, A: 255}
	green = color.RGBA{G: 255, A: 255}
	blue  = color.RGBA{B: 255, A: 255}
)

func (r *rig) pixel(layer engine.Layer, x, y float64) color.RGBA {
	column, row := r.Viewport().ToDevice(x, y)
	return must(r.Picture(layer)).RGBAAt(int(column), int(row))
}

func unlitBox(size float64) *scene.Object {
	box := scene.NewMesh("box", scene.Box(size, size, 1), color.NRGBA(red))
	box.Unlit = true
	return box
}

func TestLayers(t *testing.T) {
	r := start(t, engine.Options{Window: wide.Window, Background: color.NRGBA(blue)})
	r.Scene().Background = color.NRGBA(green)
	r.Scene().Add(unlitBox(2))
	same(t, "before any frame", r.pixel(engine.Composite, 320, 180), blue)
	r.inRender(func(s *engine.Stage) { s.Screen.FillRect(-40, 0, 80, 10, color.NRGBA{R: 255, A: 51}) })
	for _, tc := range []struct {
		name  string
		layer engine.Layer
		x, y  float64
		want  color.RGBA
	}{
		{"the bar", engine.StageLayer, -1, 5, blue},
		{"the scene's background", engine.StageLayer, 0, 5, green},
		{"the scene", engine.StageLayer, 320, 180, red},
		{"the screen layer reaches into the bar", engine.ScreenLayer, -1, 5, color.RGBA{R: 51, A: 51}},
		{"where it is undrawn", engine.ScreenLayer, 320, 180, color.RGBA{}},
		{"blended", engine.Composite, -1, 5, color.RGBA{R: 51, B: 204, A: 255}},
		{"blended once, however often someone looks", engine.Composite, -1, 5, color.RGBA{R: 51, B: 204, A: 255}},
	} {
		same(t, tc.name, r.pixel(tc.layer, tc.x, tc.y), tc.want)
	}
	r.step(1)
	same(t, "the next frame wipes the screen layer", r.pixel(engine.Composite, -1, 5), blue)
	calls := r.Screen().Calls()
	same(t, "by these calls", []any{calls[0].Op, calls[0].Numbers(), calls[1].Op, calls[1].Numbers()},
		[]any{"clearRect", []float64{0, 0, 1600, 720}, "setTransform", []float64{2, 0, 0, 2, 160, 0}})
}

func TestThePictureUsesTheNewCameraAndIsClippedToTheFit(t *testing.T) {
	r := start(t, wide)
	r.Scene().Add(unlitBox(4))
	r.inRender(func(s *engine.Stage) { s.Camera.Position = engine.Vec3{0, 0, 1} })
	same(t, "inside", r.pixel(engine.Composite, 0, 0), red)
	same(t, "the bar is transparent by default", r.pixel(engine.Composite, -0.5, 0), color.RGBA{})
	same(t, "counts", []int{r.Metrics().Draws, r.Metrics().Triangles}, []int{1, 12})
}

func TestOnlyAWindowShowsTheOverlay(t *testing.T) {
	r := start(t, engine.Options{Background: engine.RGB(0xffffff)})
	r.run(0, 1)
	same(t, "timed frames", len(r.Metrics().FramesMs), 2)
	plain := bytes.Clone(must(r.Picture(engine.Window)).Pix)
	isPlain := func(layer engine.Layer) bool { return bytes.Equal(must(r.Picture(layer)).Pix, plain) }
	r.Surface().Key("Backquote", true)
	r.Surface().Key("Backquote", true)
	same(t, "the panel", r.pixel(engine.Window, 9, 9), color.RGBA{R: 97, G: 97, B: 97, A: 255})
	same(t, "a shot", isPlain(engine.Composite), true)
	r.Surface().Key("Backquote", false)
	r.Surface().Key("Backquote", true)
	same(t, "hidden again", isPlain(engine.Window), true)
}

func TestABrokenGeometryIsNamed(t *testing.T) {
	r := start(t, engine.Options{})
	box := unlitBox(1)
	r.Scene().Add(box)
	r.step(1)
	box.Geometry.Indices[2] = 24
	failWith(t, errorOf(r.Picture(engine.Composite)), `the geometry of "box" cannot be drawn: Indices[2] is 24, but it has only 24 positions`)
	box.Geometry.Normals = box.Geometry.Normals[:3]
	failWith(t, errorOf(r.Picture(engine.Composite)), "24 positions, 3 normals")
	box.Geometry = scene.Box(1, 1, 1)
	box.Texture = &scene.Texture{}
	failWith(t, errorOf(r.Picture(engine.Composite)), "drawing: panic: ")
	box.Texture = nil
	same(t, "once it is mended", r.pixel(engine.Composite, 320, 180), red)
}
