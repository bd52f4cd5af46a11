// Writes and reads the value encoding of docs/values.md.

import { Refusal } from "../core/lookup";
import { stringify } from "../core/real";
import { plain } from "./plain";

const MOST_DEPTH = 1000;
const BYTES_PER_VALUE = 16;
const MOST_DIGITS = 100_000;

/** Stands in for an object: with a simpler one, a string, or undefined to leave it out. */
export type View = (value: object) => unknown;

interface Node {
  container: object;
  parent: Node | undefined;
  key: string | number;
  depth: number;
  parts: Array<string | Node>;
}

const { keys } = Object;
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

function scalar(value: unknown): string {
  switch (typeof value) {
    case "number":
      if (Number.isFinite(value) && (value !== 0 || 1 / value > 0)) return `${value}`;
      return `{"$":"${value === 0 ? "-0" : value}"}`;
    case "bigint":
      if (BigInt.asIntN(Math.floor(MOST_DIGITS * Math.log2(10)), value) !== value)
        throw new Refusal(`the value holds an integer of over ${MOST_DIGITS} digits`);
      return `{"$":"int","v":"${value}"}`;
    case "undefined":
    case "function":
      return '{"$":"undefined"}';
    case "symbol":
      return stringify(value.toString());
    default:
      return stringify(value);
  }
}

/** Goes breadth first, so that each container is written where it is nearest to the root. */
class Encoder {
  private readonly queue: Node[] = [];
  private readonly homes = new Map<object, Node>();
  private text = "";

  constructor(
    private budget: number,
    private readonly view: View,
  ) {}

  run(root: unknown): string | undefined {
    const top: Node = { container: [], parent: undefined, key: "", depth: -1, parts: [] };
    this.add(top, "", root, "");
    top.parts.push(this.text);
    for (let i = 0; i < this.queue.length && this.budget >= 0; i++) {
      const node = this.queue[i];
      this.text = "";
      this.expand(node);
      node.parts.push(this.text);
    }
    return this.budget < 0 ? undefined : join(top);
  }

  private expand(node: Node): void {
    const { container } = node;
    if (node.depth > MOST_DEPTH) {
      throw new Refusal(
        `the value is nested over ${MOST_DEPTH} levels deep. Give a flatter one, such as an array for a linked list`,
      );
    }
    if (isList(container)) {
      this.list(node, "[", container, "]");
      return;
    }
    const kind = collectionKind(container);
    if (kind && (container as Set<unknown>).size > this.budget) this.budget = -1;
    if (this.budget < 0) return;
    if (kind) {
      const items = [...(container as Iterable<unknown>)];
      this.list(node, `{"$":"${kind}","v":[`, kind === "map" ? items.flat() : items, "]}");
      return;
    }
    let separator = "";
    this.text = "{";
    for (const key of keys(container)) {
      const item = property(container, key);
      if (typeof item === "function") continue;
      const label = `${separator}${stringify(key[0] === "$" ? `$${key}` : key)}:`;
      if (this.add(node, key, item, label)) separator = ",";
      if (this.budget < 0) return;
    }
    this.text += "}";
  }

  private list(node: Node, opening: string, items: ArrayLike<unknown>, closing: string): void {
    if (items.length > this.budget) this.budget = -1;
    this.text = opening;
    for (let i = 0; i < items.length && this.budget >= 0; i++)
      this.add(node, i, items[i], i === 0 ? "" : ",");
    this.text += closing;
  }

  /** Writes `label` and then `item`, unless it is a property that the view leaves out. */
  private add(parent: Node, key: string | number, item: unknown, label: string): boolean {
    this.budget -= 1 + Math.floor(label.length / BYTES_PER_VALUE);
    const isObject = typeof item === "object" && item !== null;
    const home = isObject ? this.homes.get(item) : undefined;
    if (home) {
      this.budget -= home.depth >> 2;
      this.text += `${label}{"$":"ref","v":[${pathTo(home)}]}`;
      return true;
    }
    const value = isObject ? viewed(item, this.view) : item;
    if (isObject && value === undefined && label.endsWith(":")) return false;
    if (typeof value !== "object" || value === null) {
      if (typeof value === "string") this.budget -= Math.floor(value.length / BYTES_PER_VALUE);
      if (this.budget >= 0) this.text += label + scalar(value);
      return true;
    }
    const node: Node = { container: value, parent, key, depth: parent.depth + 1, parts: [] };
    this.homes.set(item as object, node);
    this.queue.push(node);
    parent.parts.push(this.text + label, node);
    this.text = "";
    return true;
  }
}

function pathTo(node: Node): string {
  if (node.depth === 0) return "";
  const before = pathTo(node.parent as Node);
  return `${before}${before && ","}${stringify(`${node.key}`)}`;
}

function join(node: Node): string {
  let text = "";
  for (const part of node.parts) text += typeof part === "string" ? part : join(part);
  return text;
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
