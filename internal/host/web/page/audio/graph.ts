// Which node feeds which, for the gain and the place of a sound.

import { patch } from "../core/patch";
import { automationOf } from "./params";
import { announceSounds } from "./sounds";

export interface Route {
  gain: number;
  at: { x: number; y: number; z: number } | null;
}

const outputs = new WeakMap<AudioNode, Set<AudioNode>>();
const fed = new WeakSet<AudioNode>();

export function hasInput(node: AudioNode): boolean {
  return fed.has(node);
}

/** The shortest decimal that is the same 32-bit number: 0.3, and not 0.30000001192092896. */
export function tidy(value: number): number {
  return Number(value.toPrecision(7));
}

/** The loudest way from `node` to the speakers, or undefined if there is none. */
export function routeFrom(
  node: AudioNode,
  known = new Map<AudioNode, Route | undefined>(),
): Route | undefined {
  if (node instanceof AudioDestinationNode) return { gain: 1, at: null };
  if (known.has(node)) return known.get(node);
  known.set(node, undefined); // a feedback loop ends here
  let route: Route | undefined;
  for (const output of outputs.get(node) ?? []) {
    const onward = routeFrom(output, known);
    if (onward && (!route || Math.abs(onward.gain) > Math.abs(route.gain))) route = onward;
  }
  if (route && node instanceof GainNode) route = { ...route, gain: tidy(route.gain * tidy(node.gain.value)) };
  if (route && node instanceof PannerNode) {
    // Engines glide a panner to its place, even at the start of a sound.
    const [x, y, z] = [node.positionX, node.positionY, node.positionZ].map((param) =>
      tidy(automationOf(param).goalAt(node.context.currentTime)),
    );
    route = { ...route, at: { x, y, z } };
  }
  known.set(node, route);
  return route;
}

export function installGraph(): void {
  patch(AudioNode.prototype, "connect", (native) => {
    return function (this: AudioNode, ...args: unknown[]): unknown {
      const result = Reflect.apply(native, this, args);
      const [output] = args;
      if (output instanceof AudioNode) {
        outputs.set(this, (outputs.get(this) ?? new Set<AudioNode>()).add(output));
        fed.add(output);
      }
      return result;
    };
  });
  patch(AudioNode.prototype, "disconnect", (native) => {
    return function (this: AudioNode, ...args: unknown[]): void {
      Reflect.apply(native, this, args);
      announceSounds(); // a sound that is cut off at once has still started
      const [output] = args;
      if (output instanceof AudioNode) outputs.get(this)?.delete(output);
      else if (!(output instanceof AudioParam)) outputs.delete(this);
    };
  });
}
