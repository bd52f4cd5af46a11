// Document timelines, which show the time of the last frame.

import { origin, timeOfTick } from "../core/clock";
import { patchConstructor, patchGetter } from "../core/patch";
import { world } from "../core/world";

const originTimes = new WeakMap<AnimationTimeline, number>();
let frameTime = 0;

function tickTime(): number {
  return Math.max(timeOfTick(world.tick) - origin, 0);
}

export interface Timeline {
  now(): number;
  /** The time at which an animation that is asked for now begins: that of the running tick, or of the last. */
  readyTime(): number;
}

export function timelineOf(timeline: AnimationTimeline): Timeline {
  const originTime = originTimes.get(timeline) ?? 0;
  return { now: () => frameTime - originTime, readyTime: () => tickTime() - originTime };
}

/** False for a timeline that follows scrolling. It may belong to another frame. */
export function isDocumentTimeline(timeline: AnimationTimeline | null): timeline is DocumentTimeline {
  return timeline !== null && Reflect.get(timeline, Symbol.toStringTag) === "DocumentTimeline";
}

export function advanceTimelines(): void {
  frameTime = tickTime();
}

export function installTimelines(): void {
  patchConstructor<DocumentTimeline, [DocumentTimelineOptions?]>(
    window,
    "DocumentTimeline",
    (args, native) => {
      const timeline = native(...args);
      originTimes.set(timeline, Number(args[0]?.originTime ?? 0));
      return timeline;
    },
  );
  patchGetter(AnimationTimeline.prototype, "currentTime", (timeline, native) =>
    isDocumentTimeline(timeline) ? timelineOf(timeline).now() : native(timeline),
  );
}
