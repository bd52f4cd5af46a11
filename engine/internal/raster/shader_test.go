package raster

import (
	"image/color"
	"math"
	"sync/atomic"
	"testing"

	"example.com/framestep/engine/scene"
)

func TestAShaderIsToldWhereItsPixelIsInTheWorldsAxes(t *testing.T) {
	for _, projection := range []scene.Projection{scene.Perspective, scene.Orthographic} {
		floor := scene.NewMesh("floor", scene.Plane(100, 100), white)
		floor.Shader = func(at scene.Fragment) (scene.Light, float32) {
			if math.Abs(at.Offset.Y()+30) > 1e-9 || math.Abs(float64(at.U)-0.5-at.Offset.X()/100) > 1e-5 {
				t.Errorf("%s: the fragment is %+v", projection, at)
			}
			if at.Offset.X() > 0 {
				return scene.Light{R: 1}, 0
			}
			return scene.Light{B: 1}, 0
		}
		s := newStudio(t, projection, floor)
		s.camera.Position = scene.Vec3{0, 30, 5}
		s.camera.LookAt(scene.Vec3{})
		s.expect("on the right", 30, 20, red)
		s.expect("on the left", 10, 20, blue)
	}
}

func TestTranslucentShadersCoverInTheirOrder(t *testing.T) {
	var runs atomic.Int64
	pane := func(z float64, order int, light scene.Light, cover float32) *scene.Object {
		pane := scene.NewMesh("pane", scene.Box(40, 40, 0), white)
		pane.Position[2], pane.Order, pane.Translucent = z, order, true
		pane.Shader = func(scene.Fragment) (scene.Light, float32) {
			runs.Add(1)
			return light, cover
		}
		return pane
	}
	s := newStudio(t, scene.Orthographic, pane(0, 1, scene.Light{}, 0.5), pane(1, 0, scene.Light{R: 1}, 0))
	s.expect("a far shade over a near glow", 5, 20, color.NRGBA{127, 0, 0, 255})
	if runs.Load() > 2*40*42 {
		t.Errorf("two panes of 1600 pixels were shaded %d times", runs.Load())
	}
}
