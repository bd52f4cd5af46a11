// Real time beside game time: a clock that runs only while a frame that is being profiled has the thread.

import { realNow } from "../core/real";
import { shared } from "../core/world";

export interface Cost {
  name: string;
  ms: number;
}

/** Frame of package host, and what the host needs to give it its samples. */
export interface Frame {
  tick: number;
  ms: number;
  spans: Array<Cost & { start: number }>;
  threads: Cost[];
  targets: Cost[];
  /** The starts and ends of the stretches in which it had the thread, on the top page's real clock. */
  stretches: number[];
  /** Where the game has waited for its clock in a loop. */
  spins: Array<{ stack: string; ms: number }>;
}

export const stopwatch = shared("stopwatch", () => ({
  now: realNow,
  /** Undefined unless a profile is under way. */
  frames: undefined as Frame[] | undefined,
  /** How many the game has marked in it. */
  spans: 0,
  /** The frame that is running. */
  frame: undefined as Frame | undefined,
  /** When its present stretch began, or undefined while it waits. */
  since: undefined as number | undefined,
}));

/** The ms that the running frame has taken so far. */
export function elapsed(): number {
  const { frame, since } = stopwatch;
  return (frame?.ms ?? 0) + (since === undefined ? 0 : stopwatch.now() - since);
}

export function resume(): void {
  if (stopwatch.frame) stopwatch.since ??= stopwatch.now();
}

export function pause(): void {
  const { frame, since } = stopwatch;
  if (!frame || since === undefined) return;
  const now = stopwatch.now();
  frame.ms += now - since;
  frame.stretches.push(since, now);
  stopwatch.since = undefined;
}

/** Gives the time of `wait`, which is not counted as the frame's. */
export function timeApart(wait: () => void): number {
  pause();
  const began = stopwatch.now();
  wait();
  const ms = stopwatch.now() - began;
  resume();
  return ms;
}

/** Starts to time another thread's turn, and gives the function that ends it. */
export function timeThread(name: string): (() => void) | undefined {
  const frame = stopwatch.frames?.at(-1);
  if (!frame) return undefined;
  const began = stopwatch.now();
  return () => frame.threads.push({ name, ms: stopwatch.now() - began });
}

/** A loop that waits for the clock ends at once here, but a player would wait all of that time. */
export function noteSpin(ms: number, isFirst: boolean): void {
  const { frame } = stopwatch;
  if (!frame) return;
  if (isFirst || frame.spins.length === 0) frame.spins.push({ stack: new Error().stack ?? "", ms: 0 });
  frame.spins[frame.spins.length - 1].ms += ms;
  frame.ms += ms;
}
