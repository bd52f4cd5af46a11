import { expect, type Game, test } from "framestep";
import { openCourt } from "./court";

/** One frame in a window that is wider than the design, on a dense screen. */
function firstFrame(): Game {
  const game = openCourt({ width: 800, height: 360, dpr: 2 });
  game.debug.setBallVelocity(0, 0);
  game.step();
  return game;
}

test("the screen layer holds the score panel and nothing else", { cap: "passable", domains: ["hud"] }, () => {
  const game = firstFrame();

  expect(game.viewport()).toEqual({ scale: 2, offsetX: 160, offsetY: 0 });
  expect(game.pixel(12, 12, { layer: "screen" })).toEqual([28, 32, 51, 255]);
  expect(game.pixel(124, 44, { layer: "screen" })).toEqual([28, 32, 51, 255]);
  expect(game.pixel(320, 180, { layer: "screen" })).toEqual([0, 0, 0, 0]);
  expect(game.pixel(-40, 180, { layer: "stage" }), "the left bar").toEqual([16, 16, 24, 255]);
});

test("the HUD is one rectangle and then one text", { cap: "great", domains: ["hud"] }, () => {
  const fills = firstFrame()
    .draws()
    .filter((draw) => draw.op === "fillRect" || draw.op === "fillText");

  expect(fills).toMatchObject([
    { op: "fillRect", args: [8, 8, 120, 40], color: "#1c2033" },
    { op: "fillText", args: ["score 0", 16, 32], color: "#ffffff" },
  ]);
});
