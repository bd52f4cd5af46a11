// Reads the game's objects without running code that could change them.

import type { AnyFunction } from "../core/patch";

const { getOwnPropertyDescriptor } = Object;

/** A getter that only names a variable or a field, as modules and reactive stores make them. */
const PASSIVE_GETTER = /^[^{=]*(\{\s*return\s+[\w$.#]+;?\s*\}|=>\s*[\w$.#]+)$/;
const passiveGetters = new WeakMap<AnyFunction, boolean>();

export function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}

export function sourceOf(code: object): string {
  return Function.prototype.toString.call(code);
}

/** Tells a class from any other function. */
export function isClass(code: object): boolean {
  return /^class\b/.test(sourceOf(code));
}

function isPassive(getter: AnyFunction): boolean {
  if (!passiveGetters.has(getter)) passiveGetters.set(getter, PASSIVE_GETTER.test(sourceOf(getter)));
  return passiveGetters.get(getter) as boolean;
}

/** Gives an own property, or undefined if reading it could compute, create or throw something. */
export function ownData(owner: object, key: string): unknown {
  try {
    const found = getOwnPropertyDescriptor(owner, key);
    return found?.get && isPassive(found.get) ? found.get.call(owner) : found?.value;
  } catch {
    return undefined;
  }
}

/** The values of all enumerable properties that `ownData` reads. */
export function ownValues(owner: object): unknown[] {
  try {
    return Object.keys(owner).map((key) => ownData(owner, key));
  } catch {
    return []; // a revoked proxy, or a window of another origin
  }
}

/** Sets a property of any name, "__proto__" included. */
export function put(owner: object, key: string, value: unknown): void {
  if (key === "__proto__") Object.defineProperty(owner, key, { value, enumerable: true });
  else (owner as Record<string, unknown>)[key] = value;
}
