// Package game joins the parts of orbit into a game for the engine.
package game

import (
	"maps"
	"math"

	"example.com/framestep/engine"
	"example.com/framestep/examples/orbit/camera"
	"example.com/framestep/examples/orbit/flight"
	"example.com/framestep/examples/orbit/ground"
	"example.com/framestep/examples/orbit/render"
	"example.com/framestep/examples/orbit/universe"
	"example.com/framestep/examples/orbit/verbs"
)

// Options are those with which it is played.
var Options = engine.Options{Title: "Orbit", Width: render.Width, Height: render.Height, Hz: flight.Hz, Background: engine.RGB(0)}

// Game is one run. Its state is a flight.World, and all else is here.
type Game struct {
	verbs.Session
	pilot
	renderer render.Renderer
	eye      ground.Eye
	// These two are kept so that a frame allocates nothing.
	draw func(*engine.Stage)
	next flight.World
}

// New makes one.
func New() *Game {
	g := &Game{Session: verbs.Session{Rig: camera.NewRig(), Quality: ground.Normal}}
	g.renderer.Streamer, g.draw, g.IsShown = &g.Streamer, g.renderer.Draw, g.isShown
	return g
}

// Initialize implements engine.Game.
func (g *Game) Initialize(setup *engine.Setup[flight.World]) (flight.World, verbs.Debug, error) {
	bindKeys(setup.Actions)
	maps.Copy(setup.Regions, render.Regions)
	setup.Cues.Define("drive", engine.Tone{Wave: engine.Sawtooth, Frequency: 46, Gain: 0.06, DurationMs: 1000})
	setup.Cues.Define("touchdown", engine.Tone{Wave: engine.Triangle, Frequency: 110, EndFrequency: 40, Gain: 0.6, DurationMs: 500})
	setup.Cues.Define("refused", engine.Tone{Wave: engine.Square, Frequency: 160, Gain: 0.08, DurationMs: 200})
	setup.Diagnostics.Add("frame", func(w flight.World) any { return w.Ship.Frame })
	setup.Diagnostics.Add("doing", func(w flight.World) any { return w.Doing() })
	setup.Diagnostics.Add("patches", func(flight.World) any { return len(g.Streamer.Patches()) })
	g.fit(setup.Viewport)
	return flight.New(universe.New(setup.Seed)), verbs.Offer(&g.Session, setup.Vocabulary), nil
}

func (g *Game) fit(viewport engine.Viewport) {
	g.Viewport = camera.Viewport{Width: max(viewport.Width*viewport.Scale, 1), Height: max(viewport.Height*viewport.Scale, 1)}
}

// Update implements engine.Game.
func (g *Game) Update(w flight.World, frame *engine.Frame) (flight.World, error) {
	g.next = w
	err := g.update(&g.next, frame)
	return g.next, err
}

func (g *Game) update(w *flight.World, frame *engine.Frame) error {
	stick, err := g.readInput(w, frame)
	if err != nil {
		return err
	}
	from, wasLanded := w.Ship.Frame, w.Ship.Landed
	end := frame.Span("flight")
	w.Run(frame.Delta, stick)
	end()
	g.Rig.Run(frame.Delta)

	if w.Ship.Frame != from {
		frame.Events.Emit("influence", struct{ From, To universe.Address }{from, w.Ship.Frame})
	}
	if w.Ship.Landed && !wasLanded {
		frame.Events.Emit("touchdown", touchdown{w.Ship.Frame, w.Ship.Impact, w.Ship.Impact <= flight.SoftLanding})
		return frame.Audio.Play("touchdown")
	} else if w.Ship.Throttle > 0 {
		return frame.Audio.Loop("drive")
	}
	return frame.Audio.Stop("drive")
}

type touchdown struct {
	Address universe.Address
	Speed   float64
	Soft    bool
}

// Render implements engine.Game. It aims the camera and streams, and leaves the rest until someone looks.
func (g *Game) Render(w flight.World, stage *engine.Stage) error {
	g.fit(stage.Viewport)
	view, last := g.Rig.View(&w), &g.renderer.Frame
	// Near the ground, choosing patches costs more than flying. In a steady burn, every eighth frame is enough.
	isSteady := w.Ship.Throttle > 0 && last.Rig == g.Rig && last.View.Body == view.Body && last.View.Offset.Minus(view.Offset).Len() < 100
	g.renderer.Frame = render.Frame{World: w, Rig: g.Rig, View: view, Viewport: g.Viewport, Quality: g.Quality, Keys: g.showsKeys}
	g.renderer.Aim(stage.Camera)
	stage.Defer(g.draw)

	defer stage.Span("streaming")()
	if view.Body.Parent == nil {
		g.eye = ground.Eye{}
	} else if !isSteady || !g.Rig.InFlight() || stage.Count%8 == 0 {
		g.eye = ground.NewEye(view.Body, view, g.Viewport, g.Quality)
	}
	splits := ground.PerFrame
	if g.Rig.Director.Playhead() != nil { // a frame of a film is the same however it was reached
		splits = math.MaxInt
	}
	g.Streamer.Run(g.eye, splits)
	return nil
}

func (g *Game) isShown(w flight.World) bool {
	shown := &g.renderer.Frame
	return shown.Rig == g.Rig && shown.Quality == g.Quality && shown.World.Ship == w.Ship && shown.World.Walker == w.Walker &&
		shown.World.Tick == w.Tick && shown.World.Galaxy == w.Galaxy && shown.World.TimeScale == w.TimeScale
}
