// The calls that bind framebuffers and say what they are made of.

import { Kept, NOTHING } from "./effects";
import * as GL from "./enums";
import { type Attachment, Framebuffer, Renderbuffer, Texture } from "./resources";
import { type Handler, type Handlers, newFamily, type Shadow } from "./shadow";
import { faceOf, imageKey } from "./textures";

const FRAMEBUFFER_BINDING = newFamily();
const RENDERBUFFER_BINDING = newFamily();

function boundFramebuffer(shadow: Shadow, target: number): Framebuffer | undefined {
  if (target === GL.FRAMEBUFFER || (shadow.isWebGL2 && target === GL.DRAW_FRAMEBUFFER))
    return shadow.drawFramebuffer;
  return shadow.isWebGL2 && target === GL.READ_FRAMEBUFFER ? shadow.readFramebuffer : undefined;
}

const bindFramebuffer: Handler = (shadow, [target, object]) => {
  const framebuffer = shadow.find(object, Framebuffer);
  if (framebuffer === undefined) return undefined;
  if (!boundFramebuffer(shadow, target)) return shadow.kept;
  if (target !== GL.READ_FRAMEBUFFER) shadow.drawFramebuffer = framebuffer ?? shadow.screenFramebuffer;
  if (target !== GL.DRAW_FRAMEBUFFER) shadow.readFramebuffer = framebuffer ?? shadow.screenFramebuffer;
  shadow.drawEffect = undefined;
  if (!framebuffer || framebuffer.target)
    return shadow.setting(FRAMEBUFFER_BINDING, target, shadow.selectors);
  framebuffer.target = target;
  return shadow.kept;
};

const bindRenderbuffer: Handler = (shadow, [target, object]) => {
  const renderbuffer = shadow.find(object, Renderbuffer);
  if (renderbuffer === undefined) return undefined;
  if (target !== GL.RENDERBUFFER) return shadow.kept;
  shadow.renderbuffer = renderbuffer;
  if (!renderbuffer || renderbuffer.target) return shadow.setting(RENDERBUFFER_BINDING, 0, shadow.selectors);
  renderbuffer.target = target;
  return shadow.kept;
};

const renderbufferStorage: Handler = (shadow, args) => {
  const { renderbuffer } = shadow;
  if (!renderbuffer) return shadow.kept;
  renderbuffer.reallocated(args[args.length - 2], args[args.length - 1]);
  return new Kept(false, [shadow.selectors, renderbuffer]);
};

/** The keys of a framebuffer's settings. Those of its colour attachments follow. */
const POINTS = [GL.DEPTH_ATTACHMENT, GL.STENCIL_ATTACHMENT, GL.DEPTH_STENCIL_ATTACHMENT];
const DRAW_BUFFERS = 3;
const READ_BUFFER = 4;
const COLORS = 5;

function colorLimit(shadow: Shadow, name: number): number {
  return shadow.isWebGL2 || shadow.extensions.has("webgl_draw_buffers") ? shadow.limit(name) : 1;
}

function isColorPoint(shadow: Shadow, point: number): boolean {
  return (
    point >= GL.COLOR_ATTACHMENT0 &&
    point < GL.COLOR_ATTACHMENT0 + colorLimit(shadow, GL.MAX_COLOR_ATTACHMENTS)
  );
}

export function changed(framebuffer: Framebuffer): void {
  framebuffer.described = undefined;
  framebuffer.owner.drawEffect = undefined;
}

/** Notes an attachment that is valid in itself. Null detaches. */
function attach(shadow: Shadow, target: number, point: number, attachment: Attachment | null) {
  const framebuffer = boundFramebuffer(shadow, target);
  const key = isColorPoint(shadow, point) ? COLORS + point - GL.COLOR_ATTACHMENT0 : POINTS.indexOf(point);
  if (!framebuffer || framebuffer === shadow.screenFramebuffer || key < 0) return shadow.kept;
  const both = shadow.isWebGL2 && point === GL.DEPTH_STENCIL_ATTACHMENT;
  for (const each of both ? [GL.DEPTH_ATTACHMENT, GL.STENCIL_ATTACHMENT] : [point]) {
    if (attachment) framebuffer.attachments.set(each, attachment);
    else framebuffer.attachments.delete(each);
  }
  changed(framebuffer);
  return shadow.settingOf(framebuffer, key);
}

const MAX_TEXTURE_SIZE = 0x0d33;
const MAX_CUBE_MAP_TEXTURE_SIZE = 0x851c;
const MAX_3D_TEXTURE_SIZE = 0x8073;
const MAX_ARRAY_TEXTURE_LAYERS = 0x88ff;

function isLevel(shadow: Shadow, level: number, sizeLimit: number): boolean {
  if (!shadow.isWebGL2 && !shadow.extensions.has("oes_fbo_render_mipmap")) return level === 0;
  return level >= 0 && 2 ** level <= shadow.limit(sizeLimit);
}

const framebufferTexture2D: Handler = (shadow, [target, point, imageTarget, object, level]) => {
  const store = shadow.find(object, Texture);
  if (store === undefined) return undefined;
  const face = faceOf(imageTarget);
  const valid =
    !store ||
    (face < 0
      ? imageTarget === GL.TEXTURE_2D &&
        store.target === GL.TEXTURE_2D &&
        isLevel(shadow, level, MAX_TEXTURE_SIZE)
      : store.target === GL.TEXTURE_CUBE_MAP && isLevel(shadow, level, MAX_CUBE_MAP_TEXTURE_SIZE));
  return valid ? attach(shadow, target, point, store && { store, key: imageKey(level, face) }) : shadow.kept;
};

const framebufferTextureLayer: Handler = (shadow, [target, point, object, level, layer]) => {
  const store = shadow.find(object, Texture);
  if (store === undefined) return undefined;
  const solid = store?.target === GL.TEXTURE_3D;
  const valid =
    !store ||
    ((solid || store.target === GL.TEXTURE_2D_ARRAY) &&
      layer >= 0 &&
      layer < shadow.limit(solid ? MAX_3D_TEXTURE_SIZE : MAX_ARRAY_TEXTURE_LAYERS) &&
      isLevel(shadow, level, solid ? MAX_3D_TEXTURE_SIZE : MAX_TEXTURE_SIZE));
  return valid ? attach(shadow, target, point, store && { store, key: imageKey(level, layer) }) : shadow.kept;
};

const framebufferRenderbuffer: Handler = (shadow, [target, point, bufferTarget, object]) => {
  const store = shadow.find(object, Renderbuffer);
  if (store === undefined) return undefined;
  if (bufferTarget !== GL.RENDERBUFFER || (store && !store.target)) return shadow.kept;
  return attach(shadow, target, point, store && { store, key: 0 });
};

const drawBuffers: Handler = (shadow, args) => {
  if (typeof args[0]?.[Symbol.iterator] !== "function") return undefined;
  const points = Array.from(args[0] as number[], (point) => point >>> 0);
  args[0] = points;
  const framebuffer = shadow.drawFramebuffer;
  const onScreen = framebuffer === shadow.screenFramebuffer;
  const valid = onScreen
    ? points.length === 1 && (points[0] === GL.NONE || points[0] === GL.BACK)
    : points.length <= colorLimit(shadow, GL.MAX_DRAW_BUFFERS) &&
      points.every((point, index) => point === GL.NONE || point === GL.COLOR_ATTACHMENT0 + index);
  if (!valid) return shadow.kept;
  framebuffer.drawBuffers = points.map((point) => (point === GL.BACK ? GL.COLOR_ATTACHMENT0 : point));
  changed(framebuffer);
  return shadow.settingOf(framebuffer, DRAW_BUFFERS);
};

const readBuffer: Handler = (shadow, [point]) => {
  const framebuffer = shadow.readFramebuffer;
  const onScreen = framebuffer === shadow.screenFramebuffer;
  if (point !== GL.NONE && !(onScreen ? point === GL.BACK : isColorPoint(shadow, point))) return shadow.kept;
  framebuffer.readBuffer = point === GL.BACK ? GL.COLOR_ATTACHMENT0 : point;
  changed(framebuffer);
  return shadow.settingOf(framebuffer, READ_BUFFER);
};

export const FRAMEBUFFERS: Handlers = {
  bindFramebuffer: ["u-", bindFramebuffer],
  bindRenderbuffer: ["u-", bindRenderbuffer],
  renderbufferStorage: ["uuii", renderbufferStorage],
  renderbufferStorageMultisample: ["uiuii", renderbufferStorage],
  framebufferTexture2D: ["uuu-i", framebufferTexture2D],
  framebufferTextureLayer: ["uu-ii", framebufferTextureLayer],
  framebufferRenderbuffer: ["uuu-", framebufferRenderbuffer],
  drawBuffers: ["-", drawBuffers],
  readBuffer: ["u", readBuffer],
  // These leave pixels undefined. Leaving them as they are is the one outcome that repeats.
  invalidateFramebuffer: ["", () => NOTHING],
  invalidateSubFramebuffer: ["", () => NOTHING],
};
