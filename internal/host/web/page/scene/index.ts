// Finds the game's scene, whichever engine it is of.

import type { View } from "../state/encode";
import { exposed, given } from "../state/expose";
import type { Engine, Foreign } from "./engine";
import { installThree } from "./passes";
import { briefMatterBody, installPhaser, phaser } from "./phaser";
import { installPhaser2, phaser2 } from "./phaser2";
import { installPixi, pixi } from "./pixi";
import { three } from "./three";

/** A 2D engine beside three.js is there for the HUD. */
const ENGINES = [three, phaser, phaser2, pixi];

export interface Root {
  engine: Engine;
  node: Foreign;
}

/** The scenes that are on screen, the one that a user means first. */
export function currentRoots(): Root[] {
  const found = ENGINES.flatMap((engine) => engine.roots().map((node) => ({ engine, node })));
  const node = given(exposed.scene);
  const engine = node && ENGINES.find((other) => other.isNode(node));
  return engine ? [{ engine, node }, ...found.filter((root) => root.node !== node)] : found;
}

export function engineCallbacks(): ReturnType<Engine["callbacks"]> {
  return ENGINES.flatMap((engine) => engine.callbacks());
}

/** Makes a view of all engines' objects, which gives anything else as it is. It holds until the game next runs. */
export function engineView(): View {
  const views = ENGINES.flatMap((engine) => engine.view() ?? []);
  if (views.length === 0) return (value) => value;
  return (value) => {
    if (Array.isArray(value) || ArrayBuffer.isView(value)) return value;
    const prototype = Object.getPrototypeOf(value);
    if (!prototype || !Object.getPrototypeOf(prototype)) return briefMatterBody(value);
    if (Symbol.toStringTag in value) return value;
    for (const view of views) {
      const shown = view(value);
      if (shown !== value) return shown;
    }
    return value;
  };
}

export function installScenes(): void {
  installThree();
  installPixi();
  installPhaser();
  installPhaser2();
}
