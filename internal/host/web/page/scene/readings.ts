// The scene, its camera, and where its points and texts are on screen.

import { Refusal, UnknownName } from "../core/lookup";
import { layers } from "../screen/layers";
import { contentBoxOf, toDesign } from "../screen/viewport";
import { ownData } from "../state/data";
import { exposed, type Rect } from "../state/expose";
import { gameGlobals } from "../state/globals";
import { retryAfter } from "../state/inspect/ask";
import { areGlobalsStale, refreshGlobals } from "../state/inspect/realms";
import { currentRoots, type Root } from ".";
import type { Camera, Description, Engine, Foreign, Lens } from "./engine";
import {
  apply,
  type Box,
  IDENTITY,
  type Matrix,
  multiply,
  ORIGIN,
  type Point,
  transformBox,
  union,
} from "./matrix";

/** A node where it is in the world. */
interface Placed {
  engine: Engine;
  node: Foreign;
  description: Description;
  matrix: Matrix;
  isRoot: boolean;
  /** Neither it nor anything above it is hidden. */
  visible: boolean;
  /** Its own opacity times that of all above it. */
  alpha: number;
}

/** Object of scene.go. */
interface SceneObject {
  name: string;
  type: string;
  position: Point;
  bounds: Box | null;
  color: string | null;
  visible: boolean;
  vertices: number | null;
  children: SceneObject[];
}

function place(engine: Engine, node: Foreign, parent?: Placed): Placed {
  const description = engine.describe(node);
  const own = !parent && engine.isRootCamera ? IDENTITY : engine.transform(node);
  return {
    engine,
    node,
    description,
    isRoot: !parent,
    matrix: parent ? multiply(parent.matrix, own) : own,
    visible: description.visible && parent?.visible !== false,
    alpha: (typeof node.alpha === "number" ? node.alpha : 1) * (parent?.alpha ?? 1),
  };
}

function childrenOf(parent: Placed): Placed[] {
  return parent.engine.children(parent.node).map((child) => place(parent.engine, child, parent));
}

function* walk(placed: Placed): Generator<Placed> {
  yield placed;
  for (const child of childrenOf(placed)) yield* walk(child);
}

function objectOf(placed: Placed): SceneObject {
  const { engine, node, matrix, visible } = placed;
  const { name, type, color, vertices } = placed.description;
  const children = childrenOf(placed).map(objectOf);
  const extent = engine.extent(node);
  const bounds = children.reduce(
    (box, child) => union(box, child.bounds),
    extent && transformBox(matrix, extent),
  );
  return {
    name,
    type,
    position: apply(matrix, (placed.isRoot ? undefined : engine.anchor?.(node)) ?? ORIGIN),
    bounds: bounds ?? null,
    color: typeof color === "number" ? `#${color.toString(16).padStart(6, "0")}` : null,
    visible,
    vertices: vertices ?? null,
    children,
  };
}

function needRoots(): Root[] {
  const roots = currentRoots();
  if (roots.length > 0) return roots;
  const lack = exposed.scene
    ? "what the game exposes as its scene is none of"
    : "the game has shown no scene of";
  throw new Refusal(
    `${lack} three.js, Phaser or PixiJS. If it is still starting, step first. ` +
      "Else offer one with framestep.expose({ scene, camera }), or read the game through state",
  );
}

/** The names that the game has given an object in other ways: the field or global that holds it, and its image. */
function aliases(all: Placed[]): Map<string, Placed> {
  const byNode = new Map(all.map((placed) => [placed.node, placed]));
  const scenes = all.filter(({ description }) => description.type === "scene").map(({ node }) => node);
  const found = new Map<string, Placed>();
  const add = (name: string | undefined, placed: Placed | undefined): void => {
    if (name && placed && !found.has(name)) found.set(name, placed);
  };
  for (const holder of [...scenes, gameGlobals()]) {
    for (const name of Object.keys(holder)) add(name, byNode.get(ownData(holder, name)));
  }
  for (const placed of all) add(placed.description.texture, placed);
  return found;
}

export function scene(name: string): SceneObject {
  const tops = needRoots().map(({ engine, node }) => place(engine, node));
  if (!name) return objectOf(tops[0]);
  const all: Placed[] = [];
  for (const top of tops) {
    for (const placed of walk(top)) {
      if (placed.description.name === name) return objectOf(placed);
      all.push(placed);
    }
  }
  if (areGlobalsStale()) retryAfter(refreshGlobals);
  const others = aliases(all);
  const placed = others.get(name);
  if (placed) return objectOf(placed);
  const names = new Set([...all.map(({ description }) => description.name), ...others.keys()]);
  names.delete("");
  throw new UnknownName("the scene has no object of that name.", name, [...names]);
}

function needLens(): Lens {
  const [{ engine, node }] = needRoots();
  const lens = engine.lens(node);
  if (lens) return lens;
  throw new Refusal(
    "the scene has not been drawn yet, so its camera is not known. Step first, or offer it with framestep.expose({ camera })",
  );
}

export function camera(): Camera {
  return needLens().camera;
}

/** Where a lens's picture is, in design units. One that is not in the document is taken to fill the stage. */
function screenOf({ canvas }: Lens): Rect {
  const shown = canvas?.isConnected ? canvas : layers().get("stage");
  return toDesign(shown ? contentBoxOf(shown) : { x: 0, y: 0, width: innerWidth, height: innerHeight });
}

export function project({ x = 0, y = 0, z = 0 }: Partial<Point>): object {
  const lens = needLens();
  const [screen, { window }] = [screenOf(lens), lens];
  const at = apply(lens.toCanvas, { x, y, z });
  const isWithin = (value: number, start: number, length: number): boolean =>
    value >= start && value <= start + length;
  return {
    x: rounded(screen.x + at.x * screen.width),
    y: rounded(screen.y + at.y * screen.height),
    depth: at.z,
    visible:
      isWithin(at.x, window.x, window.width) &&
      isWithin(at.y, window.y, window.height) &&
      isWithin(at.z, -1, 2),
  };
}

/** Drops the error of going through fractions of the canvas, so that a whole pixel stays whole. */
function rounded(value: number): number {
  return Math.round(value * 1e9) / 1e9 + 0;
}

/** The text objects that are on screen, with their bounds in design units. */
export function* sceneTexts(): Generator<{ text: string; bounds: Rect }> {
  for (const { engine, node: root } of currentRoots()) {
    for (const { node, description, matrix, visible, alpha } of walk(place(engine, root))) {
      const extent = description.text && visible && alpha > 0 && engine.extent(node);
      const lens = extent && engine.lens(root, node);
      if (!extent || !lens) continue;
      const { min, max } = transformBox(multiply(lens.toCanvas, matrix), extent);
      if (max.x <= 0 || max.y <= 0 || min.x >= 1 || min.y >= 1) continue;
      const { x, y, width, height } = screenOf(lens);
      const bounds = {
        x: rounded(x + min.x * width),
        y: rounded(y + min.y * height),
        width: rounded((max.x - min.x) * width),
        height: rounded((max.y - min.y) * height),
      };
      yield { text: description.text as string, bounds };
    }
  }
}
