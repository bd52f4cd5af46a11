import { expect, test } from "framestep";
import { COURT_DEPTH, openCourt, PADDLE_LENGTH } from "./court";

test("W moves the paddle up for as long as it is held", { weight: 3, domains: ["controls"] }, () => {
  const game = openCourt();
  game.debug.setPaddle(0);

  game.hold("KeyW");
  game.step(30);
  expect(game.state.paddle.z).toBeCloseTo(-3, 3);

  game.release("KeyW");
  game.step(30);
  expect(game.state.paddle.z).toBeCloseTo(-3, 3);
});

test("the paddle stops at the wall", { weight: 2, cap: "passable", domains: ["controls"] }, () => {
  const game = openCourt();
  game.debug.setPaddle(0);

  game.hold("ArrowUp");
  game.step(120);
  expect(game.state.paddle.z).toBeCloseTo(-(COURT_DEPTH / 2 - PADDLE_LENGTH / 2), 6);
});
