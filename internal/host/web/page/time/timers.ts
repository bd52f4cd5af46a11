// setTimeout and setInterval, by the rules of HTML.

import { noteRequest } from "../core/arrivals";
import { advanceTo, clock, now } from "../core/clock";
import type { Work } from "../core/hooks";
import { type AnyFunction, patch } from "../core/patch";
import { callGame } from "../core/pump";
import { isAlive, realm } from "../core/realm";
import { type Realm, shared } from "../core/world";
import { Heap } from "./heap";

const FREE_NESTING = 5;
const CLAMPED_DELAY = 4;

export interface Timer {
  due: number;
  realm: Realm;
  order: number;
  nesting: number;
  /** Its place in the heap, or -1. */
  index: number;
  callback: () => void;
}

const timers = shared("timers", () => {
  return new Heap<Timer>((a, b) => {
    if (a.due !== b.due) return a.due < b.due;
    return a.realm === b.realm ? a.order < b.order : a.realm.key < b.realm.key;
  });
});

let scheduled = 0;

/** Runs `callback` after `delay` ms of game time from `start`. Among timers due together, a lower rank is first. */
export function schedule(callback: () => void, delay: number, start = now(), rank = 0): Timer {
  const wait = clock.nesting > FREE_NESTING ? Math.max(delay, CLAMPED_DELAY) : delay;
  const order = rank * 2 ** 50 + scheduled++;
  const timer = { due: start + wait, realm, order, nesting: clock.nesting + 1, index: -1, callback };
  timers.add(timer);
  noteRequest();
  return timer;
}

export function cancel(timer: Timer): void {
  timers.remove(timer);
}

export function nextTimerDue(): number {
  return timers.first()?.due ?? Number.POSITIVE_INFINITY;
}

/** Runs the timers that are due by `time`, each at its own time. */
export function* runTimers(time: number): Work {
  for (let timer = timers.first(); timer && timer.due <= time; timer = timers.first()) {
    timers.remove(timer);
    if (!isAlive(timer.realm)) continue;
    advanceTo(timer.due);
    clock.nesting = timer.nesting;
    timer.callback();
    yield;
  }
}

// biome-ignore lint/security/noGlobalEval: HTML runs a timer's source text this way
const globalEval = eval;
type Fire = (() => void) & { handler: unknown; repeats: boolean };
const active = new Map<number, Timer>();
let lastId = 0;

/** The game's functions that wait in this realm's intervals, or in its timeouts. */
export function timerCallbacks(repeats: boolean): AnyFunction[] {
  const starts = [...active.values()].map(({ callback }) => callback as Fire);
  return starts.flatMap((fire) => {
    return fire.repeats === repeats && typeof fire.handler === "function"
      ? [fire.handler as AnyFunction]
      : [];
  });
}

function start(repeats: boolean, handler: unknown, timeout: number, args: unknown[]): number {
  const id = ++lastId;
  const delay = Math.max(timeout | 0, 0);
  const source = typeof handler === "function" ? "" : String(handler);
  const call = (): void => {
    if (typeof handler === "function") Reflect.apply(handler, globalThis, args);
    else globalEval(source);
  };
  const fire = (): void => {
    if (!repeats) active.delete(id);
    callGame(call);
    // From the time that it was due, so that it never drifts; but never several times to catch up.
    if (active.has(id)) active.set(id, schedule(fire, delay, Math.max(clock.due, now() - delay)));
  };
  fire.handler = handler;
  fire.repeats = repeats;
  active.set(id, schedule(fire, delay));
  return id;
}

function clear(id: number): void {
  const timer = active.get(id | 0);
  if (timer) cancel(timer);
  active.delete(id | 0);
}

export function installTimers(): void {
  patch(
    globalThis,
    "setTimeout",
    () =>
      (handler, timeout, ...args) =>
        start(false, handler, timeout, args),
  );
  patch(
    globalThis,
    "setInterval",
    () =>
      (handler, timeout, ...args) =>
        start(true, handler, timeout, args),
  );
  patch(globalThis, "clearTimeout", () => (id) => clear(id));
  patch(globalThis, "clearInterval", () => (id) => clear(id));
}
