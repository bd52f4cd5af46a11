// IndexedDB. A transaction lives only within the browser's own events, so these cannot be held back.
// Instead nothing else of the game's runs until they are over: they come between two ticks.

import { logEscape } from "../core/events";
import { patch } from "../core/patch";
import { waitFor } from "../core/pump";
import { RealPromise, realListen } from "../core/real";

/** The requests to open or delete a database that are under way, with how to stop waiting for each. */
const openings = new Map<EventTarget, () => void>();
/** One of them waits for the game to close a connection, and the others may be queued behind it. */
let blocked: EventTarget | undefined;

function followOpening(request: EventTarget, end: () => void): void {
  openings.set(request, end);
  if (blocked) end();
  realListen(request, "blocked", () => {
    logEscape("IndexedDB", "an upgrade that waits for a connection to close ends in real time");
    blocked = request;
    for (const stopWaiting of openings.values()) stopWaiting();
  });
  for (const type of ["success", "error"]) {
    realListen(request, type, () => {
      if (blocked === request) blocked = undefined;
      openings.delete(request);
      end();
    });
  }
}

function followTransaction(transaction: EventTarget, end: () => void): void {
  for (const type of ["complete", "abort"]) realListen(transaction, type, end);
}

function waitForResult(owner: object, method: string, follow: typeof followOpening): void {
  patch(owner as Record<string, () => unknown>, method, (native) => {
    return function (this: unknown, ...args: unknown[]): EventTarget {
      const target: EventTarget = Reflect.apply(native, this, args);
      waitFor(new RealPromise<void>((resolve) => follow(target, resolve)), `IndexedDB ${method}()`);
      return target;
    };
  });
}

export function installDatabase(): void {
  waitForResult(IDBFactory.prototype, "open", followOpening);
  waitForResult(IDBFactory.prototype, "deleteDatabase", followOpening);
  waitForResult(IDBDatabase.prototype, "transaction", followTransaction);
}
