// Times those rows of ../verb_list.go that Playwright can do, and prints them as JSON.
// Its arguments are the browser, the page, and for how many ms each work is repeated.

import { chromium } from "playwright-core";
import { meanTimes } from "./mean.mjs";

const [executablePath, url, span] = process.argv.slice(2);
const FRAME_MS = 16;

const step = (page, ticks = 1) => page.clock.runFor(ticks * FRAME_MS);
const before = (act) => (page) => act(page).then(() => step(page));
const after = (read) => (page) => step(page).then(() => read(page));
const readFrame = after((page) => page.evaluate("state.frame"));
let moves = 0;

const works = {
  step,
  "step(100)": (page) => step(page, 100),
  "sample(10)": async (page) => {
    for (let tick = 0; tick < 10; tick++) await readFrame(page);
  },
  "hold, release": before((page) => page.keyboard.press("ArrowRight")),
  type: before((page) => page.keyboard.type("a")),
  move: before((page) => page.mouse.move(moves++ % 600, 9)),
  click: before((page) => page.mouse.click(9, 9)),
  wheel: before((page) => page.mouse.wheel(0, 100)),
  "state, one number": readFrame,
  "state, whole": after((page) => page.evaluate("state")),
  eval: after((page) => page.evaluate("1")),
  shot: after((page) => page.screenshot()),
};

const browser = await chromium.launch({ executablePath, args: ["--allow-file-access-from-files"] });
try {
  const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.goto(url);
  console.log(JSON.stringify(await meanTimes(works, page, Number(span))));
} finally {
  await browser.close();
}
