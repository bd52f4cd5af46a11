package raster

import (
	"bytes"
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"example.com/framestep/engine/scene"
	"github.com/go-gl/mathgl/mgl64"
)

var (
	white = color.NRGBA{255, 255, 255, 255}
	red   = color.NRGBA{255, 0, 0, 255}
	blue  = color.NRGBA{0, 0, 255, 255}
)

// studio is 40 × 40 pixels. Its orthographic camera has a unit to the pixel, with the origin in the middle.
type studio struct {
	Renderer
	t      testing.TB
	world  *scene.Scene
	camera scene.Camera
	size   image.Point
}

func newStudio(t testing.TB, projection scene.Projection, objects ...*scene.Object) *studio {
	s := &studio{t: t, world: scene.New(), camera: scene.NewCamera(projection, 40, 40), size: image.Pt(40, 40)}
	s.world.Add(objects...)
	return s
}

func (s *studio) shoot() *image.RGBA {
	s.t.Helper()
	picture := image.NewRGBA(image.Rectangle{Max: s.size})
	if _, err := s.Draw(picture, Frame{Width: float64(s.size.X), Height: float64(s.size.Y), Scale: 1}, s.world, &s.camera); err != nil {
		s.t.Fatal(err)
	}
	return picture
}

func (s *studio) expect(what string, x, y int, want color.NRGBA) {
	s.t.Helper()
	if got := color.NRGBAModel.Convert(s.shoot().At(x, y)); got != want {
		s.t.Errorf("%s: the pixel at (%d, %d) is %v, want %v", what, x, y, got, want)
	}
}

// covered gives the area that is drawn on, in pixels.
func (s *studio) covered() (area float64) {
	pixels := s.shoot().Pix
	for i := 3; i < len(pixels); i += 4 {
		area += math.Round(float64(pixels[i])/255*samples) / samples
	}
	return area
}

// card is an unlit square that faces the default camera.
func card(side, z float64, color color.NRGBA) *scene.Object {
	object := scene.NewMesh("", scene.Plane(side, side), color)
	object.Turn(math.Pi/2, scene.Vec3{1, 0, 0})
	object.Position[2], object.Unlit = z, true
	return object
}

func TestTheNearestSurfaceShowsInAnyOrder(t *testing.T) {
	for _, projection := range []scene.Projection{scene.Perspective, scene.Orthographic} {
		newStudio(t, projection, card(9, 1, red), card(9, 0, blue)).expect("near first", 20, 20, red)
		newStudio(t, projection, card(9, 0, blue), card(9, 1, red)).expect("far first", 20, 20, red)
		newStudio(t, projection, card(999, 9.95, red), card(999, -991, red)).expect("outside near and far", 20, 20, color.NRGBA{})
		newStudio(t, projection, card(999, -989, red)).expect("just inside far", 20, 20, red)
	}
}

func TestDepthHoldsOverAstronomicalRanges(t *testing.T) {
	s := newStudio(t, scene.Perspective, card(1e12, -1e12, red), card(1e12, -1.0001e12, blue))
	s.camera.Far = 1e18
	s.expect("the nearer card", 20, 20, red)
}

func TestEdgesAreAntialiased(t *testing.T) {
	s := newStudio(t, scene.Orthographic, card(11, 0, red))
	s.expect("inside", 24, 20, red)
	s.expect("half covered", 25, 20, color.NRGBA{255, 0, 0, 128})
	s.expect("outside", 26, 20, color.NRGBA{})
}

func TestSides(t *testing.T) {
	object := card(10, 0, red)
	s := newStudio(t, scene.Orthographic, object)
	object.Scale[0] = -1
	s.expect("mirrored", 20, 20, red)
	object.Turn(math.Pi, scene.Vec3{1, 0, 0})
	s.expect("its back", 20, 20, color.NRGBA{})
	object.TwoSided, object.Unlit = true, false
	s.world.Add(scene.NewDirectionalLight(white, 1, scene.Vec3{0, 0, 1}))
	s.expect("a back that is lit", 20, 20, red)
	s.world.Hidden = true
	s.expect("hidden", 20, 20, color.NRGBA{})
}

func TestLightAddsUpInLinearSpace(t *testing.T) {
	slanted := scene.Vec3{math.Sqrt(3), 0, 1} // 60° off the normal
	tan := color.NRGBA{200, 100, 1, 255}
	for name, tc := range map[string]struct {
		lights      []*scene.Object
		color, want color.NRGBA
	}{
		"no light":    {nil, white, color.NRGBA{A: 255}},
		"ambient":     {[]*scene.Object{scene.NewAmbientLight(white, 1)}, tan, tan},
		"slanted":     {[]*scene.Object{scene.NewDirectionalLight(red, 1, slanted)}, white, color.NRGBA{188, 0, 0, 255}},
		"from behind": {[]*scene.Object{scene.NewDirectionalLight(white, 1, slanted.Mul(-1))}, white, color.NRGBA{A: 255}},
		"two halves":  {[]*scene.Object{scene.NewAmbientLight(white, 0.5), scene.NewDirectionalLight(white, 1, slanted)}, tan, tan},
	} {
		object := card(10, 0, tc.color)
		object.Unlit, object.Scale = false, scene.Vec3{2, 7, 1}
		s := newStudio(t, scene.Orthographic, append(tc.lights, object)...)
		s.expect(name, 20, 20, tc.want)
		object.Geometry.Normals = nil
		s.expect(name+", without normals", 20, 20, tc.want)
	}
}

func TestEveryUnlitLevelComesOutAsItWasSet(t *testing.T) {
	for level := range 256 {
		grey := color.NRGBA{uint8(level), uint8(level), uint8(level), 255}
		newStudio(t, scene.Orthographic, card(4, 0, grey)).expect("grey", 20, 20, grey)
	}
}

func TestTranslucentThingsBlendFromFarToNear(t *testing.T) {
	s := newStudio(t, scene.Orthographic,
		card(10, 2, color.NRGBA{255, 0, 0, 51}), card(10, 1, color.NRGBA{0, 255, 0, 51}), card(10, 0, blue), card(10, -1, color.NRGBA{9, 9, 9, 99}))
	s.expect("on the seam of their triangles", 20, 19, color.NRGBA{51, 41, 163, 255})
}

func TestTexturesAreUprightAndInPerspective(t *testing.T) {
	picture := image.NewNRGBA(image.Rect(0, 0, 64, 64))
	for i := range 64 * 64 {
		picture.SetNRGBA(i%64, i/64, [4]color.NRGBA{red, white, blue, {}}[i%64/32+i/64/32*2])
	}
	floor := scene.NewMesh("", scene.Plane(16, 16), white)
	floor.Texture, floor.Unlit = scene.NewTexture(picture), true
	s := newStudio(t, scene.Perspective, floor)
	s.size, s.camera.Position = image.Pt(400, 400), scene.Vec3{0, 4, 9}
	s.camera.LookAt(scene.Vec3{})
	for point, want := range map[scene.Vec3]color.NRGBA{{-0.5, 0, -0.5}: red, {0.5, 0, -0.5}: white, {-0.5, 0, 0.5}: blue, {0.5, 0, 0.5}: {}} {
		ndc, _ := s.camera.Project(point)
		s.expect("beside the centre", int((ndc.X()+1)*200), int((1-ndc.Y())*200), want)
	}
}

func TestADistantTextureIsAveraged(t *testing.T) {
	stripes := image.NewGray(image.Rect(0, 0, 256, 256))
	for i := range stripes.Pix {
		stripes.Pix[i] = uint8(i % 2 * 255)
	}
	object := card(13, 0, white)
	object.Texture = scene.NewTexture(stripes)
	for x := 15; x < 25; x++ {
		newStudio(t, scene.Orthographic, object).expect("half the light", x, 20, color.NRGBA{188, 188, 188, 255})
	}
}

func TestLinesAndPointsHaveTheirSize(t *testing.T) {
	line := scene.NewLines("", scene.Path(scene.Vec3{-10, 0, 0}, scene.Vec3{10, 0, 0}), white)
	dots := scene.NewPoints("", &scene.Geometry{Positions: []scene.Vec3{{5, 9, 0}, {5, 9, 99}}, Colors: []color.NRGBA{blue, red}}, white)
	line.Size, dots.Size = 3, 4
	s := newStudio(t, scene.Orthographic, line, dots)
	if got := s.covered(); got != 20*3+4*4 {
		t.Errorf("they cover %v pixels", got)
	}
	s.expect("a vertex colour", 25, 11, blue)

	past := scene.NewLines("", scene.Path(scene.Vec3{0, -1, 99}, scene.Vec3{0, -1, -99}), red)
	past.Size = 2
	s = newStudio(t, scene.Perspective, past)
	s.expect("a line that passes the camera", 20, 39, red)
	s.expect("is not mirrored", 20, 5, color.NRGBA{})
}

func anywhere(random *rand.Rand, reach float64) scene.Vec3 {
	return scene.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Mul(reach)
}

// A translucent shell shows a crack as a clear sample and an overlap as a darker one.
func TestAShellRoundTheCameraCoversEverySampleOnce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for trial := range 100 {
		shell := scene.NewMesh("", scene.Sphere(9, 4+random.IntN(40)), color.NRGBA{255, 0, 0, 100})
		shell.Unlit, shell.TwoSided = true, true
		s := newStudio(t, scene.Perspective, shell)
		s.camera.Position, s.camera.FOV = anywhere(random, 0.5), 20+random.Float64()*140
		s.camera.LookAt(anywhere(random, 9))
		if !bytes.Equal(s.shoot().Pix, bytes.Repeat([]byte{100, 0, 0, 100}, 40*40)) {
			t.Fatalf("trial %d has a crack or an overlap", trial)
		}
	}
}

func TestAFloorThatPassesTheCameraIsClippedAtTheNearPlane(t *testing.T) {
	floor := scene.NewMesh("", scene.Plane(1e6, 1e6), red)
	floor.Position[1], floor.Unlit = -1, true
	if got := newStudio(t, scene.Perspective, floor).covered(); got != 40*20 {
		t.Errorf("it covers %v pixels, not the lower half", got)
	}
}

func clutter(random *rand.Rand) (objects []*scene.Object) {
	noise := image.NewNRGBA(image.Rect(0, 0, 5, 3))
	for i := range noise.Pix {
		noise.Pix[i] = uint8(random.Uint32())
	}
	for i := range 24 {
		geometry := []*scene.Geometry{scene.Box(3, 2, 1), scene.Sphere(2, 9)}[i%2]
		object := []func(string, *scene.Geometry, color.NRGBA) *scene.Object{scene.NewMesh, scene.NewMesh, scene.NewLines, scene.NewPoints}[i/2%4]("", geometry, white)
		object.Position, object.Color.R, object.TwoSided = anywhere(random, 4), uint8(random.Uint32()), i%3 == 0
		if object.Turn(1, anywhere(random, 1)); i%5 == 0 {
			object.Texture = scene.NewTexture(noise)
		}
		objects = append(objects, object)
	}
	return append(objects, scene.NewDirectionalLight(white, 1, anywhere(random, 1)), scene.NewAmbientLight(blue, 0.2))
}

func TestTheBytesDependOnNeitherCoresNorEarlierPictures(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	random := rand.New(rand.NewPCG(2, 2))
	used := newStudio(t, scene.Perspective)
	for trial := range 10 {
		fresh := newStudio(t, scene.Perspective, clutter(random)...)
		fresh.size = image.Pt(50+random.IntN(200), 50+random.IntN(200))
		used.world, used.size = fresh.world, fresh.size
		runtime.GOMAXPROCS(1)
		want := fresh.shoot().Pix
		for _, cores := range []int{2, 3, 16} {
			runtime.GOMAXPROCS(cores)
			if !bytes.Equal(used.shoot().Pix, want) || fresh.covered() == 0 {
				t.Fatalf("trial %d is blank, or differs on %d cores", trial, cores)
			}
		}
	}
}

func TestWildNumbersHarmNoLaterPicture(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	wild := []float64{0, -1, math.NaN(), math.Inf(1), math.Inf(-1), 1e300, -1e300, 1e-300, 1e18}
	s := newStudio(t, scene.Perspective)
	for range 300 {
		objects := clutter(random)
		s.world.Clear()
		s.world.Add(objects...)
		o := objects[random.IntN(24)]
		numbers := []*float64{
			&o.Position[0], &o.Position[2], &o.Scale[1], &o.Rotation.W, &o.Size, &o.Geometry.Positions[0][1], &o.Geometry.UVs[1][0],
			&o.Geometry.Normals[2][0], &objects[24].Intensity, &s.camera.Near, &s.camera.Far, &s.camera.Zoom, &s.camera.FOV,
		}
		for range 3 {
			*numbers[random.IntN(len(numbers))] = wild[random.IntN(len(wild))]
		}
		s.shoot()
		s.camera = scene.NewCamera(scene.Perspective, 40, 40)
	}
	s.world.Clear()
	s.world.Add(card(99, 0, red))
	s.expect("afterwards", 3, 3, red)
}

func BenchmarkFiftyThousandTriangles(b *testing.B) {
	terrain := &scene.Geometry{}
	terrain.AddSurface(200, 125, func(u, v float64) (position, normal scene.Vec3) {
		return scene.Vec3{34*u - 17, 0.4 * math.Sin(30*u) * math.Cos(20*v), 6 - 17*v}, scene.Vec3{-math.Cos(30 * u), 3, math.Sin(20 * v)}
	})
	var balls []*scene.Object
	for i := range 50 {
		ball := scene.NewMesh("", scene.Sphere(1, 32), red)
		ball.Position = scene.Vec3{float64(i%10)*1.8 - 8, 0, float64(i/10)*2.2 - 6}
		balls = append(balls, ball)
	}
	for name, objects := range map[string][]*scene.Object{"terrain": {scene.NewMesh("", terrain, red)}, "spheres": balls} {
		b.Run(name, func(b *testing.B) {
			s := newStudio(b, scene.Perspective, append(objects, scene.NewDirectionalLight(white, 1, scene.Vec3{1, 2, 3}))...)
			s.size, s.camera.Aspect, s.camera.Position = image.Pt(640, 360), 640.0/360, scene.Vec3{0, 11, 4}
			s.camera.Rotation = mgl64.QuatRotate(-1.2, scene.Vec3{1, 0, 0})
			for b.Loop() {
				s.shoot()
			}
			b.ReportMetric(100*s.covered()/(640*360), "%covered")
		})
	}
}
