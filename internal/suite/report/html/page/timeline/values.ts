// Reads states, which are in framestep's value encoding.

import type { Moment } from "../data";

interface Tagged {
  $: string;
  v?: unknown;
}

const parsed = new WeakMap<Moment, unknown>();

export function stateOf(moment?: Moment): unknown {
  if (moment?.state === undefined) return undefined;
  if (!parsed.has(moment)) parsed.set(moment, JSON.parse(moment.state));
  return parsed.get(moment);
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null;

const tagged = (value: unknown): Tagged | undefined =>
  isObject(value) && Object.hasOwn(value, "$") ? (value as unknown as Tagged) : undefined;

/** Gives the parts of a container by name, or undefined for any other value. */
export function partsOf(value: unknown): Map<string, unknown> | undefined {
  const tag = tagged(value);
  if (tag?.$ === "set") return partsOf(tag.v);
  if (tag?.$ === "map") {
    const flat = tag.v as unknown[];
    const pairs = Array.from({ length: flat.length / 2 }, (_, pair) => flat.slice(2 * pair, 2 * pair + 2));
    return new Map(pairs.map(([key, item]) => [typeof key === "string" ? key : JSON.stringify(key), item]));
  }
  if (tag || !isObject(value)) return undefined;
  return new Map(Object.entries(value).map(([key, part]) => [key.replace(/^\$/, ""), part]));
}

export function partAt(value: unknown, path: string[]): unknown {
  let part = value;
  for (const key of path) part = Array.isArray(part) ? part[Number(key)] : partsOf(part)?.get(key);
  return part;
}

export function isSame(a: unknown, b: unknown): boolean {
  if (a === b || !isObject(a) || !isObject(b)) return a === b;
  const keys = Object.keys(a);
  const isAlike = Array.isArray(a) === Array.isArray(b) && keys.length === Object.keys(b).length;
  return isAlike && keys.every((key) => isSame(a[key], b[key]));
}

/** Gives a value as JavaScript would write it, and a container by its size. */
export function describe(value: unknown): string {
  const tag = tagged(value);
  if (Array.isArray(value)) return `[${value.length}]`;
  if (!tag) return isObject(value) ? `{${Object.keys(value).length}}` : JSON.stringify(value);
  switch (tag.$) {
    case "int":
      return `${tag.v}n`;
    case "map":
      return `Map(${(tag.v as unknown[]).length / 2})`;
    case "set":
      return `Set(${(tag.v as unknown[]).length})`;
    case "ref":
      return `same as ${pathText(tag.v as string[]) || "the state"}`;
    case "large":
      return "too large to show";
    default:
      return tag.$;
  }
}

/** Gives a number, a boolean or −0 as a number to plot, and anything else as NaN. */
export function numberOf(value: unknown): number {
  if (typeof value === "number" || typeof value === "boolean") return Number(value);
  return tagged(value)?.$ === "-0" ? 0 : NaN;
}

export function pathText(path: string[]): string {
  return path.map((key, depth) => (/^\d+$/.test(key) ? `[${key}]` : depth > 0 ? `.${key}` : key)).join("");
}

/** Finds the first number in a state that a text names by its path, as "ball.x" in a line of a test. */
export function pathNamedIn(text: string, state: unknown): string[] | undefined {
  for (const [chain] of text.matchAll(/[\w$]+(?:\.[\w$]+|\[\d+\])*/g)) {
    const keys = chain.split(/[.[\]]+/).filter(Boolean);
    const path = keys
      .map((_, start) => keys.slice(start))
      .find((tail) => !Number.isNaN(numberOf(partAt(state, tail))));
    if (path && !/^\d+$/.test(path[0])) return path;
  }
  return undefined;
}
