// What the play files share.

import { expect, type Game, type Options, open } from "framestep";

export const HZ = 64;
export const YEAR = 365.25 * 86400;
export const EARTH = "s:SOL/b:2";
export const LUNA = "s:SOL/b:2.0";
export const MARS = "s:SOL/b:3";
export const JUPITER = "s:SOL/b:4";

export interface Vector {
  x: number;
  y: number;
  z: number;
}

/** Opens the game in a small window, in which a picture is cheap. */
export function openOrbit(options?: Options): Game {
  return open(".", { width: 256, height: 144, ...options });
}

export function length(v: Vector): number {
  return Math.sqrt(v.x * v.x + v.y * v.y + v.z * v.z);
}

export function minus(a: Vector, b: Vector): Vector {
  return { x: a.x - b.x, y: a.y - b.y, z: a.z - b.z };
}

export function cosine(a: Vector, b: Vector): number {
  return (a.x * b.x + a.y * b.y + a.z * b.z) / (length(a) * length(b));
}

/** Expects a call to be refused for a reason, and to leave the world and the cameras as they were. */
export function expectRefusal(game: Game, call: () => unknown, reason: string | RegExp): void {
  const before = game.status();
  expect(call).toThrow(reason);
  expect(game.status()).toEqual(before);
}

/** Gives the hash of the picture, once all of it has arrived. */
export function plate(game: Game): string {
  game.settle();
  return game.shot().hash;
}
