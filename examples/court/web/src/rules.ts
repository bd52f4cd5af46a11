// The court as plain data, and how it changes.

export const COURT_WIDTH = 16;
export const COURT_DEPTH = 10;
export const BALL_RADIUS = 0.4;
export const PADDLE_X = -7;
export const PADDLE_WIDTH = 0.5;
export const PADDLE_LENGTH = 3;
const PADDLE_SPEED = 6;

// How far the centre of the ball or the paddle can go.
const SIDE_WALL = COURT_DEPTH / 2 - BALL_RADIUS;
const END_WALL = COURT_WIDTH / 2 - BALL_RADIUS;
const PADDLE_FACE = PADDLE_X + PADDLE_WIDTH / 2 + BALL_RADIUS;
const PADDLE_LIMIT = COURT_DEPTH / 2 - PADDLE_LENGTH / 2;

export interface State {
  ball: { x: number; z: number; vx: number; vz: number };
  paddle: { z: number };
  score: number;
}

export function newState(): State {
  return { ball: { x: 0, z: 0, vx: 4, vz: 3 }, paddle: { z: 0 }, score: 0 };
}

/** Runs `seconds` of play, with `steer` from −1 (up) to 1 (down). Tells whether a wall turned the ball. */
export function update(state: State, steer: number, seconds: number): boolean {
  const { ball, paddle } = state;
  paddle.z = Math.max(-PADDLE_LIMIT, Math.min(PADDLE_LIMIT, paddle.z + steer * PADDLE_SPEED * seconds));

  const wasInPlay = ball.x >= PADDLE_FACE;
  ball.x += ball.vx * seconds;
  ball.z += ball.vz * seconds;

  const isAtSide = Math.abs(ball.z) > SIDE_WALL && ball.z * ball.vz > 0;
  if (isAtSide) {
    ball.z = 2 * Math.sign(ball.z) * SIDE_WALL - ball.z;
    ball.vz = -ball.vz;
  }
  const isAtEnd = ball.x > END_WALL && ball.vx > 0;
  const isInReach = Math.abs(ball.z - paddle.z) <= PADDLE_LENGTH / 2 + BALL_RADIUS;
  if (isAtEnd) {
    turnAt(ball, END_WALL);
  } else if (wasInPlay && ball.x < PADDLE_FACE && isInReach) {
    turnAt(ball, PADDLE_FACE);
    state.score++;
  } else if (ball.x < -COURT_WIDTH / 2) {
    state.ball = newState().ball;
  }
  return isAtSide || isAtEnd;
}

function turnAt(ball: State["ball"], x: number): void {
  ball.x = 2 * x - ball.x;
  ball.vx = -ball.vx;
}
