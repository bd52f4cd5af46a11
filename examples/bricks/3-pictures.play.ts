// Looking at what a player sees.

import { expect, open, test } from "framestep";
import { playFor } from "./player";

test("a brick is drawn until it breaks", () => {
  const game = open(".");
  const violet = [0x9d, 0x8c, 0xff, 255];
  const { x, y } = game.state.bricks.at(-1);
  expect(game.pixel(x, y)).toEqual(violet);

  game.tap("Space");
  game.eval((pose) => Object.assign(ball, pose), { x, y: y + 60, vx: 0, vy: -600 });
  game.until((state) => state.score > 0 && state.sparks.length === 0);
  expect(game.pixel(x, y)).not.toEqual(violet);
});

test("a picture of a game in full swing", () => {
  const game = open(".");
  playFor(game, 1875);

  // shot writes a PNG into framestep-out, and filmstrip one sheet that shows motion.
  expect(game.shot("rally")).toMatchObject({ width: 1280, height: 720, tick: game.tick });
  game.filmstrip(24, { every: 4 });
});
