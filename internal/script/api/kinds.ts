// Questions about what kind of thing a value is.

export type Fields = Record<PropertyKey, unknown>;

export function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null;
}

/** The name of a value's built-in kind: "Object", "Array", "Date", "Map" and so on. */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

export function isIterable(value: unknown): value is Iterable<unknown> {
  return value !== null && value !== undefined && Symbol.iterator in Object(value);
}

export function isThenable(value: unknown): value is PromiseLike<unknown> {
  return isObject(value) && typeof value.then === "function";
}

export function bytesOf(data: ArrayBuffer | ArrayBufferView): Uint8Array {
  return ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
}

/** Stands for any value that passes a check, wherever values are compared. */
export class Pattern {
  constructor(
    readonly label: () => string,
    readonly matches: (actual: unknown) => boolean,
  ) {}
}
