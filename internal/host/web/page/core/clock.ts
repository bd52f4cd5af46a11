// Game time, in ms since tick 0.

import { noteSpin } from "../profile/stopwatch";
import { inWorker } from "./real";
import { shared, world } from "./world";

/** Ticks are longer by this factor, so that rounding never gives a fixed-step loop no update or two. */
const STRETCH = 1 + 1e-9;
/** After this many reads in one callback, the game is taken to be waiting for the clock. */
const FREE_READS = 5000;
/** A worker that spins is a search, which does much work between reads and may be given seconds. */
const MS_PER_SPIN = inWorker ? 1 : 0.1;
/**
 * Up to this many reads, a spin counts from when its callback was due. A page that merely reads the
 * clock very often in each frame then stays a fixed way ahead of the ticks, and does not run away.
 */
const ANCHORED_READS = inWorker ? FREE_READS : 10 * FREE_READS;

const { config } = world;
const sums = [0];
for (const delta of config.deltas) sums.push(sums[sums.length - 1] + delta);

/** The time at which a tick ends, without the stretch. */
export function exactTime(tick: number): number {
  const period = config.deltas.length;
  if (period === 0) return (tick * 1000) / config.hz;
  return Math.floor(tick / period) * sums[period] + sums[tick % period];
}

/** The time of a tick's frame, as the game sees it. */
export function timeOfTick(tick: number): number {
  return exactTime(tick) * STRETCH;
}

/** The exact length of a tick. */
export function lengthOfTick(tick: number): number {
  const period = config.deltas.length;
  return period === 0 ? 1000 / config.hz : config.deltas[(tick + period - 1) % period];
}

export const clock = shared("clock", () => {
  const start = config.time ?? timeOfTick(config.tick);
  return {
    /** When the running callback was due. */
    due: start,
    /** The latest time that the game has seen, which a spin puts ahead of `due`. */
    seen: start,
    reads: 0,
    /** How many timers deep the running callback is. */
    nesting: 0,
  };
});

/** The game time at which this realm began: its `performance.now()` is 0 then. */
export const origin = clock.seen;

/** The time now, for the agent's own use. */
export function now(): number {
  return clock.seen;
}

/** The time now, for the game. Reading it often enough moves it on, so that a spin ends. */
export function read(): number {
  if (++clock.reads <= FREE_READS) return clock.seen;
  const before = clock.seen;
  if (clock.reads > ANCHORED_READS) clock.seen += MS_PER_SPIN;
  else clock.seen = Math.max(before, clock.due + (clock.reads - FREE_READS) * MS_PER_SPIN);
  noteSpin(clock.seen - before, clock.reads === FREE_READS + 1);
  return clock.seen;
}

export function advanceTo(time: number): void {
  if (time > clock.due) clock.due = time;
  if (time > clock.seen) clock.seen = time;
}

/** The date at a game time, in whole ms since 1970. */
export function dateAt(time: number): number {
  return config.epoch + Math.floor(time);
}
