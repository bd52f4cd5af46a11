// A worker runs only in its turn, while its parent waits. These are the messages that pass the turn.

import type { Outbox } from "../core/events";

export interface Turn {
  framestep: "turn";
  /** The worker runs up to the end of this tick. */
  tick: number;
  hz: number;
  /** Deliver all that is asked for, as while the page loads. */
  isBoot: boolean;
  /** A picture is about to be taken: run nothing of the game's. */
  isLook: boolean;
  /** Whether anyone has posted to a port since the last turn. */
  hasPortMessages: boolean;
}

export interface Report {
  framestep: "report";
  /** The game time by which it needs its next turn. */
  due: number;
  isBusy: boolean;
  isClosed: boolean;
  hasPortMessages: boolean;
  outbox: Outbox;
}

export function isControl<T extends Turn | Report>(data: unknown, kind: T["framestep"]): data is T {
  return (data as T | undefined)?.framestep === kind;
}
