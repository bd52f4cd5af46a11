// Seeded chance. Each realm has its own streams, so none depends on when another runs.

import { hooks } from "../core/hooks";
import { patch } from "../core/patch";
import { realm } from "../core/realm";

const { imul } = Math;

/** The small fast counter generator, sfc32. */
class Stream {
  readonly words = new Int32Array(4);

  constructor(name: string) {
    for (let i = 0; i < name.length; i++) {
      this.words[0] ^= imul(name.charCodeAt(i), 0x9e3779b1);
      for (let round = 0; round < 4; round++) this.next();
    }
    for (let round = 0; round < 16; round++) this.next();
  }

  next(): number {
    const { words } = this;
    const b = words[1];
    const c = words[2];
    const result = (words[0] + b + words[3]++) | 0;
    words[0] = b ^ (b >>> 9);
    words[1] = c + (c << 3);
    words[2] = ((c << 21) | (c >>> 11)) + result;
    return result >>> 0;
  }

  fill(bytes: Uint8Array): Uint8Array {
    for (let i = 0; i < bytes.length; i++) bytes[i] = this.next();
    return bytes;
  }
}

function uuid(stream: Stream): string {
  const bytes = stream.fill(new Uint8Array(16));
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  const hex = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

export function installRandom(): void {
  const numbers = new Stream(`${realm.key} Math`);
  const secrets = new Stream(`${realm.key} crypto`);
  patch(Math, "random", () => () => ((numbers.next() >>> 5) * 2 ** 26 + (numbers.next() >>> 6)) / 2 ** 53);
  patch(Crypto.prototype, "randomUUID", () => () => uuid(secrets));
  patch(Crypto.prototype, "getRandomValues", (native) => (array: Uint8Array<ArrayBuffer>) => {
    native.call(crypto, array); // for its errors
    secrets.fill(new Uint8Array(array.buffer, array.byteOffset, array.byteLength));
    return array;
  });
  for (const { words } of [numbers, secrets]) {
    const saved = new Int32Array(words.length);
    const restore = (): void => words.set(saved);
    hooks.reading.push(() => {
      saved.set(words);
      return restore;
    });
  }
}
