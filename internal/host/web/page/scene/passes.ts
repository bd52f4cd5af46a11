// Follows what three.js draws, to tell the game's scene and camera from those of its effects.

import { type AnyFunction, disguise } from "../core/patch";
import { shared, world } from "../core/world";
import type { Foreign } from "./engine";

/** One call of a renderer's `render`. */
export interface Pass {
  scene: Foreign;
  camera: Foreign;
  renderer: Foreign;
  /** The part of the canvas that it drew on, as fractions from the top left. Undefined for a render target. */
  viewport: Foreign;
}

const MOST_PASSES = 64;
const MOST_SCENES = 32;

export const seen = shared("three", () => ({
  isLoaded: false,
  /** The latest that were made, until something is shown. */
  scenes: [] as Foreign[],
  renderers: [] as Foreign[],
  loops: new Map<Foreign, AnyFunction | null>(),
  /** Those of the last tick that drew on the canvas. */
  shown: [] as Pass[],
  /** Those of `tick`. */
  passes: [] as Pass[],
  tick: -1,
  /** Scenes that were drawn before anything was shown, such as for an environment map. */
  baked: new WeakSet<object>(),
}));

/** Stands in for the vectors that a renderer's getters fill. */
class Receiver {
  x = 0;
  y = 0;
  z = 0;
  w = 0;

  set(x: number, y: number): this {
    return Object.assign(this, { x, y });
  }

  copy({ x, y, z, w }: Receiver): this {
    return Object.assign(this, { x, y, z, w });
  }
}

function viewportOf(renderer: Foreign): object {
  const size = renderer.getSize(new Receiver());
  const { x, y, z, w } = renderer.getViewport(new Receiver());
  const height = w / size.y;
  const top = renderer.isWebGPURenderer ? y / size.y : 1 - y / size.y - height;
  return { x: x / size.x, y: top, width: z / size.x, height };
}

function notePass(renderer: Foreign, scene: Foreign, camera: Foreign): void {
  if (!scene?.isObject3D || !camera?.isCamera) return;
  if (seen.tick !== world.tick) Object.assign(seen, { tick: world.tick, passes: [] });
  const isOnCanvas = !renderer.getRenderTarget();
  if (isOnCanvas) Object.assign(seen, { shown: seen.passes, scenes: [] });
  else if (seen.shown.length === 0) seen.baked.add(scene);
  const isForEffect = camera.parent?.type === "CubeCamera" || camera.isArrayCamera;
  if (isForEffect) return;
  const pass = { scene, camera, renderer, viewport: isOnCanvas ? viewportOf(renderer) : undefined };
  if (seen.passes.push(pass) > MOST_PASSES) seen.passes.splice(MOST_PASSES / 2, 1);
}

function wrap(renderer: Foreign, name: string, before: AnyFunction, after?: () => void): void {
  const method = renderer[name];
  if (typeof method !== "function") return;
  function wrapper(this: unknown, ...args: unknown[]): unknown {
    before(...args);
    try {
      return method.apply(this, args);
    } finally {
      after?.();
    }
  }
  const enumerable = Object.hasOwn(renderer, name);
  Object.defineProperty(renderer, name, {
    value: disguise(wrapper, method),
    enumerable,
    writable: true,
    configurable: true,
  });
}

function watchRenderer(renderer: Foreign): void {
  seen.renderers.push(renderer);
  // A pass within a pass is a mirror's or a shadow's, unless the outer one is of a bare quad for an effect.
  const open: Foreign[] = [];
  const enter = (scene: Foreign, camera: Foreign): void => {
    if (!open.some((outer) => outer?.isScene)) notePass(renderer, scene, camera);
    open.push(scene);
  };
  wrap(renderer, "render", enter, () => open.pop());
  wrap(renderer, "setAnimationLoop", (callback) => seen.loops.set(renderer, callback));
}

/** three.js announces its scenes and renderers to this global, which its browser extension makes. */
export function installThree(): void {
  const devtools = new EventTarget();
  devtools.addEventListener("register", () => {
    seen.isLoaded = true;
  });
  devtools.addEventListener("observe", (event) => {
    const { detail } = event as CustomEvent;
    if (detail?.isScene && seen.scenes.push(detail) > MOST_SCENES) seen.scenes.splice(1, 1);
    if (typeof detail?.getRenderTarget === "function" && detail.domElement) watchRenderer(detail);
  });
  Object.defineProperty(globalThis, "__THREE_DEVTOOLS__", {
    value: devtools,
    writable: true,
    configurable: true,
  });
}
