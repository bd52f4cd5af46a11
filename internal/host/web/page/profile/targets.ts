// What each render target costs: the wait for its drawing, with nothing else in the queue.

import { shared } from "../core/world";
import { type Native, scratchContext } from "../draw/natives";
import { type Command, type Member, NO_PAINT } from "../draw/queue";
import type { Surface } from "../draw/surface";
import type { Framebuffer } from "../draw/webgl/resources";
import { Screen } from "../draw/webgl/screen";
import { stopwatch, timeApart } from "./stopwatch";

const UNMASKED_RENDERER = 0x9246;

/** The names in use, which frames share. */
export const drawing = shared("profiledDrawing", () => ({
  renderer: "",
  numbers: new Map<object, number>(),
  counts: new Map<string, number>(),
}));

/** The WebGL target that has drawing in the queue. */
let queued: { screen: Screen; framebuffer: Framebuffer; name: string } | undefined;
const paintedCanvases = new Set<Surface>();
/** What a wait costs with nothing to wait for. */
const overheads = new WeakMap<Screen, number>();
let scratch: Native | undefined;

function numbered(kind: string, target: object): string {
  const { numbers, counts } = drawing;
  if (!numbers.has(target)) {
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    numbers.set(target, counts.get(kind) as number);
  }
  return `${kind} ${numbers.get(target)}`;
}

function canvasName(kind: string, surface: Surface): string {
  const { id } = surface.image as HTMLCanvasElement;
  return `${id ? `${kind} #${id}` : numbered(kind, surface)} (${surface.width}×${surface.height})`;
}

function targetName(screen: Screen, framebuffer: Framebuffer): string {
  if (framebuffer === screen.shadow.screenFramebuffer) return canvasName("WebGL canvas", screen);
  const store = framebuffer.attachments.values().next().value?.store;
  return `${numbered("framebuffer", framebuffer)} (${store?.mostWidth ?? 0}×${store?.mostHeight ?? 0})`;
}

function meet(screen: Screen): void {
  const waits = [0, 1, 2].map(() => timeApart(() => screen.drain()));
  overheads.set(screen, Math.min(...waits));
}

function rendererOf({ shadow: { context } }: Screen): string {
  context.call("getExtension", "WEBGL_debug_renderer_info");
  return context.call("getParameter", UNMASKED_RENDERER) ?? "";
}

function drainWebGL(): void {
  if (!queued) return;
  const { screen, name } = queued;
  const ms = timeApart(() => screen.drain()) - (overheads.get(screen) ?? 0);
  stopwatch.frame?.targets.push({ name, ms: Math.max(ms, 0) });
  queued = undefined;
}

/** Called before a command runs. */
export function notePaint(target: Member, command: Command): void {
  if (command.paintTick === NO_PAINT || !stopwatch.frame) return;
  if (!(target instanceof Screen)) {
    paintedCanvases.add(target as Surface);
    return;
  }
  const framebuffer = target.shadow.drawFramebuffer;
  if (queued?.framebuffer === framebuffer) return;
  drainWebGL();
  if (!overheads.has(target)) meet(target);
  if (!drawing.renderer) timeApart(() => Object.assign(drawing, { renderer: rendererOf(target) }));
  queued = { screen: target, framebuffer, name: targetName(target, framebuffer) };
}

/** A 2D canvas is painted when something needs its pixels. */
function rasterize({ image, width, height }: Surface): void {
  if (width === 0 || height === 0) return;
  scratch ??= scratchContext(1, 1);
  scratch.call("drawImage", image, 0, 0);
  scratch.call("reset");
}

/** Has all that the frame has drawn in this realm reach its pixels. */
export function finishTargets(): void {
  drainWebGL();
  for (const surface of paintedCanvases) {
    const ms = timeApart(() => rasterize(surface));
    stopwatch.frame?.targets.push({ name: canvasName("2D canvas", surface), ms });
  }
  paintedCanvases.clear();
}
