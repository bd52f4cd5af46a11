// Opening a game, stepping it, and pressing keys and buttons.

import { expect, open, test } from "framestep";

test("a new game waits for the serve", { tags: ["smoke"] }, () => {
  const game = open("."); // relative to this file; no game time has passed yet

  // With no help from the game, its state is its global variables.
  expect(game.state.bricks).toHaveLength(72);

  game.step(600); // ten seconds of game time
  expect(game.state).toMatchObject({ phase: "serve", score: 0, lives: 3 });
});

test("Space serves the ball upwards", () => {
  const game = open(".");
  game.tap("Space"); // input never steps: it lands before the next tick
  game.step();
  expect(game.state.phase).toBe("play");
  expect(game.state.ball.vy).toBeLessThan(0);
});

test.each([
  ["ArrowLeft", 640 - 300],
  ["ArrowRight", 640 + 300],
])("%s moves the paddle 15 pixels a tick while it is held", (key, x) => {
  const game = open(".");
  game.hold(key);
  game.step(20);
  game.release(key);
  game.step(20);
  expect(game.state.paddle.x).toBeCloseTo(x);
});

test("the paddle follows the mouse as far as the wall", () => {
  const game = open(".");
  game.move(300, 500);
  game.step();
  expect(game.state.paddle.x).toBe(300);

  game.move(5, 500);
  game.step();
  expect(game.state.paddle.x).toBe(game.state.paddle.width / 2);
});

test("a click serves too", () => {
  const game = open(".");
  game.click("canvas"); // a CSS selector, or x and y
  game.step();
  expect(game.state.phase).toBe("play");
});
