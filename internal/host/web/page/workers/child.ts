// The agent inside a dedicated worker.

import { hasArrivals } from "../core/arrivals";
import { timeOfTick } from "../core/clock";
import { takeOutbox } from "../core/events";
import type { Work } from "../core/hooks";
import { patch, patchGetter } from "../core/patch";
import { drive, NEXT_TASK } from "../core/pump";
import { RealPromise, realFrame } from "../core/real";
import { listenFirst } from "../core/realm";
import { world } from "../core/world";
import { holdMessage, notePortMessages, portMessagesPosted } from "../loads/messages";
import { look, runArrivals, runBoot, runTick } from "../tick";
import { frameCallbacks } from "../time/frames";
import { nextTimerDue } from "../time/timers";
import { hasBusyWorkers, nextWorkerDue } from "./parent";
import { isControl, type Report, type Turn } from "./turns";

const tellParent = globalThis.postMessage?.bind(globalThis) as (report: Report) => void;

/** What the parent has sent since the last turn began. */
const mail: Array<() => void> = [];
let isClosed = false;
let hasCanvas = false;
let portMessagesSeen = 0;

function* showPicture(): Work {
  yield* look();
  // A canvas reaches the page with this thread's next real frame, which is over when the one after it starts.
  for (let frames = hasCanvas ? 2 : 0; frames > 0; frames--)
    yield new RealPromise((resolve) => realFrame(resolve));
}

function* takeTurn(turn: Turn): Work {
  world.config.hz = turn.hz;
  if (turn.hasPortMessages) {
    notePortMessages();
    portMessagesSeen++;
  }
  yield NEXT_TASK;
  if (isClosed) return;
  // Ticks in which it had nothing to do were skipped.
  if (turn.tick > world.tick) {
    world.tick = turn.tick - 1;
    yield* runTick();
  }
  for (const queue of mail.splice(0)) queue();
  yield* turn.isBoot ? runBoot() : runArrivals();
}

function report(isLook: boolean): void {
  const wantsFrame = frameCallbacks().length > 0;
  tellParent({
    framestep: "report",
    due: Math.min(wantsFrame ? timeOfTick(world.tick + 1) : nextTimerDue(), nextWorkerDue()),
    isBusy: hasArrivals() || hasBusyWorkers(),
    isClosed,
    hasPortMessages: portMessagesSeen !== portMessagesPosted(),
    outbox: isLook ? { events: [], claimed: [], hasError: false } : takeOutbox(),
  });
  if (!isLook) portMessagesSeen = portMessagesPosted();
}

export function installChild(): void {
  patchGetter(globalThis as { name?: unknown }, "name", () => world.config.name);
  patch(globalThis, "close", () => () => {
    isClosed = true;
  });
  patch(OffscreenCanvas.prototype, "getContext", (native) => {
    return function (this: OffscreenCanvas, ...args: unknown[]): unknown {
      hasCanvas = true;
      return Reflect.apply(native, this, args);
    };
  });
  listenFirst<MessageEvent>(["message"], (event) => {
    if (!event.isTrusted) return;
    const queue = holdMessage(event);
    const { data } = event;
    if (isControl<Turn>(data, "turn"))
      drive(data.isLook ? showPicture() : takeTurn(data)).then(() => report(data.isLook));
    else mail.push(queue);
  });
}
