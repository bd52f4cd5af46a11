// `window.framestep`, through which a page offers more than can be found without its help.

import { exactTime, lengthOfTick } from "../core/clock";
import { emitOwn } from "../core/events";
import { parse } from "../core/real";
import { shared, world } from "../core/world";
import { decode } from "./decode";

/** A value, or a function that gives its current one. */
export type Given<T> = T | (() => T);

export interface Rect {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Exposed {
  state?: Given<unknown>;
  verbs?: object;
  /** A page of text, or a line for each name. */
  help?: Given<string | Record<string, string>>;
  scenarios?: object;
  checks?: object;
  save?: () => unknown;
  load?: (saved: string) => unknown;
  status?: Given<unknown>;
  diagnostics?: Record<string, () => unknown>;
  regions?: Given<Record<string, Given<Rect | Element | string>>>;
  summary?: Given<string>;
  ready?: Given<unknown>;
  settled?: Given<boolean>;
  hz?: number;
  size?: [number, number];
  layers?: Record<string, Given<Element>>;
  scene?: Given<object>;
  camera?: Given<object>;
  /** Answers every read and call for an engine that speaks the wire protocol: an op in, a result out, as JSON. */
  answer?: (op: string) => string;
  /** Paints a layer, or for "" the page, just before someone looks at it. */
  draw?: (layer: string) => void;
}

/** All that the page and its frames have exposed. A later call adds to an earlier one. */
export const exposed: Exposed = shared("exposed", () => ({}));

export function given<T>(value: Given<T>): T {
  return typeof value === "function" ? (value as () => T)() : value;
}

export function expose(offer: Exposed): void {
  Object.defineProperties(exposed, Object.getOwnPropertyDescriptors(offer));
  const { ready } = offer;
  if (typeof (ready as Promise<unknown>)?.then === "function") {
    exposed.ready = false;
    (ready as Promise<unknown>).then(() => {
      exposed.ready = true;
    });
  }
}

/** The `framestep` global. Other topics add to it. */
export const api = {
  expose,
  emit(kind: string, data?: unknown): void {
    const isObject = typeof data === "object" && data !== null && !Array.isArray(data);
    emitOwn(String(kind), isObject ? { ...data } : data === undefined ? {} : { value: data });
  },
  seed: world.config.seed,
  get delta(): number {
    return lengthOfTick(world.tick);
  },
  get time(): number {
    return exactTime(world.tick);
  },
  /** Reads JSON in the value encoding, for `emit`. */
  decode: (text: string): unknown => decode(parse(text)),
};

export function installApi(): void {
  Object.defineProperty(globalThis, "framestep", { value: api, writable: true, configurable: true });
}
