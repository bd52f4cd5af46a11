// Tells when the game has a new loop, whose scope is yet to be opened.
//
// A new function may be a new loop, as after a restart, or only this frame's copy of an old one, as
// in `requestAnimationFrame(() => loop())`. Opening takes many ticks' time, so copies are told by source.

import { hooks } from "../../core/hooks";
import type { AnyFunction } from "../../core/patch";
import { world } from "../../core/world";
import { sourceOf } from "../data";
import { type Entry, frameEntries, listenerEntries, loopEntries } from "./entries";

/** A source that has come as a new function this often in a row is taken to be copied for each call. */
const MOST_COPIES = 3;

const opened = new WeakSet<AnyFunction>();
const firstSeenAt = new WeakMap<AnyFunction, number>();
const copies = new Map<string, number>();
/** Without a loop, the listeners are looked at once a tick at most. */
let listenersSeenAt = -1;

function keyOf(callback: AnyFunction): string {
  return `${callback.name} ${sourceOf(callback)}`;
}

function isNew({ callback, isTimeout }: Entry): boolean {
  const since = firstSeenAt.get(callback);
  if (since === undefined) firstSeenAt.set(callback, world.tick);
  // One that outlasts a tick is no copy, unless it is a timeout that is still waiting.
  if (since !== undefined && since >= 0 && since < world.tick && !isTimeout) {
    firstSeenAt.set(callback, -1);
    copies.delete(keyOf(callback));
  }
  return !opened.has(callback) && (copies.get(keyOf(callback)) ?? 0) < MOST_COPIES;
}

export function hasNewLoop(): boolean {
  const loops = loopEntries();
  if (loops.length > 0 || listenersSeenAt === world.tick) return loops.filter(isNew).length > 0;
  listenersSeenAt = world.tick;
  return listenerEntries().filter(isNew).length > 0;
}

/** The next tick shows which frame callbacks are copied, whether or not anyone reads it. */
function watchNextTick(): void {
  let waiting: AnyFunction[] = [];
  const before = (): void => {
    waiting = frameEntries().map(({ callback }) => callback);
  };
  const after = (): void => {
    for (const { callback } of frameEntries()) {
      if (waiting.includes(callback)) copies.delete(keyOf(callback));
      else if (waiting.map(keyOf).includes(keyOf(callback))) copies.set(keyOf(callback), MOST_COPIES);
    }
    hooks.tickStart = hooks.tickStart.filter((hook) => hook !== before);
    hooks.tickEnd = hooks.tickEnd.filter((hook) => hook !== after);
  };
  hooks.tickStart.push(before);
  hooks.tickEnd.push(after);
}

/** Notes that the scopes of the game's loops and listeners, as they are now, have been opened. */
export function noteOpened(): void {
  const fresh = [...loopEntries(), ...listenerEntries()].filter(({ callback }) => !opened.has(callback));
  for (const { callback } of fresh) opened.add(callback);
  for (const key of new Set(fresh.map(({ callback }) => keyOf(callback))))
    copies.set(key, (copies.get(key) ?? 0) + 1);
  watchNextTick();
}
