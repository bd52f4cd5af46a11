// Frame callbacks and idle callbacks: one pass of each in a tick.

import { noteRequest } from "../core/arrivals";
import { origin, read, timeOfTick } from "../core/clock";
import { hooks, type Work } from "../core/hooks";
import { patch } from "../core/patch";
import { callGame } from "../core/pump";
import { world } from "../core/world";

const LONGEST_IDLE = 50;

class CallbackList<Argument> {
  waiting = new Map<number, (argument: Argument) => void>();
  private running = new Map<number, (argument: Argument) => void>();
  private lastId = 0;

  add(callback: unknown, method: string): number {
    if (typeof callback !== "function") {
      throw new TypeError(`Failed to execute '${method}': parameter 1 is not of type 'Function'.`);
    }
    this.waiting.set(++this.lastId, callback as (argument: Argument) => void);
    noteRequest();
    return this.lastId;
  }

  cancel(id: number): void {
    this.waiting.delete(id | 0);
    this.running.delete(id | 0);
  }

  /** Calls those that were waiting. One that is added meanwhile waits for the next pass. */
  *run(argument: Argument): Work {
    if (this.waiting.size === 0) return;
    this.running = this.waiting;
    this.waiting = new Map();
    for (const callback of this.running.values()) {
      callGame(() => callback(argument));
      yield;
    }
  }
}

const frames = new CallbackList<number>();
const idlers = new CallbackList<IdleDeadline>();

/** The callbacks that wait for this realm's next frame. */
export function frameCallbacks(): Array<(time: number) => void> {
  return [...frames.waiting.values()];
}

function idleDeadline(): IdleDeadline {
  const end = Math.min(timeOfTick(world.tick + 1), timeOfTick(world.tick) + LONGEST_IDLE);
  return { didTimeout: false, timeRemaining: () => Math.max(0, end - read()) };
}

export function installFrames(): void {
  patch(
    globalThis,
    "requestAnimationFrame",
    () => (callback) => frames.add(callback, "requestAnimationFrame"),
  );
  patch(globalThis, "cancelAnimationFrame", () => (id) => frames.cancel(id));
  patch(globalThis, "requestIdleCallback", () => (callback) => idlers.add(callback, "requestIdleCallback"));
  patch(globalThis, "cancelIdleCallback", () => (id) => idlers.cancel(id));
  for (const [prefixed, standard] of [
    ["webkitRequestAnimationFrame", requestAnimationFrame],
    ["webkitCancelAnimationFrame", cancelAnimationFrame],
  ] as const) {
    if (prefixed in globalThis) Reflect.set(globalThis, prefixed, standard);
  }
  hooks.frame.push(() => frames.run(timeOfTick(world.tick) - origin));
  hooks.idle.push(() => idlers.run(idleDeadline()));
}
