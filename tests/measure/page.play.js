import { expect, test } from "framestep";
import { openBlank } from "../web/blank/blank.js";

const names = (costs) => costs.map(({ name }) => name).sort();

/** Opens a page that calls `frame` on each tick, with `burn` for some work. */
function openLoop(frame) {
  const game = openBlank(() => {
    window.burn = (rounds) => {
      window.noise = 1;
      for (let i = 0; i < rounds; i++) noise = (Math.imul(noise, 1103515245) + 12345) | 0;
    };
  });
  game.eval(`() => requestAnimationFrame(function loop() { (${frame})(); requestAnimationFrame(loop); })`);
  return game;
}

test("each way to mark a span is timed, though game time stands still", () => {
  const game = openLoop(() => {
    const start = performance.now();
    burn(3e6);
    performance.measure("by times", { start, end: performance.now() });
    console.time("by console");
    burn(3e6);
    console.timeEnd("by console");
    console.timeStamp("from");
    burn(3e6);
    console.timeStamp("by stamps", "from");
  });
  const timed = game.profile(3).spans.filter(({ name, mean }) => name.startsWith("by") && mean > 0);
  expect(names(timed)).toEqual(["by console", "by stamps", "by times"]);
});

test("a wait for the clock counts as the time that a player would wait", () => {
  const game = openLoop(() => {
    for (const end = performance.now() + 5000; performance.now() < end; );
  });
  const { late, text } = game.profile(1, { budget: 4000 });
  expect(late).toBe(1);
  expect(text).toContain("The game reads its clock in a loop");
});

test("a worker is listed apart", () => {
  const game = openLoop(() => {
    window.worker ??= new Worker("../workers/runner.js");
    worker.postMessage({ source: "for (let i = 0; i < 3e6; i++);" });
  });
  const { threads, functions } = game.profile(3);
  expect(names(threads)).toEqual(["worker workers/runner.js"]);
  expect(names(functions).join()).not.toContain("runner.js");
});

test("each WebGL target has its cost, and the GPU is said to be software", () => {
  const game = openLoop(() => {
    if (!window.gl) {
      window.gl = document.body.appendChild(document.createElement("canvas")).getContext("webgl2");
      const texture = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 512, 256);
      window.shadows = gl.createFramebuffer();
      gl.bindFramebuffer(gl.FRAMEBUFFER, shadows);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    }
    for (const target of [shadows, null]) {
      gl.bindFramebuffer(gl.FRAMEBUFFER, target);
      gl.clearColor(0, 1, 0, 1);
      gl.clear(gl.COLOR_BUFFER_BIT);
    }
  });
  const { targets, gpu, text } = game.profile(3);
  expect(names(targets)).toEqual(["WebGL canvas 1 (300×150)", "framebuffer 1 (512×256)"]);
  expect([gpu.software, text.includes("The GPU is software")]).toEqual([true, true]);
  expect(game.pixel(20, 20)).toEqual([0, 255, 0, 255]);
});

test("a profile goes on after the page has loaded itself again", () => {
  const game = openLoop(() => location.reload());
  expect(game.profile(4).frames.map(({ tick }) => tick)).toEqual([1, 2, 3, 4]);
});

test("the game's error ends a profile at its tick, and the next one works", () => {
  const game = openLoop(() => {
    if (framestep.time > 30) throw new Error("no more");
  });
  expect(() => game.profile(9)).toThrow("no more");
  expect(game.tick).toBe(2);
  expect(game.profile(2).frames.map(({ tick }) => tick)).toEqual([3, 4]);
});
