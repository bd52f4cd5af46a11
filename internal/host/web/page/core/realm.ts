// This realm's place in the world, and the listeners that must come before the game's.

import { hooks } from "./hooks";
import { patch } from "./patch";
import { abandonFlights } from "./pump";
import { inWorker, realListen } from "./real";
import { isInstalled, isRoot, isStepped, type Realm, shared, world } from "./world";

const frames = shared("frames", () => ({
  slots: new WeakMap<Element, { key: string; pages: number }>(),
  counts: new Map<string, number>(),
}));

/** Gives a frame element its place, in the order in which its page first meets it. */
export function slotOf(frame: Element): { key: string; pages: number } {
  let slot = frames.slots.get(frame);
  if (!slot) {
    const parentKey =
      world.realms.find((other) => other.global === frame.ownerDocument.defaultView)?.key ?? "";
    const index = frames.counts.get(parentKey) ?? 0;
    frames.counts.set(parentKey, index + 1);
    slot = { key: `${parentKey}/frame${String(index).padStart(6, "0")}`, pages: 0 };
    frames.slots.set(frame, slot);
  }
  return slot;
}

function makeKey(): string {
  if (isRoot || !isStepped || isInstalled) return world.config.stream;
  const slot = slotOf(frameElement as Element);
  return `${slot.key}.${slot.pages++}`;
}

export const realm: Realm = { global: globalThis, key: makeKey(), hooks };

const ATTACH = Symbol.for("framestep.attach");
const attachments: Array<() => void> = [];

/** Runs `attach` now, and again whenever this realm gets a new or emptied document. */
export function onDocument(attach: () => void): void {
  attachments.push(attach);
  attach();
}

/** Listens on the global object, ahead of every listener of the game's. */
export function listenFirst<E extends Event>(types: string[], listener: (event: E) => void): void {
  onDocument(() => {
    for (const type of types) realListen(globalThis, type, listener);
  });
}

export function reattach(): void {
  Reflect.get(globalThis, ATTACH)();
}

/** False once the realm's frame has been removed or has gone to another page. */
export function isAlive(other: Realm): boolean {
  return world.realms.includes(other);
}

/** Takes a frame out of the world when its page goes, unless the next page takes over its global object. */
function followFrame(): void {
  let current = document;
  const leave = (): void => {
    world.realms = world.realms.filter((other) => other !== realm);
    abandonFlights();
  };
  const check = (): void => {
    if (!document.defaultView) leave();
    else if (document !== current) reattach();
    current = document;
  };
  listenFirst(["readystatechange"], check);
  listenFirst(["pagehide"], (event) => {
    if (event.isTrusted && location.href !== "about:blank") leave();
  });
  hooks.rest.push(check);
  hooks.tickStart.push(check);
}

export function joinWorld(): void {
  onDocument(() => {
    if (isAlive(realm)) return;
    world.realms = [...world.realms, realm].sort((a, b) => (a.key < b.key ? -1 : 1));
  });
  if (inWorker) return;
  Object.defineProperty(globalThis, ATTACH, {
    value: () => {
      for (const attach of attachments) attach();
    },
  });
  if (!isRoot) followFrame();
  // These erase every listener when they start a document afresh.
  for (const name of ["open", "write", "writeln"] as const) {
    patch(Document.prototype, name, (native) => {
      return function (this: Document, ...args: unknown[]): unknown {
        const result = Reflect.apply(native, this, args);
        if (this === document) reattach();
        return result;
      };
    });
  }
}
