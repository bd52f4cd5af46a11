import { expect, test } from "framestep";
import { BALL_RADIUS, HEIGHT, openCourt, openWithBall, PADDLE_X, WIDTH } from "./court";

const near = (wanted: number) => expect.closeTo(wanted, 6);

test("the ball and the paddle stand where the state says", {
  weight: 2,
  cap: "scuffed",
  domains: ["scene"],
}, () => {
  const game = openWithBall({ x: 3, z: -2 });
  game.debug.setPaddle(1);
  game.step(); // the scene follows the state when a frame is rendered

  expect(game.scene("ball")).toMatchObject({
    type: "mesh",
    position: { x: near(3), y: near(BALL_RADIUS), z: near(-2) },
  });
  expect(game.scene("paddle")).toMatchObject({ type: "mesh", position: { x: near(PADDLE_X), z: near(1) } });
});

test("the ball and the paddle have their colours", { cap: "great", domains: ["scene"] }, () => {
  const game = openCourt();
  game.step();

  expect(game.scene("ball").color).toBe("#f45b69");
  expect(game.scene("paddle").color).toBe("#e8e8e8");
  expect(game.scene("ball").vertices).toBeGreaterThan(0);
});

test("the camera stands above the near side", { cap: "passable", domains: ["scene"] }, () => {
  const game = openCourt();
  game.step();

  expect(game.camera()).toMatchObject({
    projection: "perspective",
    position: { x: near(0), y: near(14), z: near(10) },
  });
});

test("the origin is in the middle of the stage", { cap: "passable", domains: ["scene"] }, () => {
  const game = openCourt();
  game.step();

  const origin = game.project({ x: 0, y: 0, z: 0 });
  expect(origin.visible).toBe(true);
  expect(origin.x).toBeCloseTo(WIDTH / 2, 3);
  expect(origin.y).toBeCloseTo(HEIGHT / 2, 3);
  expect(Math.abs(origin.depth)).toBeLessThan(1);
});

test("the right of the court is on the right of the stage", { cap: "scuffed", domains: ["scene"] }, () => {
  const game = openWithBall({ x: 3 });
  game.step();

  const ball = game.project({ x: 3, y: BALL_RADIUS, z: 0 });
  expect(ball.visible).toBe(true);
  expect(ball.x).toBeGreaterThan(WIDTH / 2);
  expect(game.project({ x: 0, y: 0, z: 40 }).visible, "behind the camera").toBe(false);
});
