// Paths: the current one of a context, and copies of the game's Path2D objects.

import { type AnyFunction, patch } from "../../core/patch";
import { nativesOf } from "../natives";
import type { Matrix } from "./state";

export interface Segment {
  readonly name: string;
  /** How many numbers it needs, and how many more arguments it takes. */
  readonly required: number;
  readonly optional: number;
  /** Where it has radii, which must not be negative. */
  readonly radii: readonly number[];
}

export const SEGMENTS: readonly Segment[] = [
  { name: "setTransform", required: 6, optional: 0, radii: [] },
  { name: "roundRect", required: 4, optional: 1, radii: [] },
  { name: "closePath", required: 0, optional: 0, radii: [] },
  { name: "moveTo", required: 2, optional: 0, radii: [] },
  { name: "lineTo", required: 2, optional: 0, radii: [] },
  { name: "rect", required: 4, optional: 0, radii: [] },
  { name: "quadraticCurveTo", required: 4, optional: 0, radii: [] },
  { name: "bezierCurveTo", required: 6, optional: 0, radii: [] },
  { name: "arcTo", required: 5, optional: 0, radii: [4] },
  { name: "arc", required: 5, optional: 1, radii: [2] },
  { name: "ellipse", required: 7, optional: 1, radii: [2, 3] },
];

export const TRANSFORM = 0;
export const ROUND_RECT = 1;

/** The calls that built a path, each with the transform that it was made under. */
export class Path {
  /** For each call: its index in `SEGMENTS`, the count of its arguments, and those. */
  private readonly numbers: number[] = [];
  size = 0;
  /** The corner radii that are not one number. In `numbers`, -1 stands for the first, and so on. */
  private corners: unknown[] | undefined = undefined;
  /** Changes when the path is begun anew. */
  serial = 0;

  clear(serial: number): void {
    this.size = 0;
    this.corners = undefined;
    this.serial = serial;
  }

  copy(other: Path): void {
    for (let index = 0; index < other.size; index++) this.numbers[index] = other.numbers[index];
    this.size = other.size;
    this.corners = other.corners;
    this.serial = other.serial;
  }

  push(number: number): void {
    this.numbers[this.size++] = number;
  }

  pushTransform({ a, b, c, d, e, f }: Matrix): void {
    const numbers = this.numbers;
    const at = this.size;
    numbers[at] = TRANSFORM;
    numbers[at + 1] = 6;
    numbers[at + 2] = a;
    numbers[at + 3] = b;
    numbers[at + 4] = c;
    numbers[at + 5] = d;
    numbers[at + 6] = e;
    numbers[at + 7] = f;
    this.size = at + 8;
  }

  /** Keeps corner radii, and gives the number that stands for them. */
  keepCorners(radii: unknown): number {
    this.corners ??= [];
    return -this.corners.push(radii);
  }

  /** Visits the calls from an earlier `size` of this path on. */
  forEach(visit: (name: string, args: unknown[]) => void, from = 0): void {
    for (let at = from; at < this.size; at += 2 + this.numbers[at + 1]) {
      const kind = this.numbers[at];
      const { name, required } = SEGMENTS[kind];
      const args: unknown[] = this.numbers.slice(at + 2, at + 2 + this.numbers[at + 1]);
      if (args.length > required) {
        const last = args[required] as number;
        if (kind !== ROUND_RECT) args[required] = last !== 0;
        else if (last < 0) args[required] = this.corners?.[-last - 1];
      }
      visit(name, args);
    }
  }
}

export type Shape = Path | Path2D;

const NativePath2D = Path2D;
const copies = new WeakMap<object, Path2D>();

export function isPath2D(value: unknown): value is Path2D {
  return value instanceof NativePath2D || Object.prototype.toString.call(value) === "[object Path2D]";
}

/** The shape that `path` has now, safe from later changes. */
export function freeze(path: Path2D): Path2D {
  let copy = copies.get(path);
  if (!copy) {
    copy = new NativePath2D(path);
    if (path instanceof NativePath2D) copies.set(path, copy);
  }
  return copy;
}

export function patchPath2D(): void {
  const prototype = NativePath2D.prototype as unknown as Record<string, AnyFunction>;
  for (const name of Object.keys(nativesOf(prototype).methods)) {
    patch(prototype, name, (native) => {
      return function (this: Path2D, ...args: unknown[]) {
        copies.delete(this);
        return native.apply(this, args);
      };
    });
  }
}
