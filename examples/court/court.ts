// The figures that every build of the court must meet, and the set-up that the checks share.

import { type Game, type Options, open } from "framestep";

export const WIDTH = 640;
export const HEIGHT = 360;
export const COURT_DEPTH = 10;
export const BALL_RADIUS = 0.4;
export const PADDLE_X = -7;
export const PADDLE_LENGTH = 3;
/** The z of the ball's centre when it touches a side wall. */
export const WALL = COURT_DEPTH / 2 - BALL_RADIUS;

/** Opens the build that --game names, at its design size. */
export function openCourt(options?: Options): Game {
  return open({ width: WIDTH, height: HEIGHT, ...options });
}

/** Opens it with the ball at x, z and moving by vx, vz units a second. */
export function openWithBall(ball: { x?: number; z?: number; vx?: number; vz?: number }): Game {
  const game = openCourt();
  game.debug.setBallPosition(ball.x ?? 0, ball.z ?? 0);
  game.debug.setBallVelocity(ball.vx ?? 0, ball.vz ?? 0);
  return game;
}
