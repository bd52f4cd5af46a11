// The side of a dedicated worker that the game holds.

import { arriveCall } from "../core/arrivals";
import { now, timeOfTick } from "../core/clock";
import { expectAsset, mergeOutbox } from "../core/events";
import type { Work } from "../core/hooks";
import { patch, patchConstructor } from "../core/patch";
import { RealPromise, realListen, stringify } from "../core/real";
import { isAlive, realm } from "../core/realm";
import { type Config, type Realm, shared, WORKER_NAME_PREFIX, world } from "../core/world";
import { absoluteUrl } from "../loads/fetch";
import { holdMessage, notePortMessages, portMessagesPosted, silence } from "../loads/messages";
import { timeThread } from "../profile/stopwatch";
import { isControl, type Report, type Turn } from "./turns";

const { postMessage, terminate } = globalThis.Worker?.prototype ?? {};

const workers = shared("workers", () => ({ all: new Map<Worker, Link>(), waitingFor: "" }));
let made = 0;

class Link {
  readonly realm: Realm = realm;
  hasMail = true;
  due = 0;
  private portMessagesSeen = portMessagesPosted();
  /** What it has sent since its last turn ended. */
  private sent: Array<() => void> = [];
  private hasFailed = false;
  private endTurn: (report?: Report) => void = () => undefined;
  private reportAsset: ((reason?: string) => void) | undefined;

  constructor(
    private readonly worker: Worker,
    private readonly url: string,
  ) {
    this.reportAsset = expectAsset(url);
    realListen<MessageEvent>(worker, "message", (event) => {
      if (!event.isTrusted) return;
      const queue = holdMessage(event);
      if (isControl<Report>(event.data, "report")) this.endTurn(event.data);
      else this.sent.push(queue);
    });
    realListen(worker, "error", (event) => this.holdError(event));
  }

  private holdError(event: Event): void {
    if (!event.isTrusted) return;
    event.stopImmediatePropagation();
    event.preventDefault(); // the worker's own agent has logged it
    const wasThrown = event instanceof ErrorEvent;
    const copy = wasThrown ? new ErrorEvent("error", event) : new Event("error");
    this.sent.push(() => arriveCall("message", this.url, () => this.worker.dispatchEvent(copy)));
    if (wasThrown) return;
    this.hasFailed = true;
    this.endTurn();
  }

  needsTurn(): boolean {
    return (
      this.hasMail || this.due <= timeOfTick(world.tick) || this.portMessagesSeen !== portMessagesPosted()
    );
  }

  *runTurn(isBoot: boolean, isLook: boolean): Work {
    let report: Report | undefined;
    if (!this.hasFailed) {
      const hasPortMessages = this.portMessagesSeen !== portMessagesPosted();
      const turn: Turn = {
        framestep: "turn",
        tick: world.tick,
        hz: world.config.hz,
        isBoot,
        isLook,
        hasPortMessages,
      };
      workers.waitingFor = this.url;
      const endTiming = isLook ? undefined : timeThread(this.url);
      yield new RealPromise<void>((resolve) => {
        this.endTurn = (received) => {
          report = received;
          resolve();
        };
        postMessage.call(this.worker, turn);
      });
      endTiming?.();
      workers.waitingFor = "";
    }
    if (!isLook) this.digest(report);
  }

  private digest(report: Report | undefined): void {
    this.reportAsset?.(report ? undefined : "it could not be started");
    this.reportAsset = undefined;
    for (const queue of this.sent.splice(0)) queue();
    if (!report || report.isClosed) stop(this.worker);
    if (!report) return;
    mergeOutbox(report.outbox);
    if (report.hasPortMessages) notePortMessages();
    this.portMessagesSeen = portMessagesPosted();
    this.due = report.due;
    this.hasMail = report.isBusy;
  }
}

function stop(worker: Worker): void {
  workers.all.delete(worker);
  terminate.call(worker);
}

/** Lets each worker that has something to do catch up with this thread. */
export function* runWorkers(isBoot = false): Work {
  for (const [worker, link] of workers.all) {
    if (!isAlive(link.realm)) workers.all.delete(worker);
    else if (link.needsTurn()) yield* link.runTurn(isBoot, false);
  }
}

export function* showWorkersPictures(): Work {
  for (const link of workers.all.values()) if (isAlive(link.realm)) yield* link.runTurn(false, true);
}

export function hasWorkers(): boolean {
  return workers.all.size > 0;
}

export function hasBusyWorkers(): boolean {
  return [...workers.all.values()].some((link) => link.hasMail);
}

/** The game time by which some worker needs a turn. */
export function nextWorkerDue(): number {
  return Math.min(...[...workers.all.values()].map((link) => link.due));
}

/** The URL of the worker whose turn it is, or "". */
export function runningWorker(): string {
  return workers.waitingFor;
}

function nameFor(options?: WorkerOptions): string {
  const stream = `${realm.key}/worker${made++}`;
  const config: Config = {
    ...world.config,
    stream,
    tick: world.tick,
    time: now(),
    name: options?.name ?? "",
    storage: {},
  };
  return WORKER_NAME_PREFIX + stringify(config);
}

export function installWorkers(): void {
  patchConstructor<Worker, [string, WorkerOptions?]>(globalThis, "Worker", ([url, options], native) => {
    const worker = native(url, { ...options, name: nameFor(options) });
    workers.all.set(worker, new Link(worker, absoluteUrl(url)));
    return worker;
  });
  patch(globalThis.Worker?.prototype, "postMessage", (native) => {
    return function (this: Worker, ...args: unknown[]): void {
      Reflect.apply(native, this, args);
      const link = workers.all.get(this);
      if (link) link.hasMail = true;
    };
  });
  patch(globalThis.Worker?.prototype, "terminate", () => {
    return function (this: Worker): void {
      silence(this);
      stop(this);
    };
  });
}
