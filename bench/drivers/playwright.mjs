// Does a task of the benchmark with Playwright and its clock, and prints the result as JSON.
// Its one argument is the plan, as JSON.

import { join } from "node:path";
import { chromium } from "playwright-core";
import { runWithoutDrawing } from "./ceiling.mjs";
import { serveGames } from "./serve.mjs";

const plan = JSON.parse(process.argv[2]);
const FRAME_MS = 16; // Playwright's clock runs animation frames on a grid of 16 ms

const readState = (page) => page.evaluate(() => window.state);
const takePicture = (page) => page.screenshot({ path: join(plan.scratch, "playwright.png") });

function repeat(action) {
  return async (page, count) => {
    for (let index = 0; index < count; index++) {
      await action(page, index);
    }
  };
}

const works = {
  ticks: (page, count) => page.clock.runFor(count * FRAME_MS),
  read: repeat(async (page) => {
    await page.clock.runFor(FRAME_MS);
    return (await readState(page)).player.x;
  }),
  key: repeat(async (page) => {
    await page.keyboard.down("ArrowRight");
    await page.clock.runFor(FRAME_MS);
    await page.keyboard.up("ArrowRight");
  }),
  mouse: repeat(async (page, index) => {
    await page.mouse.move(100 + (index % 400), 100);
    await page.clock.runFor(FRAME_MS);
  }),
  picture: repeat(async (page) => {
    await page.clock.runFor(FRAME_MS);
    await takePicture(page);
  }),
  ceiling: (page, count) => page.evaluate((frames) => window.runFrames(frames), count),
};

async function openGame(browser, origin, task) {
  const page = await browser.newPage({ viewport: { width: plan.width, height: plan.height } });
  page.setDefaultTimeout(0); // a picture waits for all the frames that are queued on the GPU
  if (task.work === "ceiling") {
    await page.addInitScript(runWithoutDrawing);
  } else {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(60_000);
  }
  await page.goto(`${origin}/${task.page}`);
  return page;
}

async function measure(page, task) {
  if (task.work === "start") {
    return { frames: (await readState(page)).frame, readAt: Date.now() };
  }
  await works[task.work](page, task.warmUp);
  await takePicture(page);

  const before = (await readState(page)).frame;
  const began = performance.now();
  await works[task.work](page, task.count);
  await takePicture(page);
  return { ms: performance.now() - began, frames: (await readState(page)).frame - before };
}

const { server, origin } = await serveGames(plan);
const browser = await chromium.launch({
  executablePath: plan.browser,
  args: ["--enable-unsafe-swiftshader"],
});
try {
  const page = await openGame(browser, origin, plan.task);
  console.log(JSON.stringify(await measure(page, plan.task)));
} finally {
  await browser.close();
  server.close();
}
