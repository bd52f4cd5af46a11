// The little geometry that scenes need. It works on copies, since a game can see its engine's own matrices.

export interface Point {
  x: number;
  y: number;
  z: number;
}

export interface Box {
  min: Point;
  max: Point;
}

/** Sixteen numbers, column by column. */
export type Matrix = ArrayLike<number>;

export const ORIGIN: Point = { x: 0, y: 0, z: 0 };
export const IDENTITY: Matrix = translation(0, 0);

export function translation(x: number, y: number): Matrix {
  return affine(1, 0, 0, 1, x, y);
}

/** The arguments are those of a canvas's `transform`. */
export function affine(a: number, b: number, c: number, d: number, x: number, y: number): Matrix {
  return [a, b, 0, 0, c, d, 0, 0, 0, 0, 1, 0, x, y, 0, 1];
}

/** Scales, turns and then moves, in the plane. */
export function placement(x: number, y: number, angle: number, scaleX: number, scaleY: number): Matrix {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return affine(cos * scaleX, sin * scaleX, -sin * scaleY, cos * scaleY, x, y);
}

/** Scales, turns by a quaternion and then moves. */
export function compose(position: Point, { x, y, z, w }: Point & { w: number }, scale: Point): Matrix {
  const column = (size: number, ...axis: number[]): number[] => [...axis.map((part) => part * size), 0];
  return [
    ...column(scale.x, 1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)),
    ...column(scale.y, 2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)),
    ...column(scale.z, 2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)),
    ...[position.x, position.y, position.z, 1],
  ];
}

/** Gives the matrix that applies `inner` and then `outer`. */
export function multiply(outer: Matrix, inner: Matrix): Matrix {
  const product = new Array<number>(16).fill(0);
  for (let column = 0; column < 16; column += 4) {
    for (let row = 0; row < 4; row++) {
      for (let i = 0; i < 4; i++) product[column + row] += outer[i * 4 + row] * inner[column + i];
    }
  }
  return product;
}

export function invert(matrix: Matrix): Matrix {
  return new DOMMatrix(Array.from(matrix)).inverse().toFloat64Array();
}

/** Transforms a point, with the division that a projection needs. It gives no −0. */
export function apply(matrix: Matrix, { x, y, z }: Point): Point {
  const row = (i: number): number => matrix[i] * x + matrix[4 + i] * y + matrix[8 + i] * z + matrix[12 + i];
  const w = row(3);
  return { x: row(0) / w + 0, y: row(1) / w + 0, z: row(2) / w + 0 };
}

/** A box in the plane, or undefined if it has no size. */
export function flatBox(x: number, y: number, width: number, height: number): Box | undefined {
  const hasSize = Number.isFinite(x + y + width + height) && (width > 0 || height > 0);
  return hasSize ? { min: { x, y, z: 0 }, max: { x: x + width, y: y + height, z: 0 } } : undefined;
}

/** The smallest box around `box` and `point`. */
export function including(box: Box | undefined, point: Point): Box {
  const { min, max } = box ?? { min: point, max: point };
  return {
    min: { x: Math.min(min.x, point.x), y: Math.min(min.y, point.y), z: Math.min(min.z, point.z) },
    max: { x: Math.max(max.x, point.x), y: Math.max(max.y, point.y), z: Math.max(max.z, point.z) },
  };
}

export function union(box: Box | undefined, other: Box | undefined | null): Box | undefined {
  return other ? including(including(box, other.min), other.max) : box;
}

/** The smallest box around the transformed corners of `box`. */
export function transformBox(matrix: Matrix, { min, max }: Box): Box {
  let box: Box | undefined;
  for (const x of [min.x, max.x]) {
    for (const y of [min.y, max.y]) {
      for (const z of [min.z, max.z]) box = including(box, apply(matrix, { x, y, z }));
    }
  }
  return box as Box;
}
