// Runs work that calls into the game, with the browser's own rules for promises.

import { resume } from "../profile/stopwatch";
import { clock } from "./clock";
import type { Work } from "./hooks";
import { patchGetter } from "./patch";
import { RealPromise, realListen, realReportError } from "./real";
import { isRoot, shared, world } from "./world";

// The browser settles promises after each listener of a real event. So one message with many
// listeners runs a whole tick in one task: far faster than a task for each callback, and no real
// frame can fall in between.
const CALLBACKS_PER_TASK = 256;

/** Yield this to end the task: the browser then runs what it has queued. */
export const NEXT_TASK: Promise<void> = shared("nextTask", () => RealPromise.resolve());

/** What the browser is doing for the game in real time. The game runs again only when all of it is done. */
const inFlight = shared("inFlight", () => new Map<Promise<void>, string>());

/** Made in the root realm, because the promises of a frame that has gone never settle. */
const startFlight = shared("startFlight", () => (name: string): (() => void) => {
  const { promise, resolve } = RealPromise.withResolvers<void>();
  const end = (): void => {
    inFlight.delete(promise);
    resolve();
  };
  inFlight.set(promise, name);
  return end;
});

const ownFlights = new Set<() => void>();

/** Keeps the game from running in any later task until `job` has ended, so that it never sees it half done. */
export function waitFor(job: Promise<unknown>, name: string): void {
  const end = startFlight(name);
  const finish = (): void => {
    ownFlights.delete(end);
    end();
  };
  ownFlights.add(end);
  job.then(finish, finish);
}

/** Stops waiting for all that this realm has asked for. */
export function abandonFlights(): void {
  for (const end of ownFlights) end();
}

export function namesInFlight(): string[] {
  return [...inFlight.values()];
}

const channel = new MessageChannel();
const post = channel.port2.postMessage.bind(channel.port2);
const wake = (): void => post(0);
const pumpPorts = shared("pumpPorts", () => new WeakSet<object>()).add(channel.port1);

// The browser resolves a relative `location` against the realm that it last called into, which would be
// the root. So a frame's callbacks are called by way of an event of its own.
const doorway = new EventTarget();
const knock = new Event("call");
let visitor: () => void;
pumpPorts.add(doorway);
realListen(doorway, "call", () => visitor());

/** Calls the game. What it throws is an uncaught error, as it would be in a browser's own callback. */
export function callGame(callback: () => void): void {
  if (!isRoot && knock.eventPhase === Event.NONE) {
    visitor = callback;
    doorway.dispatchEvent(knock);
    return;
  }
  try {
    callback();
  } catch (error) {
    realReportError(error);
  }
}

let running: { work: Work; resolve: () => void; reject: (error: unknown) => void } | undefined;

function endTask(event: Event, awaited: Promise<unknown>): void {
  event.stopImmediatePropagation();
  for (const { hooks } of world.realms) for (const hook of hooks.rest) hook();
  if (awaited === NEXT_TASK) wake();
  else awaited.then(wake, wake);
}

function turn(event: Event, index: number): void {
  if (!running) return;
  const { work, resolve, reject } = running;
  if (index === 0 && inFlight.size > 0) {
    event.stopImmediatePropagation();
    RealPromise.all(inFlight.keys()).then(wake);
    return;
  }
  if (index === 0) resume();
  clock.reads = 0;
  clock.nesting = 0;
  try {
    const step = index < CALLBACKS_PER_TASK ? work.next() : { done: false, value: NEXT_TASK };
    if (step.done) {
      event.stopImmediatePropagation();
      running = undefined;
      resolve();
    } else if (step.value) {
      endTask(event, step.value);
    }
  } catch (error) {
    running = undefined;
    reject(error);
  }
}

/** Runs `work` to its end. Only the root realm does this, for one piece of work at a time. */
export function drive(work: Work): Promise<void> {
  return new RealPromise((resolve, reject) => {
    running = { work, resolve, reject };
    wake();
  });
}

export function installPump(): void {
  patchGetter(globalThis, "event", (self, native) => {
    const event = native(self ?? globalThis);
    return event?.target && pumpPorts.has(event.target) ? undefined : event;
  });
  if (!isRoot) return;
  for (let index = 0; index <= CALLBACKS_PER_TASK; index++) {
    realListen(channel.port1, "message", (event) => turn(event, index));
  }
  channel.port1.start();
}
