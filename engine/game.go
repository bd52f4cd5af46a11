// Package engine is a small deterministic 3D game engine that needs no browser, GPU or display.
//
// A [Game] is three functions over a state value. Package window plays one, natively or as
// WebAssembly, and lets framestep drive it; package gametest tests one in go test.
package engine

import (
	"image/color"
	"math/rand/v2"

	"example.com/framestep/engine/hud"
	"example.com/framestep/engine/scene"
)

// Vec3 is a point or a direction: x, y and z. framestep shows one in a state as {x, y, z}.
type Vec3 = scene.Vec3

// RGB gives the opaque colour that CSS writes with the same digits: RGB(0xf45b69) is #f45b69.
func RGB(digits uint32) color.NRGBA {
	return color.NRGBA{R: uint8(digits >> 16), G: uint8(digits >> 8), B: uint8(digits), A: 255}
}

// Game is what an engine runs. S is its state: plain data, which only Update and [Engine.Apply]
// replace, and which everything else must leave as it is. Fields tagged `json:"-"` are kept between
// frames, but left out of what framestep reads and hashes.
//
// D is its debug surface, or struct{} for none. framestep offers each of its methods as a verb: a
// pose takes the state first and returns the next one; a reading takes it and returns anything else.
type Game[S, D any] interface {
	// Initialize runs once, before any frame, and gives the first state.
	Initialize(setup *Setup[S]) (S, D, error)
	// Update gives the state one frame later. With an error, the old state stays.
	Update(state S, frame *Frame) (S, error)
	// Render makes the scene and the screen layer show state. It runs after every Update, and draws no pixels.
	Render(state S, stage *Stage) error
}

// Setup is what a game has while it initializes. It may keep any part of it.
type Setup[S any] struct {
	// Seed is that of this run, and Random a generator seeded with it.
	Seed   int64
	Random *rand.Rand

	Actions     *Actions
	Cues        *Cues
	Diagnostics *Diagnostics[S]
	Assets      *Assets
	Events      *Events
	Scene       *scene.Scene
	Viewport    Viewport
	// Regions names parts of the screen, for tests to click and to photograph.
	Regions map[string]Rect
	// Vocabulary is what the game offers to tests beside its debug surface.
	Vocabulary *Vocabulary[S]
}

// Rect is a rectangle in logical units.
type Rect struct{ X, Y, Width, Height float64 }

// FrameInfo counts frames and game time. The first update sees Count 1, and its own delta in TimeMs.
type FrameInfo struct {
	Count       int
	TimeMs      float64
	LastDeltaMs float64
}

// Frame is what Update has, for the length of the call.
type Frame struct {
	// Delta is the length of this frame in seconds.
	Delta float64
	FrameInfo
	Input    *Input
	Audio    *Audio
	Events   *Events
	View     *View
	Viewport Viewport
	*spans
}

// Stage is what Render has, for the length of the call.
type Stage struct {
	FrameInfo
	Scene  *scene.Scene
	Camera *scene.Camera
	// Screen is the 2D layer over the scene. It is blank at the start of each frame.
	Screen   *hud.Canvas
	View     *View
	Viewport Viewport
	*spans

	deferred []func(*Stage)
	done     int   // how many of those have run
	failure  error // the first of theirs
}
