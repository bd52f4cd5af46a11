// Runs the 14 checks of examples/court under Playwright, each in a fresh context and one for each core
// at a time, as framestep does. Its arguments are the browser and the folder of the bundled game.

import assert from "node:assert/strict";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { installHarness } from "./court-harness.mjs";

const [executablePath, folder] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader"] });

function near(actual, wanted, digits = 6) {
  assert(Math.abs(actual - wanted) < 10 ** -digits / 2, `${actual} is not ${wanted}`);
}

/** Opens the court, poses it, and steps it. */
async function open({ x = 0, z = 0, vx = 0, vz = 0, paddle = 0, ticks = 0, width = 640, dpr = 1 }) {
  const page = await browser.newPage({ viewport: { width, height: 360 }, deviceScaleFactor: dpr });
  await page.route("**/*", (route) =>
    route.fulfill({ path: join(folder, new URL(route.request().url()).pathname) }),
  );
  await page.addInitScript(installHarness);
  await page.goto("http://localhost/index.html");
  await page.evaluate(
    (pose) => {
      harness.verbs.setBallPosition(pose.x, pose.z);
      harness.verbs.setBallVelocity(pose.vx, pose.vz);
      harness.verbs.setPaddle(pose.paddle);
      harness.step(pose.ticks);
    },
    { x, z, vx, vz, paddle, ticks },
  );
  return page;
}

const snapshot = (page) => page.evaluate(() => harness.verbs.snapshot());
const find = (page, name) => page.evaluate((name) => harness.find(name), name);
const project = (page, ...point) => page.evaluate((point) => harness.project(...point), point);

async function paddleAfter(page, ticks) {
  await page.evaluate((ticks) => harness.step(ticks), ticks);
  return (await snapshot(page)).paddle.z;
}

/** Each is how to open the court, and what must then hold. */
const checks = [];
const check = (pose, holds) => checks.push({ pose, holds });

check({ width: 800, dpr: 2 }, async (page) => {
  const pixels = await page.evaluate(() => {
    harness.step(1);
    const [screen, stage] = [harness.flatten("screen"), harness.flatten("stage")];
    const at = (layer, x, y) => [...layer.getImageData(160 + 2 * x, 2 * y, 1, 1).data].join();
    return [at(screen, 12, 12), at(screen, 124, 44), at(screen, 320, 180), at(stage, -40, 180)];
  });
  assert.deepEqual(pixels, ["28,32,51,255", "28,32,51,255", "0,0,0,0", "16,16,24,255"]);
});
check({ width: 800, dpr: 2, ticks: 1 }, async (page) => {
  assert.deepEqual(await page.evaluate(() => harness.fills), [
    { op: "fillRect", args: [8, 8, 120, 40], color: "#1c2033" },
    { op: "fillText", args: ["score 0", 16, 32], color: "#ffffff" },
  ]);
});
check({}, async (page) => {
  await page.keyboard.down("KeyW");
  near(await paddleAfter(page, 30), -3, 3);
  await page.keyboard.up("KeyW");
  near(await paddleAfter(page, 30), -3, 3);
});
check({}, async (page) => {
  await page.keyboard.down("ArrowUp");
  near(await paddleAfter(page, 120), -3.5);
});
check({ x: 3, z: -2, paddle: 1, ticks: 1 }, async (page) => {
  assert.deepEqual((await find(page, "ball")).position, { x: 3, y: 0.4, z: -2 });
  assert.deepEqual((await find(page, "paddle")).position, { x: -7, y: 0.5, z: 1 });
});
check({ ticks: 1 }, async (page) => {
  const ball = await find(page, "ball");
  assert(ball.isMesh && ball.vertices > 0);
  assert.deepEqual([ball.color, (await find(page, "paddle")).color], ["#f45b69", "#e8e8e8"]);
});
check({ ticks: 1 }, async (page) => {
  const camera = await page.evaluate(() => [harness.camera.type, ...harness.camera.position]);
  assert.deepEqual(camera, ["PerspectiveCamera", 0, 14, 10]);
});
check({ ticks: 1 }, async (page) => {
  const origin = await project(page, 0, 0, 0);
  assert(origin.visible && Math.abs(origin.depth) < 1);
  near(origin.x, 320, 3);
  near(origin.y, 180, 3);
});
check({ x: 3, ticks: 1 }, async (page) => {
  const ball = await project(page, 3, 0.4, 0);
  assert(ball.visible && ball.x > 320);
  assert(!(await project(page, 0, 0, 40)).visible);
});
check({ vx: 4, ticks: 30 }, async (page) => {
  const { ball } = await snapshot(page);
  near(ball.x, 2, 3);
  near(ball.z, 0);
});
check({ vz: 4, ticks: 120 }, async (page) => {
  const { ball } = await snapshot(page);
  assert(ball.vz === -4 && ball.z <= 4.6);
});
check({ vz: 4, ticks: 120 }, async (page) => {
  const [bounce, ...others] = await page.evaluate(() => harness.sounds);
  assert(others.length === 0 && bounce.name === "bounce" && bounce.gain > 0);
  assert(Math.abs(bounce.tick - 69) <= 1 && Math.abs(bounce.at.z - 4.6) <= 4 / 60 + 1e-6);
  near(bounce.at.x, 0);
});
check({ x: 3, z: -2, paddle: 1 }, async (page) => {
  const readings = await page.evaluate(() =>
    Object.entries(harness.diagnostics).flatMap(([name, read]) => [name, read()]),
  );
  assert.deepEqual(readings, ["ball", "3.0, -2.0", "paddle", 1]);
});
check({ z: 3, vz: 4, ticks: 12 }, async (page) => {
  const { width, height, stamps } = await page.evaluate(() => harness.record(24));
  assert.deepEqual([width, height, stamps.length, stamps.at(-1)], [640, 360, 24, 600_000]);
  assert.equal((await snapshot(page)).ball.vz, -4);
});

let passed = 0;
async function work() {
  for (let next = checks.shift(); next; next = checks.shift()) {
    const page = await open(next.pose);
    await next.holds(page);
    await page.close();
    passed++;
  }
}

try {
  await Promise.all(Array.from({ length: availableParallelism() }, work));
  console.log(JSON.stringify({ passed }));
} finally {
  await browser.close();
}
