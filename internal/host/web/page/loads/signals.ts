// What the agent tells the host about loads, through the host's bindings.

import { shared, world } from "../core/world";

/** Says that all that the browser has asked for so far belongs to the tick that it is given, or to one before. */
const MARK = "__framestepMark";
/** Asks for a call of `framesRest` once no frame is loading. */
const ASK_FRAMES = "__framestepAskFrames";

const signals = shared("signals", () => ({
  mark: Reflect.get(globalThis, MARK) as (tick: string) => void,
  askFrames: Reflect.get(globalThis, ASK_FRAMES) as (nothing: "") => void,
  isMarkDue: false,
  waiters: [] as Array<() => void>,
}));

/** Calls `waiter` once the host has seen that no frame is loading. */
export function whenFramesRest(waiter: () => void): void {
  signals.waiters.push(waiter);
  signals.askFrames("");
}

/** The host's answer to one `whenFramesRest`. */
export function framesRest(): void {
  signals.waiters.shift()?.();
}

/** Notes that the browser may ask for files that the agent cannot see, such as those that styles and modules name. */
export function expectUnseenRequests(): void {
  signals.isMarkDue = true;
}

export function markRequests(): void {
  if (signals.isMarkDue) signals.mark(`${world.tick}`);
  signals.isMarkDue = false;
}

export function hideBindings(): void {
  for (const name of [MARK, ASK_FRAMES]) Reflect.deleteProperty(globalThis, name);
}
