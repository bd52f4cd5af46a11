// Finds the closures behind the game's entries: through bound functions, wrappers and libraries' loops.

import type { AnyFunction } from "../../core/patch";
import { engineCallbacks } from "../../scene";
import { isClass, isObject, ownValues } from "../data";
import { ask, type Inquiry } from "./ask";
import { type Entry, listenerEntries, loopEntries, timerEntries } from "./entries";
import { refreshGlobals } from "./realms";

export interface Closure extends Entry {
  /** A copy of the variables of each scope around it, from the innermost. */
  scopes: Array<Record<string, unknown>>;
}

type Scopes = Array<{ description: string; object: Record<string, unknown> }>;
type Answer = [AnyFunction, Scopes | undefined, AnyFunction | undefined, unknown];

/** How many wrappers deep a game's own function may be. */
const MOST_WRAPPERS = 3;
/** How many functions are opened at each depth. */
const MOST_AT_ONCE = 48;
/** A scope or object with more than this is a whole library or bundle, not a wrapper. */
const LARGEST_WRAPPER = 60;

/** Opens entries in order. A bound function stands for its target. */
function* open(entries: Entry[]): Inquiry<Closure[]> {
  if (entries.length === 0) return [];
  const answers = yield* ask<Answer>(
    "closures",
    entries.map(({ callback }) => callback),
  );
  const closures: Closure[] = [];
  for (const [index, [callback, chain, target, boundThis]] of answers.entries()) {
    if (target) closures.push(...(yield* open([{ callback: target, self: boundThis }])));
    const scopes = Array.from(chain ?? [])
      .filter(({ description }) => !/^(Global|Script|With)/.test(description))
      .map(({ object }) => object);
    const isAgents = scopes.some((scope) => "PAGE_CONFIG" in scope);
    if (chain && !isAgents) closures.push({ callback, self: entries[index].self, scopes });
  }
  return closures;
}

function isCallback(value: unknown): value is AnyFunction {
  return typeof value === "function" && !isClass(value);
}

/** The functions that an object holds, if it is small enough to be a loop or its options. */
function heldBy(holder: unknown): Entry[] {
  if (!isObject(holder) || ArrayBuffer.isView(holder)) return [];
  if (Array.isArray(holder) && holder.length > LARGEST_WRAPPER) return [];
  const values = ownValues(holder);
  return values.length > LARGEST_WRAPPER ? [] : values.filter(isCallback).map((callback) => ({ callback }));
}

/** The functions that a closure may have been handed to call. */
function wrappedBy({ scopes, self }: Closure): Entry[] {
  const small = scopes.filter((scope) => Object.keys(scope).length <= LARGEST_WRAPPER);
  return [...small, self, ...small.flatMap(ownValues)].flatMap(heldBy);
}

function* follow(entries: Entry[], depth: number, seen: Set<AnyFunction>): Inquiry<Closure[]> {
  const fresh: Entry[] = [];
  for (const entry of entries) {
    if (seen.has(entry.callback) || fresh.length === MOST_AT_ONCE) continue;
    seen.add(entry.callback);
    fresh.push(entry);
  }
  const closures = yield* open(fresh);
  if (depth === 0 || closures.length === 0) return closures;
  return [...closures, ...(yield* follow(closures.flatMap(wrappedBy), depth - 1, seen))];
}

/** The closures of the game's loops, then those that they wrap, then those of its listeners and timeouts. */
export function* gameClosures(): Inquiry<Closure[]> {
  yield* refreshGlobals();
  const seen = new Set<AnyFunction>();
  // Where an engine names the game's callbacks, all that its own loop wraps is the engine's.
  const named = engineCallbacks();
  const loops = yield* follow(named.length > 0 ? named : loopEntries(), MOST_WRAPPERS, seen);
  const others = [...loopEntries(), ...listenerEntries(), ...timerEntries(false)];
  return [...loops, ...(yield* follow(others, loops.length > 0 ? 0 : MOST_WRAPPERS, seen))];
}
