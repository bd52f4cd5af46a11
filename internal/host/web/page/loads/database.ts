// IndexedDB. A transaction lives only within the browser's own events, so these cannot be held back.
// Instead nothing else of the game's runs until they are over: they come between two ticks.

import { patch } from "../core/patch";
import { waitFor } from "../core/pump";
import { RealPromise, realListen } from "../core/real";

function waitUntil(owner: object, method: string, endings: string[]): void {
  patch(owner as Record<string, () => unknown>, method, (native) => {
    return function (this: unknown, ...args: unknown[]): EventTarget {
      const target: EventTarget = Reflect.apply(native, this, args);
      const ended = new RealPromise((resolve) => {
        for (const type of endings) realListen(target, type, resolve);
      });
      waitFor(ended, `IndexedDB ${method}()`);
      return target;
    };
  });
}

export function installDatabase(): void {
  waitUntil(IDBFactory.prototype, "open", ["success", "error", "blocked"]);
  waitUntil(IDBFactory.prototype, "deleteDatabase", ["success", "error", "blocked"]);
  waitUntil(IDBDatabase.prototype, "transaction", ["complete", "abort"]);
}
