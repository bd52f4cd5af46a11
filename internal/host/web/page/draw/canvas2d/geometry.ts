// The 2D calls that move the transform, build the path or ask about them.

import { type Native, scratchContext } from "../natives";
import { Painter } from "./painter";
import type { Replacer } from "./painting";
import { ROUND_RECT, SEGMENTS, type Segment, TRANSFORM } from "./path";
import { type Pen, penOf } from "./pen";
import { probe } from "./probe";
import type { Matrix } from "./state";

const float = Math.fround;

/** The transform of a context, to be changed. */
function moving(context: object): Matrix {
  const pen = penOf(context);
  pen.moved = true;
  return pen.state.matrix;
}

type Six = [number, number, number, number, number, number];

/** Converts the arguments in place, and says whether a browser would heed them. */
function areFinite(args: number[], count: number): args is Six {
  let finite = true;
  for (let index = 0; index < count; index++) {
    args[index] = +args[index];
    finite &&= Number.isFinite(args[index]);
  }
  return finite;
}

const TRANSFORMS: Record<string, Replacer> = {
  translate: (native) =>
    function (this: object, ...args: number[]) {
      if (args.length < 2) return native.apply(this, args);
      const x = +args[0];
      const y = +args[1];
      if (Number.isFinite(x + y)) moving(this).translate(x, y);
    },
  scale: (native) =>
    function (this: object, ...args: number[]) {
      if (args.length < 2) return native.apply(this, args);
      const x = +args[0];
      const y = +args[1];
      if (Number.isFinite(x + y)) moving(this).multiply(float(x), 0, 0, float(y));
    },
  rotate: (native) =>
    function (this: object, ...args: number[]) {
      if (args.length < 1) return native.apply(this, args);
      const angle = +args[0];
      if (!Number.isFinite(angle)) return;
      const cosine = Math.cos(angle);
      const sine = Math.sin(angle);
      moving(this).multiply(cosine, sine, -sine, cosine);
    },
  transform: (native) =>
    function (this: object, ...args: number[]) {
      if (args.length < 6) return native.apply(this, args);
      if (!areFinite(args, 6)) return;
      const matrix = moving(this);
      matrix.translate(args[4], args[5]);
      matrix.multiply(float(args[0]), float(args[1]), float(args[2]), float(args[3]));
    },
  setTransform: (native) =>
    function (this: object, ...args: number[]) {
      if (args.length > 1 && args.length < 6) return native.apply(this, args);
      const six = args.length > 1 ? args : fromDictionary(args[0] as DOMMatrix2DInit | undefined);
      if (areFinite(six, 6)) moving(this).set(six[0], six[1], six[2], six[3], six[4], six[5]);
    },
  resetTransform: () =>
    function (this: object) {
      moving(this).set(1, 0, 0, 1, 0, 0);
    },
  getTransform: () =>
    function (this: object) {
      const { a, b, c, d, e, f } = penOf(this).state.matrix;
      return new DOMMatrix([a, b, c, d, e, f]);
    },
};

function fromDictionary(dictionary: DOMMatrix2DInit | undefined): number[] {
  const { a, b, c, d, e, f } = DOMMatrixReadOnly.fromMatrix(dictionary);
  return [a, b, c, d, e, f];
}

/** Calls a path method of the probe, which throws if the game's context would. */
function checkSegment(name: string, args: unknown[]): void {
  probe().call(name, ...args);
  probe().call("beginPath");
}

function segment({ name, required, optional, radii }: Segment, kind: number): Replacer {
  return (native) =>
    function (this: object, ...args: number[]) {
      if (args.length < required) return native.apply(this, args);
      for (let index = 0; index < radii.length; index++) {
        if (args[radii[index]] < 0) return checkSegment(name, args);
      }
      // Converting an argument can throw, and must not leave half a segment.
      for (let index = 0; index < required; index++) {
        if (typeof args[index] !== "number") args[index] = +args[index];
      }
      const flagged = optional > 0 && args.length > required;
      const path = penOf(this).startSegment(kind, flagged ? required + 1 : required);
      for (let index = 0; index < required; index++) path.push(args[index]);
      if (flagged) path.push(args[required] ? 1 : 0);
    };
}

function roundRect(this: object, ...args: unknown[]): void {
  const pen = penOf(this);
  const radii = args[4];
  const plain = args.length === 4 || (typeof radii === "number" && radii >= 0);
  if (!plain) checkSegment("roundRect", args);
  const numbers = args.slice(0, plain ? 5 : 4).map(Number);
  if (!plain) numbers.push(pen.path.keepCorners(copyCorners(radii)));
  const path = pen.startSegment(ROUND_RECT, numbers.length);
  for (const number of numbers) path.push(number);
}

function copyCorners(radii: unknown): unknown {
  if (typeof radii !== "object" || radii === null) return radii;
  if (Symbol.iterator in radii) return Array.from(radii as Iterable<unknown>, copyCorners);
  const { x, y } = radii as DOMPointInit;
  return { x, y };
}

let tester: Painter | undefined;

/** A context that has the pen's path, transform and line style. */
function tracedProbe(pen: Pen): Native {
  tester ??= new Painter(scratchContext(1, 1));
  tester.release();
  // It is never drawn, so only a reset makes the browser forget the calls that it has been given.
  tester.context.call("reset");
  tester.prepare(pen.state, pen.path);
  return tester.context;
}

function hitTest(name: string): Replacer {
  return () =>
    function (this: object, ...args: unknown[]) {
      return tracedProbe(penOf(this)).call(name, ...args);
    };
}

export const GEOMETRY: Record<string, Replacer> = {
  ...Object.fromEntries(
    SEGMENTS.flatMap((each, kind) => (kind === TRANSFORM ? [] : [[each.name, segment(each, kind)]])),
  ),
  ...TRANSFORMS,
  roundRect: () => roundRect,
  beginPath: () =>
    function (this: object) {
      penOf(this).beginPath();
    },
  isPointInPath: hitTest("isPointInPath"),
  isPointInStroke: hitTest("isPointInStroke"),
};
