// A WebGL context's state as the game has set it, as far as it decides what calls read and write.

import type { AnyFunction } from "../../core/patch";
import { Scope } from "../liveness";
import type { Native } from "../natives";
import { noteOf } from "../notes";
import { currentTick, NO_PAINT, submit } from "../queue";
import { Call } from "./call";
import { type Effect, Kept, Setting } from "./effects";
import { DITHER, TEXTURE_2D, TEXTURE_2D_ARRAY, TEXTURE_3D, TEXTURE_CUBE_MAP } from "./enums";
import { type Buffer, Framebuffer, type Program, type Resource, Store, VertexArray } from "./resources";
import type { Screen } from "./screen";

// biome-ignore lint/suspicious/noExplicitAny: what each argument is depends on the call
export type Arguments = any[];

/**
 * Notes a call in the shadow, and replaces the arguments that the game could change with copies.
 * Gives its effect, or undefined if it has to be made at once.
 */
export type Handler = (shadow: Shadow, args: Arguments) => Effect | undefined;

/**
 * A letter for each leading argument says how WebGL converts it: `u`nsigned, `i`nteger, `l`ong,
 * `f`loat, `b`oolean, or `-` for not at all.
 */
export type Handlers = Record<string, readonly [types: string, handler: Handler]>;

/** The state that a clear depends on. Its arrays are replaced, never changed. */
export class Clearing {
  color: Arguments = [0, 0, 0, 0];
  depth = 1;
  stencil = 0;
  colorMask: Arguments = [true, true, true, true];
  /** The calls that set the mask of one draw buffer since all were set. */
  indexedMasks: ReadonlyArray<() => void> = [];
  depthMask = true;
  frontStencilMask = 0xffffffff;
  backStencilMask = 0xffffffff;
}

const TEXTURE_TARGETS = [TEXTURE_2D, TEXTURE_CUBE_MAP, TEXTURE_3D, TEXTURE_2D_ARRAY];

export class Shadow {
  /** State that says what other calls apply to, and that itself depends on nothing. */
  readonly selectors = new Scope();
  /** State that says what other calls apply to, and that depends on a selector. */
  readonly bindings = new Scope();
  /** All other state, and the contents of buffers. */
  readonly settings = new Scope();
  readonly addressing = [this.selectors, this.bindings];
  readonly everything = [this.selectors, this.bindings, this.settings];
  /** The effect of a call that cannot be dropped but reads no pixels, such as one that fails. */
  readonly kept = new Kept(false, this.addressing);

  readonly enabled = new Set([DITHER]);
  readonly clearing = new Clearing();
  scissor: Arguments | undefined = undefined;
  viewport: Arguments | undefined = undefined;
  readonly pixelStore = new Map<number, number>();
  /** `pixelStore` as text, or undefined after it changes. */
  pixelStoreText: string | undefined = undefined;

  unit = 0;
  /** By `textureSlot`. */
  readonly textures: Array<Store | null | undefined> = [];
  readonly buffers = new Map<number, Buffer | null>();
  readonly defaultVertexArray = new VertexArray(this, null);
  vertexArray = this.defaultVertexArray;
  program: Program | null = null;
  renderbuffer: Store | null = null;
  readonly screenStore = new Store(this, null);
  readonly screenFramebuffer = new Framebuffer(this, null);
  drawFramebuffer = this.screenFramebuffer;
  readFramebuffer = this.screenFramebuffer;

  /** Changes whenever any image is allocated anew. */
  storageVersion = 0;
  /** The effect of a draw, or undefined after a call that may change it. */
  drawEffect: Effect | undefined = undefined;
  /** Whether a query or transform feedback takes note of draws, so that none can wait. */
  watched = false;
  /** The block that holds the data of the call being handled. */
  bytes: Uint8Array | undefined = undefined;
  readonly extensions = new Set<string>();

  private readonly named = new Map<number, Setting>();
  private readonly limits = new Map<number, unknown>();

  constructor(
    readonly screen: Screen,
    readonly context: Native,
    readonly isWebGL2: boolean,
  ) {}

  defer(native: AnyFunction, receiver: object, args: unknown[], effect: Effect): void {
    const tick = effect.paints ? currentTick() : NO_PAINT;
    const bytes = this.bytes;
    this.bytes = undefined;
    submit(this.screen, new Call(this, native, receiver, args, effect, tick, bytes));
  }

  /** The piece of the context's state that `family`, from `newFamily`, has under a key below 2¹⁶. */
  setting(family: number, key = 0, scope = this.settings): Setting {
    let setting = this.named.get(family + key);
    if (!setting) {
      setting = new Setting(scope, scope === this.bindings ? [this.selectors] : []);
      this.named.set(family + key, setting);
    }
    return setting;
  }

  /** A piece of the state of an object, which calls reach through a binding. */
  settingOf(resource: Resource, key: number): Setting {
    resource.settings[key] ??= new Setting(this.settings, this.addressing);
    return resource.settings[key];
  }

  /** A parameter that never changes. */
  limit(name: number): number {
    let value = this.limits.get(name);
    if (value === undefined) {
      value = this.context.call("getParameter", name);
      if (value !== null) this.limits.set(name, value);
    }
    return value as number;
  }

  /** Null for no object, and undefined for anything that is not a living object of this kind and context. */
  find<T extends Resource>(object: unknown, kind: new (...args: never[]) => T): T | null | undefined {
    if (object === null || object === undefined) return null;
    const resource = noteOf(object) as T | undefined;
    return resource?.constructor === kind && resource.owner === this && !resource.deleted
      ? resource
      : undefined;
  }

  /** Where a unit's texture for a target is in `textures`, or -1 if this context has no such target. */
  textureSlot(target: number, unit = this.unit): number {
    const index = TEXTURE_TARGETS.indexOf(target);
    return index < 0 || (index > 1 && !this.isWebGL2) ? -1 : unit * TEXTURE_TARGETS.length + index;
  }
}

let families = 0;

/** Reserves keys for the settings of one kind of call. */
export function newFamily(): number {
  return ++families << 16;
}
