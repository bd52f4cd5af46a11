// Video elements. The browser loads them, and their events wait for a tick. Playing is on the real clock.

import { arrive } from "../core/arrivals";
import { expectAsset, logEscape } from "../core/events";
import type { Work } from "../core/hooks";
import { patch, patchGetter } from "../core/patch";
import { RealPromise, realTimeout } from "../core/real";
import { real } from "./probe";
import { candidatesOf, LOAD_STEPS } from "./sources";

/** A stream may never be ready. After this much real time it goes on by itself. */
const PATIENCE_MS = 5000;

/** One load, while its events are held. */
interface Load {
  shownState: number;
  /** The events of failure, and those that a game which is already playing waits for. */
  held: Array<[EventTarget, string]>;
  end: () => void;
}

const loads = new WeakMap<HTMLMediaElement, Load>();

function logPlaying(): void {
  logEscape("video", "a video plays on the real clock");
}

/** Keeps an event of the browser's from the game while the video loads. */
export function holdVideoEvent(video: HTMLMediaElement, event: Event): void {
  const load = loads.get(video);
  if (!load || !event.isTrusted) return;
  event.stopImmediatePropagation();
  const { type, target } = event;
  if (/^(error|play|playing|pause)$/.test(type)) load.held.push([target as EventTarget, type]);
  const hasFailed = type === "error" && (target === video || target === candidatesOf(video).at(-1)?.owner);
  if (hasFailed || type === "canplaythrough") load.end();
}

function* tell(video: HTMLMediaElement, load: Load, url: string): Work {
  const isReady = real.get(video, "readyState") > 0;
  const failures = load.held.filter(([, type]) => type === "error");
  for (const [owner] of failures) {
    const failed = candidatesOf(video).find((candidate) => candidate.owner === owner)?.url;
    if (failed) expectAsset(failed)("it could not be decoded");
  }
  if (isReady) expectAsset(real.get(video, "currentSrc"))();
  else if (failures.length === 0) logEscape("video loading", `${url.slice(0, 200)} loads in real time`);
  const steps: typeof LOAD_STEPS = [["loadstart", 0], ...(isReady ? LOAD_STEPS : [])];
  for (const [type, readyState] of steps) {
    load.shownState = readyState;
    video.dispatchEvent(new Event(type));
    yield;
    if (loads.get(video) !== load) return;
  }
  loads.delete(video);
  for (const [target, type] of load.held) {
    target.dispatchEvent(new Event(type));
    yield;
  }
}

/** Waits for the load that the browser has begun, in place of any that was under way. */
export function trackVideo(video: HTMLMediaElement, isCalledFor = false): void {
  loads.get(video)?.end();
  loads.delete(video);
  if (video.autoplay) logPlaying();
  const [first] = candidatesOf(video);
  if (!first || (video.preload === "none" && !video.autoplay && !isCalledFor)) return;
  const { promise: ready, resolve: end } = RealPromise.withResolvers<void>();
  const load: Load = { shownState: 0, held: [], end };
  loads.set(video, load);
  realTimeout(end, PATIENCE_MS);
  const deliver = (): Work | undefined =>
    loads.get(video) === load ? tell(video, load, first.url) : undefined;
  arrive({ kind: "element", name: first.url, ready, deliver });
}

/** Install this after the members of audio elements, which bring a video's load up to date. */
export function installVideoMembers(): void {
  const elements = HTMLMediaElement.prototype;
  patchGetter(elements, "readyState", (element, native) => {
    const state = native(element);
    return loads.get(element)?.shownState ?? state;
  });
  for (const name of ["load", "play"] as const) {
    patch(elements, name, (native) => {
      return function (this: HTMLMediaElement): unknown {
        const result = native.call(this);
        if (this.localName !== "video") return result;
        if (name === "load") trackVideo(this, true);
        else logPlaying();
        return result;
      };
    });
  }
}
