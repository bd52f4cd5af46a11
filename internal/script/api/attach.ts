import { bytesOf } from "./kinds";

/** Keeps text, bytes or anything else as JSON with the test's media, and gives the file's path. */
export function attach(name: string, data: unknown): string {
  if (typeof name !== "string" || data === undefined) {
    throw new TypeError('attach takes a name and data, as in attach("state", game.state)');
  }
  if (typeof data === "string") return native.attach(name, ".txt", data);
  if (data instanceof ArrayBuffer || ArrayBuffer.isView(data))
    return native.attach(name, ".bin", bytesOf(data));
  return native.attach(name, ".json", `${JSON.stringify(data, toJsonPart, 2)}\n`);
}

/** Keeps what JSON would drop or turn into null. */
function toJsonPart(_key: string, part: unknown): unknown {
  if (part instanceof Map || part instanceof Set) return [...part];
  if (typeof part === "bigint" || (typeof part === "number" && !Number.isFinite(part))) return String(part);
  return part;
}
