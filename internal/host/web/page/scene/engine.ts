// What the agent needs to know of a game engine. Nothing here may change the engine's objects.

import type { AnyFunction } from "../core/patch";
import type { View } from "../state/encode";
import { apply, type Box, invert, type Matrix, multiply, type Point, placement } from "./matrix";

/** An object of an engine's. Its shape differs between versions, and is checked where it is used. */
// biome-ignore lint/suspicious/noExplicitAny: no version of an engine's types is at hand
export type Foreign = any;

export interface Description {
  name: string;
  type: string;
  /** As 0xrrggbb. */
  color?: number;
  vertices?: number;
  /** What it says, if it is a text. */
  text?: string;
  /** The name of its image. */
  texture?: string;
  visible: boolean;
}

export interface Camera {
  projection: "perspective" | "orthographic";
  position: Point;
  direction: Point;
  fov: number | null;
}

/** How a scene comes to the screen. */
export interface Lens {
  camera: Camera;
  /** From the world to the canvas, whose top left is (0, 0) and bottom right (1, 1). z is the depth. */
  toCanvas: Matrix;
  /** The part of the canvas that the camera draws on, in the same units. */
  window: { x: number; y: number; width: number; height: number };
  canvas: HTMLCanvasElement | undefined;
}

export interface Engine {
  /** The scenes that are on screen, the one that a user means first. */
  roots(): Foreign[];
  /** Tells a scene or an object in one. */
  isNode(value: Foreign): boolean;
  children(node: Foreign): Foreign[];
  describe(node: Foreign): Description;
  /** From its own space to its parent's. */
  transform(node: Foreign): Matrix;
  /** The point of its own space that the game positions, if that is not the origin. */
  anchor?(node: Foreign): Point;
  /** The root's transform is the camera's, and no part of the world. */
  isRootCamera?: boolean;
  /** Encloses it in its own space, without its children. */
  extent(node: Foreign): Box | undefined;
  /** How `root` is seen, or `node` in it. Undefined if no camera is known. */
  lens(root: Foreign, node?: Foreign): Lens | undefined;
  /** The game's functions that the engine's loop calls. */
  callbacks(): Array<{ callback: AnyFunction; self?: unknown }>;
  /**
   * Makes a view that gives the engine's objects in short, its machinery not at all, and anything else
   * as it is. Undefined if the game does not use the engine.
   */
  view(): View | undefined;
}

export const WHOLE_CANVAS = { x: 0, y: 0, width: 1, height: 1 };

/** The lens of a 2D engine. `toPixels` leads to a canvas of `size`, of which it fills `window`. */
export function flatLens(
  toPixels: Matrix,
  size: { width: number; height: number },
  canvas: HTMLCanvasElement | undefined,
  window = WHOLE_CANVAS,
): Lens {
  const flatten = Object.assign(placement(0, 0, 0, 1 / size.width, 1 / size.height), { 10: 0 });
  const toCanvas = multiply(flatten, toPixels);
  const middle = {
    x: (window.x + window.width / 2) * size.width,
    y: (window.y + window.height / 2) * size.height,
    z: 0,
  };
  const position = apply(invert(toPixels), middle);
  const direction = { x: 0, y: 0, z: -1 };
  return { camera: { projection: "orthographic", position, direction, fov: null }, toCanvas, window, canvas };
}

/** Puts the scenes with the most objects first. Equal ones keep their order. */
export function fullestFirst(engine: Engine, roots: Foreign[]): Foreign[] {
  if (roots.length < 2) return roots;
  const count = (node: Foreign): number => {
    return engine.children(node).reduce((sum: number, child) => sum + count(child), 1);
  };
  const counts = new Map(roots.map((root) => [root, count(root)]));
  return roots.toSorted((a, b) => (counts.get(b) as number) - (counts.get(a) as number));
}

/** Gives those of `owner`'s properties that it has. */
export function pick(owner: Foreign, names: string[]): Record<string, unknown> {
  const picked: Record<string, unknown> = {};
  for (const name of names) if (owner[name] !== undefined) picked[name] = owner[name];
  return picked;
}
