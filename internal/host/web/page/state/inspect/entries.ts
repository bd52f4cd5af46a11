// The functions through which the browser or an engine enters the game.

import type { AnyFunction } from "../../core/patch";
import { engineCallbacks } from "../../scene";
import { sourceOf } from "../data";
import { offers } from "./realms";

export interface Entry {
  callback: AnyFunction;
  /** What it is called on, if that is known. */
  self?: unknown;
  isTimeout?: boolean;
}

const MOST_ELEMENTS = 2000;

/** The function that the host wraps the agent in. */
declare const framestepAgent: AnyFunction;

export function isAgents(code: object): boolean {
  return sourceOf(framestepAgent).includes(sourceOf(code));
}

function entriesOf(callbacks: AnyFunction[]): Entry[] {
  return callbacks.map((callback) => ({ callback }));
}

/** The callbacks that wait for the next frame. */
export function frameEntries(): Entry[] {
  return entriesOf(offers().flatMap((offer) => offer.frameCallbacks()));
}

export function timerEntries(repeats: boolean): Entry[] {
  const callbacks = offers().flatMap((offer) => offer.timerCallbacks(repeats));
  return callbacks.map((callback) => ({ callback, isTimeout: !repeats }));
}

/** The game's loops, the likeliest first. Timeouts count only where nothing else does. */
export function loopEntries(): Entry[] {
  const loops = [...engineCallbacks(), ...frameEntries(), ...timerEntries(true)];
  return loops.length > 0 ? loops : timerEntries(false);
}

/** The listeners of each window, its document and its elements. */
export function listenerEntries(): Entry[] {
  const listeners = offers().flatMap(({ global, listenersOf }) => {
    const elements = [...global.document.querySelectorAll("*")].slice(0, MOST_ELEMENTS);
    return [global, global.document, ...elements].flatMap((target) => {
      return Object.values(listenersOf?.(target) ?? {}).flat();
    });
  });
  const callbacks = new Set(listeners.map(({ listener }) => listener));
  return entriesOf(
    [...callbacks].filter((callback) => typeof callback === "function" && !isAgents(callback)),
  );
}
