// The browser's own functions, kept from before any patch, so that a game never sees our calls.

import type { AnyFunction } from "../core/patch";

export type Context2D = CanvasRenderingContext2D;

export interface Natives {
  methods: Record<string, AnyFunction>;
  getters: Record<string, AnyFunction>;
  setters: Record<string, AnyFunction>;
}

const kept = new WeakMap<object, Natives>();

/** The functions of `prototype` as they were at the first call. */
export function nativesOf(prototype: object): Natives {
  let natives = kept.get(prototype);
  if (natives) return natives;
  natives = { methods: {}, getters: {}, setters: {} };
  for (const [name, { value, get, set }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (typeof value === "function" && name !== "constructor") natives.methods[name] = value;
    if (get) natives.getters[name] = get;
    if (set) natives.setters[name] = set;
  }
  kept.set(prototype, natives);
  return natives;
}

/** An object whose native functions are called by name. */
export class Native {
  private readonly natives: Natives;

  constructor(readonly target: object) {
    this.natives = nativesOf(Object.getPrototypeOf(target));
  }

  // biome-ignore lint/suspicious/noExplicitAny: the result depends on the name
  call(name: string, ...args: unknown[]): any {
    return this.natives.methods[name].apply(this.target, args);
  }

  get(name: string): unknown {
    return this.natives.getters[name]?.call(this.target);
  }

  set(name: string, value: unknown): void {
    this.natives.setters[name]?.call(this.target, value);
  }
}

const Offscreen = OffscreenCanvas;
const getOffscreenContext = OffscreenCanvas.prototype.getContext as AnyFunction;

/** A 2D context of our own, on a canvas that nobody sees. */
export function scratchContext(width: number, height: number): Native {
  const options = { willReadFrequently: true };
  return new Native(getOffscreenContext.call(new Offscreen(width, height), "2d", options));
}

const getElementContext = globalThis.HTMLCanvasElement?.prototype.getContext as AnyFunction;

/** A cleared canvas of the same class and size as another. */
export function blankCanvas(like: HTMLCanvasElement | OffscreenCanvas, alpha: boolean): typeof like {
  const { width, height } = like;
  const context =
    like instanceof Offscreen
      ? scratchContext(width, height)
      : new Native(
          getElementContext.call(Object.assign(document.createElement("canvas"), { width, height }), "2d"),
        );
  if (!alpha) context.call("fillRect", 0, 0, width, height);
  return context.get("canvas") as typeof like;
}

export const realStructuredClone = globalThis.structuredClone.bind(globalThis);
