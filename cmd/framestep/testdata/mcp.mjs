// Uses framestep's MCP server through the official client, on the walker in "é game".

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const client = new Client({ name: "test", version: "1" });
await client.connect(new StdioClientTransport({ command: "framestep", args: ["mcp"], env: process.env }));

async function call(name, input, { fails = false, signal } = {}) {
  const { content, isError } = await client.callTool({ name, arguments: input }, undefined, { signal });
  assert.equal(Boolean(isError), fails, content[0].text);
  return { text: content[0].text, images: content.slice(1) };
}

function sizeOf(image) {
  const file = Buffer.from(image.data, "base64");
  assert.equal(image.mimeType, "image/png");
  assert.equal(file.toString("latin1", 1, 4), "PNG");
  return [file.readUInt32BE(16), file.readUInt32BE(20)];
}

const { tools } = await client.listTools();
assert.deepEqual(tools.map((tool) => tool.name).sort(), ["help", "look", "run", "test"]);
const BYTES_IN_A_TOKEN = 3; // fewer than any tokenizer gets from such text
assert.ok((JSON.stringify(tools) + client.getInstructions()).length < 1500 * BYTES_IN_A_TOKEN);

assert.match((await call("help", { word: "until" })).text, /^game\.until\(/);
assert.match((await call("look", {}, { fails: true })).text, /no game is open/);
await call("run", { game: "é game", code: 'game.hold("ArrowRight"); const ticks = 3' });
assert.equal((await call("run", { code: "game.step(ticks); game.state.x" })).text, "3");
assert.match((await call("help", {})).text, /game\.debug\.warp\.to/);
assert.match((await call("run", { code: "1;\nnope" }, { fails: true })).text, /at line 2: nope/);
assert.match((await call("run", { code: "game.state" })).text, /is cut.*full: true/);

assert.deepEqual((await call("look", {})).images.map(sizeOf), [[1280, 720]]);
assert.deepEqual((await call("look", { scale: 2 })).images.map(sizeOf), [[2000, 1125]]);
assert.equal((await call("look", { ticks: 2 })).images.length, 1);

const cancel = new AbortController();
const endless = call("run", { code: 'attach("begun", ""); for (;;);' }, { signal: cancel.signal });
const hasBegun = (run) => existsSync(`framestep-out/${run}/begun.txt`);
while (!readdirSync("framestep-out").some(hasBegun)) await sleep(10);
cancel.abort();
await assert.rejects(endless);

assert.match((await call("run", { code: "game.state.x", save: "a.play.ts" })).text, /^5\n.*which passes/);
assert.match((await call("test", {})).text, /^1 passed/);
writeFileSync("a.play.ts", readFileSync("a.play.ts", "utf8").replace("toBe(5)", "toBe(6)"));
const failed = await call("test", { paths: ["a.play.ts"] }, { fails: true });
assert.match(failed.text, /expected 5 to be 6/);
assert.equal(failed.images.length, 1);
await client.close();
