// Tells other topics what the game listens for, so that they watch only that.

import { patch } from "../core/patch";

export type Listener = EventListenerOrEventListenerObject;

/** Each may give a listener to hand to the browser in place of the game's. */
interface ListenerWatcher {
  added: (target: EventTarget, type: string, listener: Listener) => Listener | undefined;
  removed?: ListenerWatcher["added"];
}

const watchers = new Map<unknown, ListenerWatcher[]>();

/** Of the watchers of one type, at most one may give listeners of its own. */
export function watchListeners(types: string[], watcher: ListenerWatcher): void {
  for (const type of types) watchers.set(type, [...(watchers.get(type) ?? []), watcher]);
}

/** Calls `notice` with each target on which the game listens for one of `types`. */
export function onListen(types: string[], notice: (target: EventTarget) => void): void {
  watchListeners(types, { added: (target) => void notice(target) });
}

/** A listener that keeps the browser's own event from the game. */
export function hideTrusted(event: Event): void {
  if (event.isTrusted) event.stopImmediatePropagation();
}

export function installListeners(): void {
  for (const [name, what] of [
    ["addEventListener", "added"],
    ["removeEventListener", "removed"],
  ] as const) {
    patch(EventTarget.prototype, name, (native) => {
      return function (this: EventTarget | undefined, ...args: [string, Listener | null]): void {
        const [type, listener] = args;
        for (const watcher of watchers.get(type) ?? []) {
          const standIn = listener && watcher[what]?.(this ?? globalThis, type, listener);
          if (standIn) args[1] = standIn;
        }
        Reflect.apply(native, this, args);
      };
    });
  }
}
