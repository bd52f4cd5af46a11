// A WebGL canvas's own buffers.
//
// A browser clears them after it shows them, which happens in real time. So the real context always
// preserves them, and we clear them before the first drawing of each tick.

import type { AnyFunction } from "../../core/patch";
import { blankCanvas, Native, scratchContext } from "../natives";
import { currentTick, flush, type Queue } from "../queue";
import type { Canvas, Source, Surface } from "../surface";
import { Change } from "./effects";
import * as GL from "./enums";
import { Clearing, Shadow } from "./shadow";

/** The GPU may fall this many frames behind. */
const MOST_FRAMES_QUEUED = 16;

const SCISSOR_BOX = 0x0c10;
const FRAMEBUFFER_BINDING = 0x8ca6;
const RGB = 0x1907;
const RGBA = 0x1908;
const UNSIGNED_BYTE = 0x1401;

let hasLostContext = false;

/** Tells whether a context has been lost since the last call. The host then finds out whose fault that is. */
export function takeLostContext(): boolean {
  const answer = hasLostContext;
  hasLostContext = false;
  return answer;
}

export class Screen implements Surface {
  queue: Queue | undefined = undefined;
  readonly foreign = false;
  readonly marks = undefined;
  width: number;
  height: number;
  shadow: Shadow;
  lost = false;

  private readonly context: Native;
  private readonly attributes: WebGLContextAttributes;
  /** The tick of the latest drawing, or undefined while the buffers are clear. */
  private drawnTick: number | undefined = undefined;
  private pacedTick = -1;
  private framesQueued = 0;
  private blank: Source | undefined = undefined;

  constructor(
    readonly image: Canvas,
    context: object,
    /** What the game asked for. */
    readonly preserves: boolean,
  ) {
    this.context = new Native(context);
    this.attributes = this.context.call("getContextAttributes") ?? {};
    this.width = image.width;
    this.height = image.height;
    this.shadow = this.newShadow();
    image.addEventListener("webglcontextlost", () => {
      this.lost = true;
      hasLostContext = true;
      // What waits must not reach the restored context.
      flush(this);
    });
  }

  /** Whether the context is lost. It notices a restored one, which starts afresh. */
  stillLost(): boolean {
    if (this.context.call("isContextLost")) return true;
    this.lost = false;
    this.drawnTick = undefined;
    this.shadow = this.newShadow();
    return false;
  }

  /** Whether a browser would have cleared what the buffers hold. */
  get expired(): boolean {
    return !this.preserves && this.drawnTick !== undefined && this.drawnTick !== currentTick();
  }

  /** Call before each drawing on the canvas's own buffers, while they are bound. */
  touch(): void {
    if (this.expired) this.clear();
    this.drawnTick = currentTick();
  }

  /** Call before a painting call runs. It waits for the GPU now and then, which nothing else would. */
  pace(tick: number): void {
    if (tick === this.pacedTick) return;
    this.pacedTick = tick;
    if (++this.framesQueued >= MOST_FRAMES_QUEUED) this.drain();
  }

  /** Waits until the GPU has done all that it was given. */
  drain(): void {
    this.framesQueued = 0;
    waitForGpu(this.shadow);
  }

  /** Runs `read` with cleared buffers in place of the expired ones, which must stay on show. */
  withBlankBuffers<T>(read: () => T): T {
    const { context, shadow } = this;
    const target = shadow.isWebGL2 ? GL.READ_FRAMEBUFFER : GL.FRAMEBUFFER;
    const unpacking = shadow.buffers.get(GL.PIXEL_UNPACK_BUFFER);
    const format = this.attributes.alpha ? RGBA : RGB;
    const size = [context.get("drawingBufferWidth"), context.get("drawingBufferHeight")];
    const texture = context.call("createTexture");
    const framebuffer = context.call("createFramebuffer");
    if (unpacking) context.call("bindBuffer", GL.PIXEL_UNPACK_BUFFER, null);
    context.call("bindTexture", GL.TEXTURE_2D, texture);
    context.call("texImage2D", GL.TEXTURE_2D, 0, format, ...size, 0, format, UNSIGNED_BYTE, null);
    context.call(
      "bindTexture",
      GL.TEXTURE_2D,
      shadow.textures[shadow.textureSlot(GL.TEXTURE_2D)]?.native ?? null,
    );
    if (unpacking) context.call("bindBuffer", GL.PIXEL_UNPACK_BUFFER, unpacking.native);
    context.call("bindFramebuffer", target, framebuffer);
    context.call("framebufferTexture2D", target, GL.COLOR_ATTACHMENT0, GL.TEXTURE_2D, texture, 0);
    try {
      return read();
    } finally {
      context.call("bindFramebuffer", target, null);
      context.call("deleteFramebuffer", framebuffer);
      context.call("deleteTexture", texture);
    }
  }

  contents(): Source {
    if (!this.expired) return this;
    this.blank ??= blankSource(this.image, this.isOpaque());
    return this.blank;
  }

  isOpaque(): boolean {
    return !this.attributes.alpha && !this.lost;
  }

  markRead(): void {
    this.shadow.screenStore.image(0).color.read();
    this.shadow.screenStore.writes.read();
  }

  prepareRead(): void {}

  resize(change: (() => void) | undefined): void {
    if (!change) return;
    flush(this);
    change();
    const { width, height } = this.image;
    if (width === this.width && height === this.height) return;
    this.width = width;
    this.height = height;
    this.blank = undefined;
    this.shadow.screenStore.mostWidth = 0;
    this.shadow.screenStore.mostHeight = 0;
    this.shadow.screenStore.reallocated(width, height);
  }

  /** A preserving context keeps its pixels when they are transferred, and the game's would not. */
  emptied(): void {
    this.drawnTick = -1;
  }

  private newShadow(): Shadow {
    const shadow = new Shadow(this, this.context, "texImage3D" in this.context.target);
    const attachment = { store: shadow.screenStore, key: 0 };
    const { attachments } = shadow.screenFramebuffer;
    attachments.set(GL.COLOR_ATTACHMENT0, attachment);
    if (this.attributes.depth) attachments.set(GL.DEPTH_ATTACHMENT, attachment);
    if (this.attributes.stencil) attachments.set(GL.STENCIL_ATTACHMENT, attachment);
    shadow.screenStore.reallocated(this.width, this.height);
    return shadow;
  }

  private clear(): void {
    const { shadow } = this;
    const { color, depth, stencil } = shadow.screenStore.image(0);
    const cells = [color, depth, stencil];
    const obstacles = [GL.SCISSOR_TEST, GL.RASTERIZER_DISCARD].filter((name) => shadow.enabled.has(name));
    const muted = shadow.screenFramebuffer.drawBuffers[0] === GL.NONE;
    const args = [shadow, { ...shadow.clearing }, obstacles, muted];
    shadow.defer(clearAll as AnyFunction, this, args, new Change(cells, cells, shadow.everything));
  }
}

const INITIAL_CLEARING = new Clearing();

function clearAll(shadow: Shadow, clearing: Clearing, obstacles: number[], muted: boolean): void {
  const { context } = shadow;
  for (const name of obstacles) context.call("disable", name);
  if (muted) drawTo(shadow, GL.BACK);
  setClearing(context, INITIAL_CLEARING);
  context.call("clear", GL.ALL_BUFFER_BITS);
  setClearing(context, clearing);
  if (muted) drawTo(shadow, GL.NONE);
  for (const name of obstacles) context.call("enable", name);
}

function drawTo({ context, isWebGL2 }: Shadow, buffer: number): void {
  if (isWebGL2) context.call("drawBuffers", [buffer]);
  else new Native(context.call("getExtension", "WEBGL_draw_buffers")).call("drawBuffersWEBGL", [buffer]);
}

function setClearing(context: Native, clearing: Clearing): void {
  context.call("clearColor", ...clearing.color);
  context.call("clearDepth", clearing.depth);
  context.call("clearStencil", clearing.stencil);
  context.call("colorMask", ...clearing.colorMask);
  for (const setMask of clearing.indexedMasks) setMask();
  context.call("depthMask", clearing.depthMask);
  context.call("stencilMaskSeparate", GL.FRONT, clearing.frontStencilMask);
  context.call("stencilMaskSeparate", GL.BACK, clearing.backStencilMask);
}

/** Runs `action` so that it can reach no pixel. */
export function withEmptyScissor<T>(context: Native, action: () => T): T {
  const box = context.call("getParameter", SCISSOR_BOX);
  const wasEnabled = context.call("isEnabled", GL.SCISSOR_TEST);
  context.call("enable", GL.SCISSOR_TEST);
  context.call("scissor", 0, 0, 0, 0);
  try {
    return action();
  } finally {
    if (box) context.call("scissor", ...box);
    if (!wasEnabled) context.call("disable", GL.SCISSOR_TEST);
  }
}

let waiter: Native | undefined;

/** Waits by reading the canvas, after a clear of nothing: the browser keeps a copy of one that is unchanged. */
function waitForGpu({ context, isWebGL2, screen: { image } }: Shadow): void {
  if (image.width === 0 || image.height === 0) return;
  const target = isWebGL2 ? GL.DRAW_FRAMEBUFFER : GL.FRAMEBUFFER;
  const bound = context.call("getParameter", FRAMEBUFFER_BINDING);
  context.call("bindFramebuffer", target, null);
  withEmptyScissor(context, () => context.call("clear", GL.COLOR_BUFFER_BIT));
  context.call("bindFramebuffer", target, bound);
  waiter ??= scratchContext(1, 1);
  waiter.call("drawImage", image, 0, 0);
  waiter.call("getImageData", 0, 0, 1, 1);
}

function blankSource(like: Canvas, opaque: boolean): Source {
  const { width, height } = like;
  return {
    image: blankCanvas(like, !opaque),
    queue: undefined,
    width,
    height,
    foreign: false,
    marks: undefined,
    isOpaque: () => opaque,
    markRead() {},
    prepareRead() {},
  };
}
