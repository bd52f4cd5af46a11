// What each realm offers to the root realm, which does all the reading.

import type { Work } from "../../core/hooks";
import type { AnyFunction } from "../../core/patch";
import { realListen } from "../../core/real";
import { onDocument, realm } from "../../core/realm";
import { type Realm, shared, world } from "../../core/world";
import { onElement } from "../../loads/watcher";
import { frameCallbacks } from "../../time/frames";
import { timerCallbacks } from "../../time/timers";
import { ownData } from "../data";
import { ask } from "./ask";

type ListenersOf = (target: EventTarget) => Record<string, Array<{ listener: AnyFunction }>>;

export interface Offer {
  global: typeof globalThis;
  frameCallbacks: typeof frameCallbacks;
  timerCallbacks: typeof timerCallbacks;
  /** The globals that are not the game's. */
  foreign: Set<string>;
  /** Those of the browser's that a `var` of the same name replaces. */
  replaceable: string[];
  /** A function that reads each top-level let, const and class. */
  lexical: Map<string, () => unknown>;
  listenersOf?: ListenersOf;
  /** A script may have run since the host was last asked. */
  isStale: boolean;
}

const byRealm = shared("offers", () => new WeakMap<Realm, Offer>());

export function offers(): Offer[] {
  return world.realms.flatMap((other) => byRealm.get(other) ?? []);
}

export function areGlobalsStale(): boolean {
  return offers().some((offer) => offer.isStale);
}

export function* refreshGlobals(): Work {
  if (!areGlobalsStale()) return;
  const all = offers();
  for (const offer of all) offer.isStale = false;
  for (const [global, names, listenersOf] of yield* ask<[object, string[], ListenersOf]>("globals")) {
    const offer = all.find((other) => other.global === global);
    if (!offer) continue;
    offer.listenersOf = listenersOf;
    for (const name of names.sort()) {
      if (!offer.lexical.has(name))
        offer.lexical.set(name, new offer.global.Function(`return ${name}`) as () => unknown);
    }
  }
}

/** A script that has declared these is the runtime that Emscripten generates. */
function isWasmRuntime(names: string[]): boolean {
  return names.includes("HEAPU8") && names.includes("HEAP32");
}

/** Notes the globals of a runtime as foreign. They come in one run, between two of these calls. */
function watchScripts(offer: Offer): void {
  let known = new Set(offer.foreign);
  const noteScript = (): void => {
    offer.isStale = true;
    const names = Object.keys(globalThis);
    const added = names.filter((name) => !known.has(name));
    if (isWasmRuntime(added)) for (const name of [...added, "Module"]) offer.foreign.add(name);
    if (added.length > 0) known = new Set(names);
  };
  onElement("script", { added: noteScript, removed: noteScript });
  onDocument(() => {
    realListen(document, "readystatechange", noteScript);
    realListen(document, "load", (event) => {
      if ((event.target as Element).localName === "script") noteScript();
    });
  });
}

/** Call it last, when all of the agent's own globals exist. */
export function installOffer(): void {
  const names = Object.keys(globalThis);
  const offer: Offer = {
    global: globalThis,
    frameCallbacks,
    timerCallbacks,
    foreign: new Set(names),
    replaceable: names.filter(
      (name) => /^(?!on)[a-z]+$/.test(name) && ownData(globalThis, name) === undefined,
    ),
    lexical: new Map(),
    isStale: true,
  };
  byRealm.set(realm, offer);
  watchScripts(offer);
}
