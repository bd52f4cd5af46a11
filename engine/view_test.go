package engine_test

import (
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"example.com/framestep/engine"
	"example.com/framestep/engine/scene"
	"github.com/go-gl/mathgl/mgl64"
)

func TestViewport(t *testing.T) {
	r := start(t, engine.Options{})
	for _, tc := range []struct {
		size                    engine.Size
		scale, offsetX, offsetY float64
		device                  image.Point
	}{
		{wide.Window, 2, 160, 0, image.Pt(1600, 720)},
		{engine.Size{Width: 640, Height: 361}, 1, 0, 0.5, image.Pt(640, 361)},
		{engine.Size{Width: 0, Height: 100}, 0, 320, 180.5, image.Pt(640, 361)},
		{engine.Size{Width: 321, Height: 180, DPR: 1.5}, 0.75, 1, 0, image.Pt(482, 270)},
		{engine.Size{Width: 320, Height: 180, DPR: math.NaN()}, 0.5, 0, 0, image.Pt(320, 180)},
		{engine.Size{Width: 320, Height: 180, DPR: -2}, 0.5, 0, 0, image.Pt(320, 180)},
	} {
		before := r.Viewport()
		r.Surface().Resize(tc.size)
		same(t, "before the frame", r.Viewport(), before)
		want := engine.Viewport{Width: 640, Height: 360, Scale: tc.scale, OffsetX: tc.offsetX, OffsetY: tc.offsetY, Device: tc.device}
		r.inUpdate(func(f *engine.Frame) { same(t, "fit", f.Viewport, want) })
		same(t, "picture", must(r.Picture(engine.Composite)).Rect.Max, tc.device)
	}
	x, y := start(t, wide).Viewport().ToDevice(10, 20)
	same(t, "to device", []float64{x, y}, []float64{180, 40})
}

func lens(c scene.Camera) []float64 {
	return []float64{c.Near, c.Far, c.Zoom, c.FOV, c.Aspect, c.Left, c.Right, c.Top, c.Bottom}
}

func TestACameraKeepsItsKind(t *testing.T) {
	for projection, want := range map[scene.Projection][]float64{
		scene.Perspective:  {0.1, 1000, 1, 60, 640.0 / 360, 0, 0, 0, 0},
		scene.Orthographic: {0.1, 1000, 1, 0, 0, -320, 320, 180, -180},
	} {
		r := start(t, engine.Options{Projection: projection})
		same(t, "at first", lens(r.View().Camera()), want)
		r.inRender(func(s *engine.Stage) {
			s.Camera.Aspect = 5
			if projection == scene.Perspective {
				s.Camera.Left = 5
			} else {
				s.Camera.FOV = 5
			}
		})
		same(t, "after meddling", lens(r.View().Camera()), want)
		same(t, "kind", r.Camera().Projection(), projection)
	}
}

func TestTheViewIsThatOfTheFrameBefore(t *testing.T) {
	r := start(t, engine.Options{})
	r.inRender(func(s *engine.Stage) {
		s.Camera.Position = engine.Vec3{1, 2, 3}
		same(t, "in render", s.View.Camera().Position, engine.Vec3{0, 0, 10})
	})
	r.Camera().Position = engine.Vec3{}
	r.inUpdate(func(f *engine.Frame) { same(t, "in the next update", f.View.Camera().Position, engine.Vec3{1, 2, 3}) })
}

func TestProjectAndRay(t *testing.T) {
	view := start(t, engine.Options{}).View()
	same(t, "the near plane", view.Project(engine.Vec3{0, 0, 9.9 - 1e-14}), engine.Projected{X: 320, Y: 180, Depth: -1, Visible: true})
	same(t, "the far plane", view.Project(engine.Vec3{0, 0, -990}), engine.Projected{X: 320, Y: 180, Depth: 1, Visible: true})
	above := view.Project(engine.Vec3{0, 20 * math.Tan(math.Pi/6), 0})
	same(t, "above the top", []any{above.Y, above.Visible}, []any{-180.0, false})
	same(t, "behind", view.Project(engine.Vec3{0, 0, 40}).Visible, false)
	same(t, "ray", view.Ray(320, 0), scene.Ray{Origin: engine.Vec3{0, 0, 10}, Direction: engine.Vec3{0, 0.5, -math.Sqrt(0.75)}})

	flat := start(t, engine.Options{Projection: scene.Orthographic}).View()
	same(t, "orthographic ray", flat.Ray(-10, 0), scene.Ray{Origin: engine.Vec3{-330, 180, 9.9}, Direction: engine.Vec3{0, 0, -1}})
}

func TestProjectAgreesWithOpenGLAndWithRay(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	anywhere := func() engine.Vec3 {
		return engine.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Mul(9)
	}
	for _, projection := range []scene.Projection{scene.Perspective, scene.Orthographic} {
		r := start(t, engine.Options{Projection: projection})
		for range 200 {
			eye, target, zoom := anywhere(), anywhere(), 0.5+random.Float64()
			r.inRender(func(s *engine.Stage) {
				s.Camera.Position, s.Camera.Zoom = eye, zoom
				s.Camera.LookAt(target)
			})
			x, y := random.Float64()*640, random.Float64()*360
			ray := r.View().Ray(x, y)
			point := ray.At(1 + 50*random.Float64())
			matrix := mgl64.Perspective(math.Pi/3, 640.0/360, 0.1, 1000)
			if projection == scene.Orthographic {
				matrix = mgl64.Ortho(-320, 320, -180, 180, 0.1, 1000)
			}
			ndc := mgl64.TransformCoordinate(point, mgl64.Scale3D(zoom, zoom, 1).Mul4(matrix).Mul4(mgl64.LookAtV(eye, target, engine.Vec3{0, 1, 0})))
			same(t, "by OpenGL", []float64{(ndc.X() + 1) * 320, (1 - ndc.Y()) * 180, ray.Direction.Len()}, []float64{x, y, 1})
			same(t, "projected", r.View().Project(point), engine.Projected{X: x, Y: y, Depth: ndc.Z(), Visible: true})
		}
	}
}
