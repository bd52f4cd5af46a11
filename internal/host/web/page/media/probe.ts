// Finds out, once for each URL, whether the browser can play a file and how long it is.

import { originalsOf } from "../core/originals";
import { RealPromise, realListen } from "../core/real";
import { shared } from "../core/world";

export const real = originalsOf(globalThis.HTMLMediaElement?.prototype);
const RealAudio = globalThis.Audio;

const MOST_PROBES = 4096;

export interface Probe {
  /** Resolves when `duration` or `error` is known. */
  ready: Promise<void>;
  duration: number;
  error: MediaError | null;
}

const probes = shared("mediaProbes", () => new Map<string, Probe>());

export function probe(url: string): Probe {
  const known = probes.get(url);
  if (known) return known;
  const element = new RealAudio();
  const { promise: ready, resolve } = RealPromise.withResolvers<void>();
  const result: Probe = { ready, duration: Number.NaN, error: null };
  for (const type of ["loadedmetadata", "error"]) {
    realListen(element, type, () => {
      result.duration = real.get(element, "duration");
      result.error = real.get(element, "error");
      resolve();
      // A page may have only so many players.
      element.removeAttribute("src");
      real.call(element, "load");
    });
  }
  real.set(element, "preload", "metadata");
  real.set(element, "src", url);
  if (probes.size === MOST_PROBES) probes.clear();
  probes.set(url, result);
  return result;
}
