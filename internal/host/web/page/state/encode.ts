// Writes and reads the value encoding of docs/values.md.

import { Refusal } from "../core/lookup";
import { stringify } from "../core/real";
import { plain } from "./plain";

const MOST_DEPTH = 1000;
const BYTES_PER_VALUE = 16;
/** The quotes, colon and comma that go with a key. */
const PUNCTUATION = 4;
const MOST_DIGITS = 100_000;

/** Stands in for an object: with a simpler one, a string, or undefined to leave it out. */
export type View = (value: object) => unknown;

/** An object for `stringify`. It inherits nothing, so no `toJSON` of the game's is called, and `__proto__` is a key. */
class Fields {
  [key: string]: unknown;
}
Object.setPrototypeOf(Fields.prototype, null);

interface Node {
  container: object;
  kind: "list" | "map" | "set" | undefined;
  parent: Node | undefined;
  key: string | number;
  depth: number;
  /** What is written for its parts. */
  copy: Fields | unknown[];
}

const { keys, setPrototypeOf } = Object;
const { isArray } = Array;

function isList(container: object): container is ArrayLike<unknown> {
  return isArray(container) || ArrayBuffer.isView(container);
}

/** Tells a Map or Set of any realm. */
function collectionKind(container: object): "map" | "set" | undefined {
  const tag = Reflect.get(container, Symbol.toStringTag);
  return tag === "Map" ? "map" : tag === "Set" ? "set" : undefined;
}

/** Reads a property. A getter that throws gives a few words instead. */
export function property(container: object, key: string | number): unknown {
  try {
    return (container as Record<string, unknown>)[key];
  } catch (error) {
    return `[throws ${error}]`;
  }
}

/** Gives what is sent in place of `value`. */
export function viewed(value: unknown, view: View = plain): unknown {
  if (typeof value === "function") return undefined;
  if (typeof value !== "object" || value === null) return value;
  try {
    return view(value);
  } catch (error) {
    return `[throws ${error}]`;
  }
}

function tagged(tag: string, payload?: unknown): Fields {
  const fields = new Fields();
  fields.$ = tag;
  fields.v = payload;
  return fields;
}

/** Makes an array that has no `toJSON`, even where the game has given arrays one. */
function newList(): unknown[] {
  const list: unknown[] = [];
  return "toJSON" in list ? setPrototypeOf(list, null) : list;
}

function scalar(value: unknown): unknown {
  switch (typeof value) {
    case "number":
      if (Number.isFinite(value) && (value !== 0 || 1 / value > 0)) return value;
      return tagged(value === 0 ? "-0" : `${value}`);
    case "bigint":
      if (BigInt.asIntN(Math.floor(MOST_DIGITS * Math.log2(10)), value) !== value)
        throw new Refusal(`the value holds an integer of over ${MOST_DIGITS} digits`);
      return tagged("int", `${value}`);
    case "undefined":
    case "function":
      return tagged("undefined");
    case "symbol":
      return value.toString();
    default:
      return value;
  }
}

/**
 * Copies a value into what JSON can hold, since the browser writes that far faster than a script can.
 * It goes breadth first, so that each container is written where it is nearest to the root.
 */
class Encoder {
  private readonly queue: Node[] = [];
  private readonly homes = new Map<object, Node>();

  constructor(
    private budget: number,
    private readonly view: View,
  ) {}

  run(root: unknown): string | undefined {
    const copy = this.add(undefined, "", root);
    for (let i = 0; i < this.queue.length && this.budget >= 0; i++) this.expand(this.queue[i]);
    return this.budget < 0 ? undefined : stringify(copy === undefined ? scalar(undefined) : copy);
  }

  private expand(node: Node): void {
    const { container, kind } = node;
    if (node.depth > MOST_DEPTH) {
      throw new Refusal(
        `the value is nested over ${MOST_DEPTH} levels deep. Give a flatter one, such as an array for a linked list`,
      );
    }
    if (!kind) this.fields(node);
    else if (kind === "list") this.list(node, container as ArrayLike<unknown>);
    else if ((container as Set<unknown>).size > this.budget) this.budget = -1;
    else {
      const items = [...(container as Iterable<unknown>)];
      this.list(node, kind === "map" ? items.flat() : items);
    }
  }

  private fields(node: Node): void {
    for (const key of keys(node.container)) {
      const item = property(node.container, key);
      if (typeof item === "function") continue;
      this.budget -= Math.floor((key.length + PUNCTUATION) / BYTES_PER_VALUE);
      const copy = this.add(node, key, item);
      if (this.budget < 0) return;
      if (copy !== undefined) (node.copy as Fields)[key[0] === "$" ? `$${key}` : key] = copy;
    }
  }

  private list(node: Node, items: ArrayLike<unknown>): void {
    if (items.length > this.budget) this.budget = -1;
    for (let i = 0; i < items.length && this.budget >= 0; i++) {
      const copy = this.add(node, i, items[i]);
      (node.copy as unknown[])[i] = copy === undefined ? scalar(undefined) : copy;
    }
  }

  /** Gives what is written for `item`, or undefined if the view leaves it out. A container is filled later. */
  private add(parent: Node | undefined, key: string | number, item: unknown): unknown {
    this.budget--;
    const isObject = typeof item === "object" && item !== null;
    const home = isObject ? this.homes.get(item) : undefined;
    if (home) {
      this.budget -= home.depth >> 2;
      return tagged("ref", pathTo(home));
    }
    const value = isObject ? viewed(item, this.view) : item;
    if (isObject && value === undefined) return undefined;
    if (typeof value !== "object" || value === null) {
      if (typeof value === "string") this.budget -= Math.floor(value.length / BYTES_PER_VALUE);
      return this.budget < 0 ? null : scalar(value);
    }
    const kind = isList(value) ? "list" : collectionKind(value);
    const copy = kind ? newList() : new Fields();
    const node: Node = { container: value, kind, parent, key, depth: parent ? parent.depth + 1 : 0, copy };
    this.homes.set(item as object, node);
    this.queue.push(node);
    return kind === "map" || kind === "set" ? tagged(kind, copy) : copy;
  }
}

function pathTo(node: Node): unknown[] {
  const path = node.parent ? pathTo(node.parent) : newList();
  if (node.parent) path[path.length] = `${node.key}`;
  return path;
}

/** Encodes `value`, or gives undefined if it holds more than `budget` values. */
export function encode(value: unknown, budget: number, view: View = plain): string | undefined {
  return new Encoder(budget, view).run(value);
}

/** Encodes `value`. An array or object over budget is sent as "large"; anything else may take up to `limit`. */
export function encodeOrLarge(value: unknown, budget: number, limit: number, view: View = plain): string {
  const text = encode(value, budget, view);
  if (text !== undefined) return text;
  const shown = viewed(value, view);
  const hasParts = typeof shown === "object" && shown !== null && !collectionKind(shown);
  if (hasParts) return isList(shown) ? `{"$":"large","v":${shown.length}}` : '{"$":"large"}';
  return budget === limit ? '{"$":"large","v":false}' : encodeOrLarge(value, limit, limit, view);
}

/** Gives the part of `root` at `path`, as `encode` would show it. */
export function partAt(root: unknown, path: string[], view: View = plain): unknown {
  let part = root;
  for (const key of path) {
    const container = viewed(part, view);
    const has =
      typeof container === "object" &&
      container &&
      Object.prototype.propertyIsEnumerable.call(container, key);
    part = has ? property(container, key) : undefined;
  }
  return part;
}
