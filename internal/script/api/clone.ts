import { format } from "./format";
import { bytesOf, type Fields, isObject } from "./kinds";

/** structuredClone: a deep copy that keeps cycles and shared parts, and drops classes. */
export function clone(value: unknown, copies = new Map<unknown, unknown>()): unknown {
  if (typeof value === "function" || typeof value === "symbol" || native.isGame(value)) {
    throw Object.assign(new Error(`${format(value)} could not be cloned`), { name: "DataCloneError" });
  }
  if (!isObject(value)) return value;
  if (copies.has(value)) return copies.get(value);

  const copy = emptyCopy(value);
  copies.set(value, copy);
  if (value instanceof Map) {
    for (const [key, item] of value) (copy as typeof value).set(clone(key, copies), clone(item, copies));
  } else if (value instanceof Set) {
    for (const item of value) (copy as typeof value).add(clone(item, copies));
  } else if (!ArrayBuffer.isView(value)) {
    for (const key of Object.keys(value)) {
      const field = {
        value: clone(value[key], copies),
        writable: true,
        enumerable: true,
        configurable: true,
      };
      Object.defineProperty(copy, key, field);
    }
  }
  return copy;
}

/** Copies all but the fields of an object and the members of a collection. */
function emptyCopy(value: Fields): unknown {
  if (Array.isArray(value)) return new Array(value.length);
  if (value instanceof Map) return new Map();
  if (value instanceof Set) return new Set();
  if (value instanceof Date) return new Date(value.getTime());
  if (value instanceof RegExp) return new RegExp(value.source, value.flags);
  if (value instanceof Error) return new Error(value.message);
  if (value instanceof ArrayBuffer) return value.slice(0);
  if (ArrayBuffer.isView(value)) return Reflect.construct(value.constructor, [bytesOf(value).slice().buffer]);
  return {};
}
