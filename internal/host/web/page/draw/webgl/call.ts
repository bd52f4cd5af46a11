// One deferred WebGL call, and the memory that holds the data that it was given.

import type { AnyFunction } from "../../core/patch";
import { BYTES_PER_WEIGHT, type Command } from "../queue";
import type { Effect } from "./effects";
import type { Shadow } from "./shadow";

export class Call implements Command {
  readonly weight: number;

  constructor(
    private readonly shadow: Shadow,
    private readonly native: AnyFunction,
    private readonly receiver: object,
    private readonly args: unknown[],
    private readonly effect: Effect,
    readonly paintTick: number,
    private readonly bytes: Uint8Array | undefined,
  ) {
    this.weight = bytes ? 1 + bytes.length / BYTES_PER_WEIGHT : 1;
  }

  matters(): boolean {
    return this.effect.matters();
  }

  run(): void {
    if (this.effect.paints) this.shadow.screen.pace(this.paintTick);
    this.effect.prepare?.();
    this.native.apply(this.receiver, this.args);
  }

  release(): void {
    if (this.bytes) giveBack(this.bytes);
  }
}

/** Data larger than this is not copied: its call is made at once. */
export const MOST_COPIED_BYTES = 8 << 20;
const MOST_SPARE_BYTES = 32 << 20;

/** Spare blocks, by the power of two of their size. */
const spare: Uint8Array[][] = Array.from({ length: 32 }, () => []);
let spareBytes = 0;

function powerFor(size: number): number {
  return 32 - Math.clz32(Math.max(size, BYTES_PER_WEIGHT) - 1);
}

/** Copies bytes to the start of a block that may be longer. */
export function copyBytes(buffer: ArrayBufferLike, start: number, size: number): Uint8Array {
  const power = powerFor(size);
  let block = spare[power].pop();
  if (block) spareBytes -= block.length;
  else block = new Uint8Array(1 << power);
  block.set(new Uint8Array(buffer, start, size));
  return block;
}

function giveBack(block: Uint8Array): void {
  if (spareBytes + block.length > MOST_SPARE_BYTES) return;
  spareBytes += block.length;
  spare[powerFor(block.length)].push(block);
}
