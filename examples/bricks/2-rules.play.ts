// Waiting for something to happen, watching a value over time, and setting a scene up.

import { expect, open, test } from "framestep";

test("the serve breaks a brick of the bottom row", () => {
  const game = open(".");
  game.tap("Space");

  // until steps to the first tick at which the condition holds. Its limit is in ticks, never in real time.
  const ticks = game.until((state) => state.score > 0, { within: 60 });

  expect(ticks).toBeGreaterThan(25);
  expect(game.state.score).toBe(10);
  expect(game.state.bricks).toHaveLength(71);
});

test("bounces keep the ball's speed", () => {
  const game = open(".");
  game.tap("Space");

  // sample gives one value for each tick.
  const speeds = game.sample(60, ({ ball }) => Math.hypot(ball.vx, ball.vy));

  expect(game.state.ball.vy).toBeGreaterThan(0); // it has hit the wall and is on its way back
  expect(Math.min(...speeds)).toBeCloseTo(600);
  expect(Math.max(...speeds)).toBeCloseTo(600);
});

test.each([
  ["left", -60],
  ["right", 60],
])("the %s end of the paddle sends the ball that way", (_, offset) => {
  const game = open(".");
  game.tap("Space");

  // The function given to eval runs in the page. It sees the game's globals, and the arguments after it.
  game.eval((offset) => {
    Object.assign(ball, { x: paddle.x + offset, y: 600, vx: 0, vy: 600 });
  }, offset);

  game.until((state) => state.ball.vy < 0, { within: 10 });
  expect(Math.sign(game.state.ball.vx)).toBe(Math.sign(offset));
});

test("missing the last ball ends the game, and Space starts a new one", () => {
  const game = open(".");
  game.tap("Space");
  game.eval("lives = 1; Object.assign(ball, { x: 100, y: 600, vx: 0, vy: 600 })"); // source text works too

  game.until((state) => state.phase === "lost");
  expect(game.texts().map(({ text }) => text)).toContain("GAME OVER");

  game.tap("Space");
  game.step();
  expect(game.state).toMatchObject({ phase: "serve", lives: 3 });
});
