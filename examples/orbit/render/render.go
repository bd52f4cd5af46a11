// Package render shows a view of the universe on the engine's stage.
//
// The camera is always at the origin of the scene, so what is near it is precise at any star.
package render

import (
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"example.com/framestep/engine"
	"example.com/framestep/engine/scene"
	"example.com/framestep/examples/orbit/camera"
	"example.com/framestep/examples/orbit/flight"
	"example.com/framestep/examples/orbit/ground"
	"example.com/framestep/examples/orbit/space"
	"example.com/framestep/examples/orbit/universe"
	"github.com/go-gl/mathgl/mgl64"
)

// The design size.
const (
	Width  = 960
	Height = 540
)

// What is translucent is drawn in this order.
const (
	skyOrder = iota
	starOrder
	ringOrder
	traceOrder
	flameOrder
)

var white = engine.RGB(0xffffff)

// Frame is all that a picture depends on, but for the patches that have arrived.
type Frame struct {
	World    flight.World
	Rig      camera.Rig
	View     camera.View
	Viewport camera.Viewport
	Quality  ground.Quality
	// Keys shows the list of keys.
	Keys bool
}

// Renderer draws frames. What it keeps from one to the next only saves work.
type Renderer struct {
	Frame
	Streamer *ground.Streamer

	stage *engine.Stage
	// sunlight is what falls on white, after the lens. It is as strong at every planet: the eye adapts.
	sunlight scene.Light
	tiles    tileCache
	backdrop backdrop
}

// Aim sets the engine's camera for the Frame.
func (r *Renderer) Aim(lens *scene.Camera) {
	lens.Position, lens.Rotation, lens.FOV = scene.Vec3{}, rotation(r.View.Attitude), r.View.Lens.FOV()
	lens.Near, lens.Far = 0.2, 1e19
}

// Draw fills the scene and the screen layer.
func (r *Renderer) Draw(stage *engine.Stage) {
	r.stage = stage
	sun := r.View.Body.Sun()
	r.sunlight = starColor(sun.Star.Temperature()).Mix(gray(1), 0.6).Scale(float32(1.75 * r.View.Lens.Gain()))
	stage.Scene.Clear()
	r.tiles.nextFrame()

	near := r.newGlobe(r.View.Body)
	r.addBackdrop(near)
	r.addSun(sun, near)
	r.addLights(near)
	for _, body := range sun.Family()[1:] {
		r.newGlobe(body).add()
	}
	if r.showsShip() {
		r.addShip()
	}
	if playhead := r.Rig.Director.Playhead(); playhead != nil {
		r.drawFilm(playhead)
		return
	}
	if r.Rig.Layers {
		r.addTraces()
		r.drawNames(near)
	}
	if r.Rig.Chrome {
		r.drawChrome()
	}
}

// addLights lights the ship and the rocks. Worlds have shaders of their own.
func (r *Renderer) addLights(near *globe) {
	direct, fill := r.sunlight.Scale(0.6).Times(near.sunAt(r.View.Offset)), gray(0.05)
	if near.Parent != nil {
		up := r.View.Offset.Unit()
		cover := near.Radius / r.View.Offset.Len()
		shine := averageColor(near.Body).Times(r.sunlight).Scale(float32(0.3 * cover * cover * max(up.Dot(near.sun), 0)))
		r.stage.Scene.Add(scene.NewDirectionalLight(shine.Color(), 1, vec3(up.Times(-1))))
		fill = fill.Plus(shine.Scale(0.35)).Plus(near.skylight.Scale(float32(near.immersion * daylight(up.Dot(near.sun)))))
	}
	r.stage.Scene.Add(
		scene.NewDirectionalLight(direct.Scale(0.5).Color(), 2, vec3(r.View.To(near.Sun(), r.View.Time).Unit())),
		scene.NewAmbientLight(fill.Color(), 1))
}

// pixels gives how large something of a size looks at a distance.
func (r *Renderer) pixels(size, distance float64) float64 {
	return size / distance * r.Viewport.Height / r.View.Lens.Spread()
}

// sees tells whether any of a ball may be in the frame.
func (r *Renderer) sees(centre space.Vec, radius float64) bool {
	at, tall := r.View.Attitude.In(centre), r.View.Lens.Spread()/2
	wide := tall * Width / Height
	return math.Abs(at.X)+wide*at.Z < radius*math.Sqrt(1+wide*wide) && math.Abs(at.Y)+tall*at.Z < radius*math.Sqrt(1+tall*tall)
}

// addGlow adds a square that faces the camera. shine gives its light at x and y from −1 to 1.
func (r *Renderer) addGlow(name string, centre space.Vec, radius float64, order int, shine func(x, y float64) scene.Light) {
	if !r.sees(centre, radius) {
		return
	}
	glow := scene.NewMesh(name, square, white)
	facing := space.Facing(centre, r.View.Attitude.Y)
	glow.Position, glow.Rotation, glow.Scale = vec3(centre), rotation(facing.Aimed(0, 90)), scene.Vec3{radius, radius, radius}
	glow.Unlit, glow.TwoSided, glow.Translucent, glow.Order = true, true, true, order
	glow.Shader = func(at scene.Fragment) (scene.Light, float32) {
		x, y := float64(2*at.U-1), float64(2*at.V-1)
		if edge := 1 - x*x - y*y; edge > 0 {
			return develop(shine(x, y).Scale(float32(edge * edge * edge))), 0
		}
		return scene.Light{}, 0
	}
	r.stage.Scene.Add(glow)
}

var square = scene.Plane(2, 2)

// develop bends light that is too bright for a screen towards white, as film does.
func develop(light scene.Light) scene.Light {
	bend := func(x float32) float32 { return 1.04 * x / float32(math.Sqrt(float64(1+x*x))) }
	return scene.Light{R: bend(light.R), G: bend(light.G), B: bend(light.B)}
}

func gray(level float32) scene.Light { return scene.Light{R: level, G: level, B: level} }

func mix(from, to scene.Light, share float64) scene.Light { return from.Mix(to, float32(share)) }

func vec3(v space.Vec) scene.Vec3 { return scene.Vec3{v.X, v.Y, v.Z} }

func vec(v scene.Vec3) space.Vec { return space.Vec{X: v[0], Y: v[1], Z: v[2]} }

func rotation(b space.Basis) mgl64.Quat {
	return mgl64.Mat4ToQuat(mgl64.Mat3FromCols(vec3(b.X), vec3(b.Y), vec3(b.Z)).Mat4())
}

// inParallel calls work for each index below count, on all cores.
func inParallel(count int, work func(index int)) {
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), count) {
		workers.Go(func() {
			for next := int(taken.Add(1)); next <= count; next = int(taken.Add(1)) {
				work(next - 1)
			}
		})
	}
	workers.Wait()
}

// averageColor gives that of a world from afar.
func averageColor(body *universe.Body) scene.Light {
	switch {
	case body.Bands != nil:
		return body.Bands[len(body.Bands)/2]
	case body.Sea:
		return scene.Light{R: 0.2, G: 0.3, B: 0.5}
	}
	return mix(body.Low, body.CloudColor, body.Clouds)
}
