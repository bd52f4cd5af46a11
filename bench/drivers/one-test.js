// The shortest test of the herd that says something.

import { expect, open, test } from "framestep";

test("steps", () => {
  const game = open();
  game.step();
  expect(game.state.frame).toBe(1);
});
