import { expect, test } from "framestep";
import { openWithBall, WALL } from "./court";

test("the ball covers 4 units a second", { weight: 2, domains: ["physics"] }, () => {
  const game = openWithBall({ vx: 4 });
  game.step(30);

  const { ball } = game.debug.snapshot();
  expect(game.tick).toBe(30);
  expect(game.time).toBeCloseTo(500, 6);
  expect(ball.x).toBeCloseTo(2, 3);
  expect(ball.z).toBeCloseTo(0, 6);
});

test("a side wall turns the ball", { weight: 2, cap: "scuffed", domains: ["physics"] }, () => {
  const game = openWithBall({ vz: 4 });
  game.step(120);

  const { ball } = game.debug.snapshot();
  expect(ball.vz).toBe(-4);
  expect(ball.z).toBeLessThanOrEqual(WALL);
  expect(game.events("asset").filter((asset) => !asset.ok)).toEqual([]);
});

test("the bounce sounds once, where the ball meets the wall", { cap: "great", domains: ["audio"] }, () => {
  const game = openWithBall({ vz: 4 });
  game.step(120);

  const bounces = game.events("sound").filter((sound) => sound.name === "bounce");
  expect(bounces).toHaveLength(1);
  const [{ time, gain, at }] = bounces;
  // 4.6 units take 1150 ms, which is 69 ticks. The ball may meet the wall one tick to either side.
  expect(Math.round((time * 60) / 1000)).toBeOneOf([68, 69, 70]);
  expect(gain).toBeGreaterThan(0);
  expect(Math.abs(at.z - WALL)).toBeLessThanOrEqual(4 / 60 + 1e-6);
  expect(at.x).toBeCloseTo(0, 6);
});

test("the diagnostics report the ball and the paddle", { cap: "great", domains: ["hud"] }, () => {
  const game = openWithBall({ x: 3, z: -2 });
  game.debug.setPaddle(1);

  expect(game.diagnostics()).toEqual([
    { name: "ball", value: "3.0, -2.0" },
    { name: "paddle", value: 1 },
  ]);
});
