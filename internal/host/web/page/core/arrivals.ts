// Things that the browser finishes in real time, held back and given to the game on a fixed tick.

import type { Work } from "./hooks";
import { callGame, NEXT_TASK, waitFor } from "./pump";
import { RealPromise } from "./real";
import { isAlive, realm } from "./realm";
import { type Realm, shared } from "./world";

/**
 * A "load" or "message" arrives in the next tick. A "decode" that follows from an arrival is part
 * of it, and arrives in the same tick. A "pageLoad" is a load event that waits for all elements.
 */
export type Kind = "load" | "element" | "pageLoad" | "decode" | "message";

export interface Arrival {
  kind: Kind;
  /** A URL or a few words, for the error if it never ends. */
  name: string;
  /** The browser's part of the job. */
  ready?: Promise<unknown>;
  /** The game's part. */
  deliver: () => Work | undefined;
}

interface Queued extends Arrival {
  realm: Realm;
}

/** Chains of arrivals are cut here, so that one which never ends goes on in the next tick. */
const MOST_ROUNDS = 64;
/** While the page loads, messages get fewer rounds: a game may use them as its loop. */
const MOST_MESSAGE_ROUNDS = 4;

const arrivals = shared("arrivals", () => ({
  queue: [] as Queued[],
  onRequest: undefined as (() => void) | undefined,
}));

/** Notes that the game has asked for something that comes later. */
export function noteRequest(): void {
  arrivals.onRequest?.();
}

/** Resolves when the game next asks for something that comes later. */
export function nextRequest(): Promise<void> {
  return new RealPromise((resolve) => {
    arrivals.onRequest = () => {
      arrivals.onRequest = undefined;
      resolve();
    };
  });
}

/** Queues an arrival behind those that were asked for before it. */
export function arrive(arrival: Arrival): void {
  if (!isAlive(realm)) return;
  if (arrival.ready) waitFor(arrival.ready, arrival.name);
  arrivals.queue.push({ ...arrival, realm });
  noteRequest();
}

/** Queues a call of the game's. */
export function arriveCall(kind: Kind, name: string, callback: () => void, ready?: Promise<unknown>): void {
  arrive({ kind, name, ready, deliver: () => void callGame(callback) });
}

/** Gives a promise that settles as `job` does, but on a fixed tick. */
export function land<T>(job: Promise<T>, name: string, kind: Kind = "decode"): Promise<T> {
  return new RealPromise((resolve, reject) => {
    let settle: () => void;
    const ready = job.then(
      (result) => {
        settle = () => resolve(result);
      },
      (error) => {
        settle = () => reject(error);
      },
    );
    arriveCall(kind, name, () => settle(), ready);
  });
}

export function hasArrivals(): boolean {
  return arrivals.queue.length > 0;
}

/** Takes what `isDue` out of the queue. A frame's arrivals come before those of the page around it. */
function take(isDue: (kind: Kind) => boolean): Queued[] {
  const elementsPending = arrivals.queue.some(({ kind }) => kind === "element");
  const due: Queued[] = [];
  const rest: Queued[] = [];
  for (const arrival of arrivals.queue) {
    const waits = arrival.kind === "pageLoad" && elementsPending;
    (isDue(arrival.kind) && !waits ? due : rest).push(arrival);
  }
  arrivals.queue = rest;
  return due.sort((a, b) => Number(a.realm.key < b.realm.key) - Number(a.realm.key > b.realm.key));
}

function* deliverRound(due: Queued[]): Work {
  for (const arrival of due) {
    if (!isAlive(arrival.realm)) continue;
    const work = arrival.deliver();
    if (work) yield* work;
    yield;
  }
}

/** Gives the game all that it asked for before this tick. */
export function* deliverArrivals(): Work {
  let due = take(() => true);
  for (let round = 0; due.length > 0; round++) {
    yield* deliverRound(due);
    if (round === MOST_ROUNDS || !hasArrivals()) return;
    due = take((kind) => kind === "decode" || kind === "pageLoad");
    if (due.length > 0) yield NEXT_TASK;
  }
}

/** Delivers until the game asks for nothing more, as when it loads. `between` runs before each round. */
export function* deliverAll(between: () => Work, isDone: () => boolean = () => false): Work {
  for (let round = 0; round < MOST_ROUNDS; round++) {
    yield* between();
    const due = isDone() ? [] : take((kind) => kind !== "message" || round < MOST_MESSAGE_ROUNDS);
    if (due.length === 0) return;
    yield* deliverRound(due);
  }
}
