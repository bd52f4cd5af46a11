// The calls that bind and fill textures.

import { link } from "../queue";
import { readable, type Source, surfaces } from "../surface";
import { copyBytes, MOST_COPIED_BYTES } from "./call";
import { Change, type Effect, Kept } from "./effects";
import * as GL from "./enums";
import { SamplerObject, type Store, Texture } from "./resources";
import { type Arguments, type Handler, type Handlers, newFamily, type Shadow } from "./shadow";
import { readsExpired, targetOf } from "./targets";

const ACTIVE_TEXTURE = newFamily();
const TEXTURE_BINDING = newFamily();
const SAMPLER_BINDING = newFamily();

const activeTexture: Handler = (shadow, args) => {
  const unit = args[0] - GL.TEXTURE0;
  if (unit < 0 || unit >= shadow.limit(GL.MAX_COMBINED_TEXTURE_IMAGE_UNITS)) return shadow.kept;
  shadow.unit = unit;
  return shadow.setting(ACTIVE_TEXTURE, 0, shadow.selectors);
};

const bindTexture: Handler = (shadow, args) => {
  const target = args[0];
  const texture = shadow.find(args[1], Texture);
  const slot = shadow.textureSlot(target);
  if (texture === undefined) return undefined;
  if (slot < 0 || (texture?.target && texture.target !== target)) return shadow.kept;
  if (shadow.textures[slot] !== texture) shadow.drawEffect = undefined;
  shadow.textures[slot] = texture;
  if (!texture || texture.target) return shadow.setting(TEXTURE_BINDING, slot, shadow.bindings);
  texture.target = target;
  return shadow.kept;
};

const bindSampler: Handler = (shadow, [unit, object]) => {
  if (shadow.find(object, SamplerObject) === undefined) return undefined;
  return unit < shadow.limit(GL.MAX_COMBINED_TEXTURE_IMAGE_UNITS)
    ? shadow.setting(SAMPLER_BINDING, unit)
    : shadow.kept;
};

/** 0 to 5 for a face of a cube, else -1. */
export function faceOf(target: number): number {
  const face = target - GL.TEXTURE_CUBE_MAP_POSITIVE_X;
  return face >= 0 && face < 6 ? face : -1;
}

/** Names one image of a texture. */
export function imageKey(level: number, faceOrLayer: number): number {
  return 32 * Math.max(0, faceOrLayer) + level;
}

function boundTexture(shadow: Shadow, target: number): Store | null | undefined {
  return shadow.textures[shadow.textureSlot(faceOf(target) < 0 ? target : GL.TEXTURE_CUBE_MAP)];
}

/** REPEAT, CLAMP_TO_EDGE and MIRRORED_REPEAT. */
const WRAPS = [0x2901, 0x812f, 0x8370];
/** The valid values of TEXTURE_MAG_FILTER, TEXTURE_MIN_FILTER, TEXTURE_WRAP_S and TEXTURE_WRAP_T. */
const PARAMETERS = [[0x2600, 0x2601], [0x2600, 0x2601, 0x2700, 0x2701, 0x2702, 0x2703], WRAPS, WRAPS];
const TEXTURE_MAG_FILTER = 0x2800;
const TEXTURE_BASE_LEVEL = 0x813c;
const TEXTURE_MAX_LEVEL = 0x813d;

const texParameter: Handler = (shadow, [target, name, value]) => {
  const texture = shadow.textures[shadow.textureSlot(target)];
  const key = name - TEXTURE_MAG_FILTER;
  if (texture && PARAMETERS[key]?.includes(value)) return shadow.settingOf(texture, key);
  if (!texture || (name !== TEXTURE_BASE_LEVEL && name !== TEXTURE_MAX_LEVEL)) return shadow.kept;
  // These change which levels a mipmap has and whether a framebuffer is complete.
  if (texture.allocations.get(-name) !== `${value}`) texture.reallocated(0, 0);
  texture.allocations.set(-name, `${value}`);
  return shadow.kept;
};

/** The effect of a call that writes texels, of which `signature` says all but their values. */
function writing(shadow: Shadow, texture: Store, signature: string, reads: Array<{ read(): void }>): Effect {
  const cells = [texture.writeOf(signature)];
  return new Change(cells, cells, [...shadow.addressing, ...reads]);
}

/** As `writing`, for a call that gives an image its size and format. One that may change those is kept. */
function allocating(
  shadow: Shadow,
  texture: Store,
  [target, level]: Arguments,
  signature: string,
  [width, height]: number[],
  reads: Array<{ read(): void }>,
): Effect {
  const key = imageKey(level, faceOf(target));
  if (texture.allocations.get(key) === signature) return writing(shadow, texture, signature, reads);
  texture.allocations.set(key, signature);
  texture.reallocated(width, height);
  return new Kept(false, [...shadow.addressing, ...reads, texture]);
}

function fromSource(effect: Effect, source: Source): Effect {
  return { paints: effect.paints, matters: () => effect.matters(), prepare: () => source.prepareRead() };
}

/**
 * `texImage*` or `texSubImage*`, which has its size at `sizeAt` and its data at `dataAt`.
 * The 2D ones also have a shorter form, without a size, whose data is at `shortDataAt`.
 */
function upload(allocates: boolean, sizeAt: number, dataAt: number, shortDataAt?: number): Handler {
  return (shadow, args) => {
    const texture = boundTexture(shadow, args[0]);
    const at = args.length > dataAt ? dataAt : (shortDataAt ?? dataAt);
    const data = args[at];
    for (let index = 0; index < at; index++) args[index] |= 0;
    const size = at === dataAt ? [args[sizeAt], args[sizeAt + 1]] : sizeOf(data);
    const plain = args.length === at + 1 && !shadow.buffers.get(GL.PIXEL_UNPACK_BUFFER);
    const source = plain ? canvasSource(shadow, data, at === shortDataAt) : undefined;
    const form =
      !texture || !plain
        ? undefined
        : source
          ? `${source.width}x${source.height}`
          : copyPixels(shadow, args, at, dataAt);
    if (!texture || form === undefined) {
      if (texture && allocates) {
        texture.allocations.delete(imageKey(args[1], faceOf(args[0])));
        texture.reallocated(size[0], size[1]);
      }
      args[at] = readable(data);
      return undefined;
    }
    shadow.pixelStoreText ??= [...shadow.pixelStore].join();
    const signature = `${args.slice(0, at).join()} ${form} ${shadow.pixelStoreText}`;
    const reads = source ? [{ read: () => source.markRead() }] : [];
    const effect = allocates
      ? allocating(shadow, texture, args, signature, size, reads)
      : writing(shadow, texture, signature, reads);
    if (!source) return effect;
    link(shadow.screen, source);
    args[at] = source.image;
    return fromSource(effect, source);
  };
}

/** At least the size of an image, a video or the like. */
function sizeOf(data: Record<string, number | undefined> | null | undefined): number[] {
  const most = (...names: string[]) => Math.max(...names.map((name) => data?.[name] ?? 0));
  return [
    most("width", "naturalWidth", "videoWidth", "displayWidth"),
    most("height", "naturalHeight", "videoHeight", "displayHeight"),
  ];
}

function canvasSource(shadow: Shadow, data: unknown, short: boolean): Source | undefined {
  const surface = surfaces.get(data as object);
  if (!surface || surface === shadow.screen || surface.foreign || !(short || shadow.isWebGL2))
    return undefined;
  return surface.width > 0 && surface.height > 0 ? surface.contents() : undefined;
}

/** Replaces a typed array among the arguments with a copy, and describes it. Undefined for any other data but none. */
function copyPixels(shadow: Shadow, args: Arguments, at: number, dataAt: number): string | undefined {
  const data = args[at];
  if (at !== dataAt) return undefined;
  if (data === null) return "none";
  if (!ArrayBuffer.isView(data) || data.byteLength === 0 || data.byteLength > MOST_COPIED_BYTES)
    return undefined;
  const { length, [Symbol.toStringTag]: type } = data as Uint8Array;
  if (length === undefined) return undefined;
  shadow.bytes = copyBytes(data.buffer, data.byteOffset, data.byteLength);
  args[at] = new (Reflect.get(globalThis, type))(shadow.bytes.buffer, 0, length);
  return `${type} ${length}`;
}

/** Allocates in a way that is not worth telling apart from others, and whose size is at `sizeAt`. */
function allocatesAtOnce(sizeAt: number): Handler {
  return (shadow, args) => {
    const texture = boundTexture(shadow, args[0]);
    texture?.allocations.clear();
    texture?.reallocated(args[sizeAt] | 0, args[sizeAt + 1] | 0);
    return undefined;
  };
}

const texStorage: Handler = (shadow, args) => {
  const texture = boundTexture(shadow, args[0]);
  allocatesAtOnce(3)(shadow, args);
  return texture ? new Kept(false, [...shadow.addressing, texture]) : shadow.kept;
};

function copying(allocates: boolean): Handler {
  return (shadow, args) => {
    const texture = boundTexture(shadow, args[0]);
    const from = targetOf(shadow, shadow.readFramebuffer);
    if (!texture || !from.trusted || readsExpired(shadow) || from.stores.includes(texture)) {
      return allocates ? allocatesAtOnce(5)(shadow, args) : undefined;
    }
    const signature = `copy ${args.join()} ${from.key}`;
    const reads = [shadow.settings, ...from.contents];
    if (!allocates) return writing(shadow, texture, signature, reads);
    return allocating(shadow, texture, args, signature, [args[5], args[6]], reads);
  };
}

const generateMipmap: Handler = (shadow, args) => {
  const texture = shadow.textures[shadow.textureSlot(args[0])];
  if (!texture) return shadow.kept;
  const cell = texture.writeOf("mipmap");
  const reads = [...shadow.addressing, texture];
  if (texture.mipmappedVersion !== texture.version) {
    texture.reallocated(0, 0);
    texture.mipmappedVersion = texture.version;
    return new Kept(false, reads);
  }
  return {
    paints: true,
    matters() {
      if (cell.dead) return false;
      // It reads only the base level, so it still replaces what an earlier call made of the others.
      for (const thing of reads) thing.read();
      cell.overwrite();
      return true;
    },
  };
};

export const TEXTURES: Handlers = {
  activeTexture: ["u", activeTexture],
  bindTexture: ["u-", bindTexture],
  bindSampler: ["u-", bindSampler],
  texParameteri: ["uui", texParameter],
  texParameterf: ["uuf", texParameter],
  texImage2D: ["u", upload(true, 3, 8, 5)],
  texSubImage2D: ["u", upload(false, 4, 8, 6)],
  texImage3D: ["u", upload(true, 3, 9)],
  texSubImage3D: ["u", upload(false, 5, 10)],
  texStorage2D: ["uiuii", texStorage],
  texStorage3D: ["uiuiii", texStorage],
  compressedTexImage2D: ["u", allocatesAtOnce(3)],
  compressedTexImage3D: ["u", allocatesAtOnce(3)],
  copyTexImage2D: ["uiuiiiii", copying(true)],
  copyTexSubImage2D: ["uiiiiiii", copying(false)],
  copyTexSubImage3D: ["uiiiiiiii", copying(false)],
  generateMipmap: ["u", generateMipmap],
};
