// The browser keeps every dead node of a context that might still render. Rendering its one block of
// silence ends that, and the context still makes nodes and decodes; but it can no longer run a worklet.

import { originalsOf } from "../core/originals";

/** By then a game that uses a worklet has asked for it. */
const SOURCES_BEFORE_RELEASE = 256;

const offline = originalsOf(globalThis.OfflineAudioContext?.prototype);
const sourceCounts = new WeakMap<BaseAudioContext, number>();
let usesWorklet = false;

export function noteWorklet(): void {
  usesWorklet = true;
}

/** Notes that a source has been started in `context`. */
export function noteSource(context: BaseAudioContext): void {
  const count = (sourceCounts.get(context) ?? 0) + 1;
  sourceCounts.set(context, count);
  if (count !== SOURCES_BEFORE_RELEASE || usesWorklet) return;
  offline.call(context as OfflineAudioContext, "startRendering");
}
