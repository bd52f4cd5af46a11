// The order in which the game's callbacks run.

import { deliverAll, deliverArrivals, hasArrivals } from "./core/arrivals";
import { advanceTo, timeOfTick } from "./core/clock";
import type { Work } from "./core/hooks";
import { NEXT_TASK } from "./core/pump";
import { world } from "./core/world";
import { showTransferred } from "./draw";
import { showSurfaces } from "./gpu/canvas";
import { collectPortMessages } from "./loads/messages";
import { runTimers } from "./time/timers";
import { hasBusyWorkers, hasWorkers, runWorkers, showWorkersPictures } from "./workers/parent";

const FRAME_PHASES = ["animate", "frame", "layout", "idle"] as const;

function runHooks(name: "tickStart" | "tickEnd" | "look"): void {
  for (const { hooks } of world.realms) for (const hook of hooks[name]) hook();
}

/** Lets the browser and the workers finish what the game has started. Every change to the game ends with this. */
export function* rest(isBoot = false): Work {
  yield NEXT_TASK;
  if (hasWorkers()) yield* runWorkers(isBoot);
  yield* collectPortMessages();
}

export function* runTick(): Work {
  const time = timeOfTick(++world.tick);
  runHooks("tickStart");
  if (hasArrivals()) yield* deliverArrivals();
  yield* runTimers(time);
  advanceTo(time);
  for (const phase of FRAME_PHASES) {
    for (const { hooks } of world.realms) for (const hook of hooks[phase]) yield* hook();
  }
  runHooks("tickEnd");
  yield* rest();
}

/** Delivers what has arrived, with no timer or frame. */
export function* runArrivals(): Work {
  yield* rest();
  yield* deliverArrivals();
  yield* rest();
}

/** Delivers all that the game asks for until it asks for no more or `isDone`, with no timer or frame. */
export function* runBoot(isDone?: () => boolean): Work {
  yield* deliverAll(() => rest(true), isDone);
  yield* rest();
}

export function* look(): Work {
  yield* showWorkersPictures();
  yield* showSurfaces();
  runHooks("look");
  yield* showTransferred();
}

/** Tells whether loads, messages or animations are under way. */
export function isBusy(): boolean {
  return (
    hasArrivals() || hasBusyWorkers() || world.realms.some(({ hooks }) => hooks.busy.some((hook) => hook()))
  );
}
