// Runs generated programs side by side: ?kind=2d|webgl|webgl2&count=N. The seed of `open` decides them.

import { program2D } from "./programs-2d.js";
import { programWebGL } from "./programs-webgl.js";

const query = new URLSearchParams(location.search);
const kind = query.get("kind");

/** A digest of everything that each program has read back. */
const digests = [];
window.framestep.expose({ state: () => digests });

function start(index) {
  digests[index] = 0;
  function note(value) {
    const numbers = ArrayBuffer.isView(value) ? value : new TextEncoder().encode(String(value));
    for (const number of numbers) digests[index] = (Math.imul(digests[index], 31) + number) | 0;
  }
  return kind === "2d" ? program2D(note) : programWebGL(kind, note);
}

const frames = Array.from({ length: Number(query.get("count")) }, (_, index) => start(index));
requestAnimationFrame(function loop() {
  for (const frame of frames) frame();
  requestAnimationFrame(loop);
});
