// The 2D calls of the last frame that had any.

import { scratchContext } from "../natives";
import { currentTick } from "../queue";
import type { Canvas } from "../surface";
import type { Command2D } from "./command";
import { memoize } from "./memo";
import type { Pen } from "./pen";
import { FONT, PROPERTIES } from "./styles";

export interface Draw {
  op: string;
  args: unknown[];
  /** `#rrggbb`, or null for a call without a single colour. */
  color: string | null;
  /** The global alpha times that of the colour. */
  alpha: number;
  /** Null for anything but text. */
  font: string | null;
  layer: string;
}

/** A frame's calls beyond this many are left out. */
const MOST_CALLS = 50_000;

/** Only the first `count` are of the frame. */
const calls: Command2D[] = [];
let count = 0;
let frameTick = -1;

export function noteCall(command: Command2D): void {
  if (frameTick !== currentTick()) {
    frameTick = currentTick();
    for (let index = 0; index < count; index++) calls[index].release();
    count = 0;
  }
  if (count === MOST_CALLS) return;
  command.holders++;
  calls[count++] = command;
}

/**
 * The calls that painted in the most recent tick that had any, in order. Those that built a path come
 * just before the first call that paints it, and have that call's colour.
 */
export function draws(layerOf: (canvas: Canvas) => string): Draw[] {
  const result: Draw[] = [];
  const layers = new Map<Pen, string>();
  const listedSizes = new Map<number, number>();
  for (const command of calls.slice(0, count)) {
    const { pen, path, state, operation } = command;
    const layer = layers.get(pen) ?? layerOf(pen.image);
    layers.set(pen, layer);
    const paint = operation.paint && state[operation.paint].value;
    const { color, alpha } = typeof paint === "string" ? splitColor(paint) : { color: null, alpha: 1 };
    const font =
      typeof command.subject === "string" ? (PROPERTIES[FONT].show(state.style[FONT]) as string) : null;
    const list = (op: string, args: unknown[]) => {
      if (op !== "setTransform") result.push({ op, args, color, alpha: alpha * state.alpha, font, layer });
    };
    if (path.size > 0) {
      path.forEach(list, listedSizes.get(path.serial));
      listedSizes.set(path.serial, path.size);
    }
    list(operation.name, command.args.map(describe));
  }
  return result;
}

/** An image, a canvas or a path as plain data. */
function describe(argument: unknown): unknown {
  if (typeof argument !== "object" || argument === null) return argument;
  const { src, width, height } = argument as Partial<HTMLImageElement>;
  const type = Object.prototype.toString.call(argument).slice("[object ".length, -1);
  if (width === undefined) return { type };
  if (!src) return { type, width, height };
  // The page's own origin differs from run to run, and inline data can be huge.
  const name =
    /^(data|blob):/.exec(src)?.[0] ?? (src.startsWith(`${origin}/`) ? src.slice(origin.length) : src);
  return { type, src: name, width, height };
}

const splitColor = memoize((text) => {
  const scratch = scratchContext(1, 1);
  scratch.set("fillStyle", text);
  const alpha = Number(/(?:^rgba.*,|\/) ([\d.]+)\)$/.exec(scratch.get("fillStyle") as string)?.[1] ?? 1);
  scratch.set("fillStyle", `rgb(from ${text} r g b / 1)`);
  scratch.call("fillRect", 0, 0, 1, 1);
  const channels = (scratch.call("getImageData", 0, 0, 1, 1) as ImageData).data.subarray(0, 3);
  return {
    color: `#${Array.from(channels, (channel) => channel.toString(16).padStart(2, "0")).join("")}`,
    alpha,
  };
});
