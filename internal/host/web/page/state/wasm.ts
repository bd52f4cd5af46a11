// The memories of WebAssembly modules, and a short stand-in for data too large to send.

import { patchGetter } from "../core/patch";
import { shared } from "../core/world";

const { imul } = Math;

/** In the order in which the game first looked into them. */
export const memories = shared("memories", () => new Set<WebAssembly.Memory>());

export function isWholeMemory(view: ArrayBufferView | ArrayBufferLike): boolean {
  const buffer = ArrayBuffer.isView(view) ? view.buffer : view;
  return view.byteLength === buffer.byteLength && [...memories].some((memory) => memory.buffer === buffer);
}

/** Gives 16 hex digits for `bytes`. */
export function digest(bytes: Uint8Array): string {
  const aligned = bytes.byteOffset % 4 === 0 ? bytes : bytes.slice();
  const words = new Int32Array(aligned.buffer, aligned.byteOffset, aligned.length >>> 2);
  let low = aligned.length;
  let high = 0x1b873593;
  for (let i = words.length * 4; i < aligned.length; i++) low = imul(low, 257) + aligned[i];
  for (let i = 0; i < words.length; i++) {
    low = imul(low ^ words[i], 0x9e3779b1);
    low ^= low >>> 15;
    high = imul(high ^ (high >>> 13), 0x85ebca6b) + low;
    high |= 0;
  }
  return [low, high].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}

export function installMemories(): void {
  patchGetter(globalThis.WebAssembly?.Memory.prototype, "buffer", (memory, native) => {
    const buffer = native(memory);
    memories.add(memory);
    return buffer;
  });
}
