// The calls that draw, clear and blit.

import type { Cell } from "../liveness";
import { Change, type Effect, NOTHING, UNKNOWN } from "./effects";
import * as GL from "./enums";
import { executableOf } from "./programs";
import type { Arguments, Handler, Handlers, Shadow } from "./shadow";
import { readsExpired, type Target, targetOf } from "./targets";

const TRIANGLE_FAN = 6;
const isDefined = (cell: Cell | undefined) => cell !== undefined;

/** Call before anything is drawn to the bound framebuffer. */
export function touch(shadow: Shadow): void {
  if (shadow.drawFramebuffer === shadow.screenFramebuffer) shadow.screen.touch();
}

function drawEffect(shadow: Shadow): Effect {
  const target = targetOf(shadow, shadow.drawFramebuffer);
  const executable = shadow.program && executableOf(shadow.program);
  if (!target.trusted || !executable?.linked) return UNKNOWN;
  const writes = target.colors.filter(isDefined);
  if (target.depth && shadow.enabled.has(GL.DEPTH_TEST)) writes.push(target.depth);
  if (target.stencil && shadow.enabled.has(GL.STENCIL_TEST)) writes.push(target.stencil);
  const reads: Array<{ read(): void }> = [...shadow.everything, ...writes];
  for (const store of target.stores) reads.push(store.writes);
  for (const sampler of executable.samplers.values()) {
    for (const unit of sampler.units) {
      const texture = shadow.textures[shadow.textureSlot(sampler.target, unit)];
      if (texture) reads.push(texture);
    }
  }
  return new Change(writes, [], reads);
}

/** A draw whose mode or counts are plainly wrong is kept for the sake of its error. */
const draw: Handler = (shadow, args) => {
  touch(shadow);
  if (args[0] > TRIANGLE_FAN || args[1] < 0 || args[2] < 0) return UNKNOWN;
  if (!shadow.drawEffect || shadow.drawFramebuffer.described?.storageVersion !== shadow.storageVersion) {
    shadow.drawEffect = drawEffect(shadow);
  }
  return shadow.drawEffect;
};

/** As `draw`, for the calls of WEBGL_multi_draw. Each of their lists is followed by an offset into it. */
const multiDraw: Handler = (shadow, args) => {
  const count = args[args.length - 1] | 0;
  const isList = (value: unknown) => ArrayBuffer.isView(value) || Array.isArray(value);
  if (count <= 0 || !isList(args[1])) {
    touch(shadow);
    return undefined;
  }
  for (let index = 1; index < args.length - 1; index++) {
    if (!isList(args[index])) continue;
    const start = args[index + 1] >>> 0;
    args[index] = args[index].slice(start, start + count);
    args[index + 1] = 0;
  }
  return draw(shadow, args);
};

function reachesEveryPixel(shadow: Shadow, target: Target): boolean {
  if (shadow.enabled.has(GL.RASTERIZER_DISCARD)) return false;
  if (!shadow.enabled.has(GL.SCISSOR_TEST)) return true;
  if (!shadow.scissor) return false;
  const [x, y, width, height] = shadow.scissor;
  return x <= 0 && y <= 0 && x + width >= target.mostWidth && y + height >= target.mostHeight;
}

/** The effect of clearing what `bits` name, with `colors` standing for the colour bit. */
function clearing(
  shadow: Shadow,
  target: Target,
  bits: number,
  colors: Target["colors"],
  certain: boolean,
): Effect {
  if (!target.trusted) return UNKNOWN;
  const { colorMask, indexedMasks, depthMask, frontStencilMask } = shadow.clearing;
  const whole = certain && reachesEveryPixel(shadow, target);
  const writes: Cell[] = [];
  const replaces: Cell[] = [];
  const add = (cell: Cell | undefined, unmasked: boolean) => {
    if (cell) writes.push(cell);
    if (cell && whole && unmasked) replaces.push(cell);
  };
  if (bits & GL.COLOR_BUFFER_BIT) {
    for (const cell of colors) add(cell, colorMask.every(Boolean) && indexedMasks.length === 0);
  }
  if (bits & GL.DEPTH_BUFFER_BIT) add(target.depth, depthMask);
  if (bits & GL.STENCIL_BUFFER_BIT) add(target.stencil, (frontStencilMask & 0xff) === 0xff);
  return new Change(writes, replaces, shadow.everything);
}

const clear: Handler = (shadow, [bits]) => {
  if (bits & ~GL.ALL_BUFFER_BITS) return shadow.kept;
  touch(shadow);
  const target = targetOf(shadow, shadow.drawFramebuffer);
  return clearing(shadow, target, bits, target.colors, target.clearable || !(bits & GL.COLOR_BUFFER_BIT));
};

const COLOR = 0x1800;
const DEPTH = 0x1801;
const STENCIL = 0x1802;
const DEPTH_STENCIL = 0x84f9;

/** `clearBuffer*`, which takes `COLOR` if it has a list, and one other kind of buffer. */
function clearBuffer(floats: boolean, other?: number, otherBits = 0): Handler {
  return (shadow, args) => {
    const [kind, index, values] = args;
    touch(shadow);
    const listed = other !== DEPTH_STENCIL;
    const color = kind === COLOR && listed;
    if (!color && (kind !== other || index !== 0)) return undefined;
    if (listed) {
      if (args.length > 3 || !(values?.length >= (color ? 4 : 1))) return undefined;
      args[2] = Array.from(values, Number);
    }
    const target = targetOf(shadow, shadow.drawFramebuffer);
    if (!color) return clearing(shadow, target, otherBits, [], true);
    return clearing(shadow, target, GL.COLOR_BUFFER_BIT, [target.colors[index]], floats && target.clearable);
  };
}

function blitFramebuffer(shadow: Shadow, args: Arguments): Effect | undefined {
  touch(shadow);
  const from = targetOf(shadow, shadow.readFramebuffer);
  const to = targetOf(shadow, shadow.drawFramebuffer);
  if (!from.trusted || !to.trusted || readsExpired(shadow)) return undefined;
  const scissor = shadow.enabled.has(GL.SCISSOR_TEST) && (shadow.scissor ?? "initial");
  const signature = `blit ${args} ${scissor} ${from.key} ${to.key}`;
  const cells = to.stores.map((store) => store.writeOf(signature));
  return new Change(cells, cells, [...shadow.everything, ...from.contents]);
}

export const DRAWING: Handlers = {
  drawArrays: ["uii", draw],
  drawElements: ["uiul", draw],
  drawArraysInstanced: ["uiii", draw],
  drawElementsInstanced: ["uiuli", draw],
  drawRangeElements: ["uuuiul", draw],
  drawArraysInstancedBaseInstance: ["uiiiu", draw],
  drawElementsInstancedBaseVertexBaseInstance: ["uiuliiu", draw],
  multiDrawArrays: ["u", multiDraw],
  multiDrawElements: ["u", multiDraw],
  multiDrawArraysInstanced: ["u", multiDraw],
  multiDrawElementsInstanced: ["u", multiDraw],
  multiDrawArraysInstancedBaseInstance: ["u", multiDraw],
  multiDrawElementsInstancedBaseVertexBaseInstance: ["u", multiDraw],
  clear: ["u", clear],
  clearBufferfv: ["ui-", clearBuffer(true, DEPTH, GL.DEPTH_BUFFER_BIT)],
  clearBufferiv: ["ui-", clearBuffer(false, STENCIL, GL.STENCIL_BUFFER_BIT)],
  clearBufferuiv: ["ui-", clearBuffer(false)],
  clearBufferfi: ["uifi", clearBuffer(true, DEPTH_STENCIL, GL.DEPTH_BUFFER_BIT | GL.STENCIL_BUFFER_BIT)],
  blitFramebuffer: ["iiiiiiiiuu", blitFramebuffer],
  flush: ["", () => NOTHING],
  finish: ["", () => NOTHING],
};
