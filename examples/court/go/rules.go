package main

import (
	"math"

	"example.com/framestep/engine"
)

const (
	courtWidth   = 16.0
	courtDepth   = 10.0
	ballRadius   = 0.4
	paddleX      = -7.0
	paddleWidth  = 0.5
	paddleHeight = 1.0
	paddleLength = 3.0
	paddleSpeed  = 6.0

	// How far the centre of the ball or the paddle can go.
	sideWall    = courtDepth/2 - ballRadius
	endWall     = courtWidth/2 - ballRadius
	paddleFace  = paddleX + paddleWidth/2 + ballRadius
	paddleLimit = courtDepth/2 - paddleLength/2
)

// State is all of the game.
type State struct {
	Ball   Ball
	Paddle Paddle
	Score  int
}

// Ball rolls on the court, in units and units a second.
type Ball struct{ X, Z, VX, VZ float64 }

// Paddle slides along z.
type Paddle struct{ Z float64 }

var serve = Ball{VX: 4, VZ: 3}

func (b Ball) position() engine.Vec3 { return engine.Vec3{b.X, ballRadius, b.Z} }

func (p Paddle) moved(distance float64) Paddle {
	return Paddle{min(max(p.Z+distance, -paddleLimit), paddleLimit)}
}

// rolled moves the ball on, and tells whether a side wall has reflected it. A return with the paddle scores,
// and a miss serves again.
func (s State) rolled(seconds float64) (next State, bounced bool) {
	ball := &s.Ball
	wasInPlay := ball.X > paddleFace
	ball.X, ball.Z = ball.X+ball.VX*seconds, ball.Z+ball.VZ*seconds
	if math.Abs(ball.Z) >= sideWall && ball.Z*ball.VZ > 0 {
		ball.Z, ball.VZ, bounced = math.Copysign(2*sideWall, ball.Z)-ball.Z, -ball.VZ, true
	}
	switch {
	case ball.X > endWall && ball.VX > 0:
		ball.X, ball.VX = 2*endWall-ball.X, -ball.VX
	case wasInPlay && ball.X <= paddleFace && math.Abs(ball.Z-s.Paddle.Z) <= paddleLength/2+ballRadius:
		ball.X, ball.VX = 2*paddleFace-ball.X, -ball.VX
		s.Score++
	case ball.X < -courtWidth/2:
		*ball = serve
	}
	return s, bounced
}
