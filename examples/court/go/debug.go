package main

// Debug holds the verbs of the court. In a play file they are game.debug.setBallPosition(x, z) and so on.
type Debug struct{}

// Snapshot is a plain view of the state.
type Snapshot State

// SetBallPosition puts the ball somewhere, and leaves its velocity.
func (Debug) SetBallPosition(s State, x, z float64) State {
	s.Ball.X, s.Ball.Z = x, z
	return s
}

// SetBallVelocity sets the ball's velocity, in units a second.
func (Debug) SetBallVelocity(s State, vx, vz float64) State {
	s.Ball.VX, s.Ball.VZ = vx, vz
	return s
}

// SetPaddle puts the paddle at z.
func (Debug) SetPaddle(s State, z float64) State {
	s.Paddle.Z = z
	return s
}

// Snapshot reads the ball, the paddle and the score.
func (Debug) Snapshot(s State) Snapshot { return Snapshot(s) }
