// Does a task of the benchmark through an MCP server, with the official client, and prints the result as JSON.
// Its arguments are the plan, as JSON, and the server: "playwright", "tuned" or the path of framestep.

import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { serveGames } from "./serve.mjs";

const plan = JSON.parse(process.argv[2]);
const chosen = process.argv[3];
const FRAME_MS = 16; // Playwright's clock runs animation frames on a grid of 16 ms
const client = new Client({ name: "bench", version: "1" });

async function call(name, input) {
  const { content, isError } = await client.callTool({ name, arguments: input });
  if (isError) throw new Error(content[0].text);
  return content;
}

function connect(command, args) {
  return client.connect(new StdioClientTransport({ command, args, cwd: plan.scratch, env: process.env }));
}

async function framestep() {
  await connect(chosen, ["mcp", "--offline", "--session", plan.scratch]);
  const run = async (code) => (await call("run", { code }))[0].text;
  const options = `{ width: ${plan.width}, height: ${plan.height}, state: () => window.state }`;
  await run(`open(${JSON.stringify(join(plan.games, plan.task.page))}, ${options})`);
  return {
    frame: async () => Number(await run("game.state.frame")),
    read: () => run("game.step(); game.state.player.x"),
    key: () => run('game.hold("ArrowRight"); game.step(60); game.release("ArrowRight"); game.state.player.x'),
    picture: () => call("run", { code: "game.step(); game.shot()" }),
  };
}

async function playwright(origin) {
  await connect(process.execPath, [
    fileURLToPath(new URL("../../node_modules/@playwright/mcp/cli.js", import.meta.url)),
    ...["--headless", "--isolated", "--no-sandbox", "--executable-path", plan.browser],
    ...["--viewport-size", `${plan.width}x${plan.height}`],
    ...(chosen === "tuned" ? ["--timeout-settle", "0", "--snapshot-mode", "none", "--codegen", "none"] : []),
  ]);
  const run = async (code) =>
    (await call("browser_run_code_unsafe", { code: `async (page) => { ${code} }` }))[0].text;
  const step = (ticks) => `await page.clock.runFor(${ticks * FRAME_MS});`;
  const read = (path) => `return page.evaluate(() => window.state.${path});`;
  // After each action the server waits on the page's setTimeout, which never fires on a paused clock.
  await run(`await page.addInitScript(() => { window.realTimeout = window.setTimeout; });
    await page.clock.install({ time: 0 }); await page.clock.pauseAt(60_000);
    await page.addInitScript(() => { window.setTimeout = window.realTimeout; });
    await page.goto("${origin}/${plan.task.page}");`);
  return {
    frame: async () => Number((await run(read("frame"))).match(/Result\s+(\d+)/)[1]),
    read: () => run(step(1) + read("player.x")),
    key: () =>
      run(`await page.keyboard.down("ArrowRight"); ${step(60)}
        await page.keyboard.up("ArrowRight"); ${read("player.x")}`),
    async picture() {
      await run(step(1));
      await call("browser_take_screenshot", { scale: "device" });
    },
  };
}

async function measure(game, { work, warmUp, count }) {
  const ticksPerCall = work === "key" ? 60 : 1;
  for (let index = 0; index < warmUp; index++) await game[work]();
  const before = await game.frame();
  const began = performance.now();
  for (let index = 0; index < count; index++) await game[work]();
  const ms = performance.now() - began;
  return { ms, frames: ((await game.frame()) - before) / ticksPerCall };
}

const { server, origin } = await serveGames(plan);
try {
  const game = await (["playwright", "tuned"].includes(chosen) ? playwright(origin) : framestep());
  console.log(JSON.stringify(await measure(game, plan.task)));
} finally {
  await client.close();
  server.close();
}
