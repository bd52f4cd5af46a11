import { expect, test } from "framestep";
import { HEIGHT, openWithBall, WIDTH } from "./court";

test("a video holds the frames around a bounce", {
  tags: ["video"],
  cap: "passable",
  domains: ["physics"],
}, () => {
  const game = openWithBall({ z: 3, vz: 4 });
  game.step(12);

  game.startVideo();
  game.step(24);
  const video = game.stopVideo("bounce");

  expect(video).toMatchObject({ width: WIDTH, height: HEIGHT, ended: false });
  expect(video.frames).toHaveLength(24);
  expect(video.frames[0].tick).toBe(13);
  expect(video.frames[23].time).toBeCloseTo(600, 6);
  expect(video.bytes).toBeGreaterThan(0);
  expect(game.debug.snapshot().ball.vz).toBe(-4);
});
