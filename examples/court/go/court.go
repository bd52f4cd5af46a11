package main

import (
	"fmt"

	"example.com/framestep/engine"
	"example.com/framestep/engine/hud"
	"example.com/framestep/engine/scene"
)

var (
	courtColor  = engine.RGB(0x2a3150)
	ballColor   = engine.RGB(0xf45b69)
	paddleColor = engine.RGB(0xe8e8e8)
	panelColor  = engine.RGB(0x1c2033)
	white       = engine.RGB(0xffffff)
)

// court is the game. It holds the objects that Render moves; all that matters to play is in State.
type court struct{ ball, paddle *scene.Object }

var _ engine.Game[State, Debug] = (*court)(nil)

func newCourt() *court {
	return &court{
		ball:   scene.NewMesh("ball", scene.Sphere(ballRadius, 32), ballColor),
		paddle: scene.NewMesh("paddle", scene.Box(paddleWidth, paddleHeight, paddleLength), paddleColor),
	}
}

func (c *court) Initialize(setup *engine.Setup[State]) (State, Debug, error) {
	setup.Actions.Bind("up", "KeyW", "ArrowUp")
	setup.Actions.Bind("down", "KeyS", "ArrowDown")
	setup.Cues.Define("bounce", engine.Tone{Wave: engine.Triangle, Frequency: 440, EndFrequency: 220, Gain: 1, DurationMs: 250})
	setup.Diagnostics.Add("ball", func(s State) any { return fmt.Sprintf("%.1f, %.1f", s.Ball.X, s.Ball.Z) })
	setup.Diagnostics.Add("paddle", func(s State) any { return s.Paddle.Z })
	setup.Scene.Add(
		scene.NewMesh("court", scene.Plane(courtWidth, courtDepth), courtColor), c.ball, c.paddle,
		scene.NewAmbientLight(white, 0.35),
		scene.NewDirectionalLight(white, 0.75, engine.Vec3{4, 10, 6}),
	)
	return State{Ball: serve}, Debug{}, nil
}

func (c *court) Update(s State, frame *engine.Frame) (State, error) {
	s.Paddle = s.Paddle.moved(frame.Input.Axis("up", "down") * paddleSpeed * frame.Delta)
	s, bounced := s.rolled(frame.Delta)
	if bounced {
		return s, frame.Audio.PlayAt("bounce", s.Ball.position())
	}
	return s, nil
}

func (c *court) Render(s State, stage *engine.Stage) error {
	c.ball.Position = s.Ball.position()
	c.paddle.Position = engine.Vec3{paddleX, paddleHeight / 2, s.Paddle.Z}
	stage.Camera.Position = engine.Vec3{0, 14, 10}
	stage.Camera.LookAt(engine.Vec3{})
	stage.Screen.FillRect(8, 8, 120, 40, panelColor)
	stage.Screen.FillText(fmt.Sprintf("score %d", s.Score), 16, 32, hud.Font{Size: 16}, white)
	return nil
}
