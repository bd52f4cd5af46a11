// Web Audio on game time. Nothing is rendered: a sound is its start, its gain and its end.

import { hooks } from "../core/hooks";
import { disguise, patchConstructor } from "../core/patch";
import { createContext, installContext } from "./context";
import { hideRendering, installDecoding } from "./decode";
import { advanceEngines } from "./engine";
import { installFiles } from "./files";
import { installGraph } from "./graph";
import { installParams } from "./params";
import { installProcessors } from "./processors";
import { flushSounds } from "./sounds";
import { installSources } from "./sources";

let isInstalled = false;

/** A page that makes no context is spared all this. */
function installOnFirstUse(): void {
  if (isInstalled) return;
  isInstalled = true;
  installContext();
  installParams();
  installGraph();
  installSources();
  installProcessors();
  installDecoding();
  hooks.animate.push(advanceEngines);
}

export function installAudio(): void {
  installFiles();
  hooks.rest.push(flushSounds);
  patchConstructor<OfflineAudioContext>(window, "OfflineAudioContext", (args, native) => {
    installOnFirstUse();
    return hideRendering(native(...args));
  });
  const original = AudioContext;
  const replacement = new Proxy(original, {
    construct(_, [options], type) {
      installOnFirstUse();
      return hideRendering(createContext(options, type));
    },
  });
  window.AudioContext = disguise(replacement as never, original as never);
  Object.defineProperty(original.prototype, "constructor", { value: replacement });
}
