// The same seed and input give the same run, so chance can be tested too.

import { expect, open, test } from "framestep";
import { playFor } from "./player";

function playWithSeed(seed: number) {
  const game = open(".", { seed }); // the games of one test share nothing
  playFor(game, 300);
  return { state: game.hash(), picture: game.shot(`seed-${seed}`).hash };
}

test("a seed decides the whole run, down to the last spark", () => {
  const first = playWithSeed(7);
  expect(playWithSeed(7)).toEqual(first);
  expect(playWithSeed(8).state).not.toBe(first.state);
});

// To try this on twenty serves: framestep test examples/bricks --grep "any serve" --seed 1 --repeat 20
test("any serve can be returned", () => {
  const game = open(".");
  playFor(game, 600);
  expect(game.state.lives).toBe(3);
  expect(game.state.score).toBeGreaterThan(0);
});
