// What is known of the objects of a WebGL context.

import { Cell, Scope } from "../liveness";
import type { Setting } from "./effects";
import { COLOR_ATTACHMENT0 } from "./enums";
import type { Shadow } from "./shadow";
import type { Target } from "./targets";

let lastId = 0;

export class Resource {
  readonly id = ++lastId;
  deleted = false;
  /** What it was first bound to, or 0. */
  target = 0;
  /** Its own pieces of state, by a key that each kind of call chooses. */
  readonly settings: Setting[] = [];

  constructor(
    readonly owner: Shadow,
    readonly native: object | null,
  ) {}
}

export class Buffer extends Resource {
  size = 0;
  /** Whether transform feedback may use it, which can make an upload fail. */
  captures = false;
  readonly allocation = new Cell(this.owner.settings);
  /** While this is dead, `replacedRanges` has the starts and ends of the bytes that later uploads replace. */
  readonly uploads = new Cell(this.owner.settings);
  readonly replacedRanges: number[] = [];
}

/** One level of one face or layer. */
export interface Image {
  readonly color: Cell;
  readonly depth: Cell;
  readonly stencil: Cell;
}

const MOST_SIGNATURES = 256;

/** A texture, a renderbuffer or the canvas's own buffers. */
export class Store extends Resource {
  private readonly pixels = new Scope();
  /** Holds the cells of `writeOf`. */
  readonly writes = new Scope();
  private readonly images = new Map<number, Image>();
  private readonly signatures = new Map<string, Cell>();
  /** How each image was last allocated. */
  readonly allocations = new Map<number, string>();
  /** Changes with every different allocation. */
  version = 0;
  /** The version that `generateMipmap` last left it in. */
  mipmappedVersion = -1;
  /** No image has ever been larger. */
  mostWidth = 0;
  mostHeight = 0;

  read(): void {
    this.pixels.read();
    this.writes.read();
  }

  image(key: number): Image {
    let image = this.images.get(key);
    if (!image) {
      image = { color: new Cell(this.pixels), depth: new Cell(this.pixels), stencil: new Cell(this.pixels) };
      this.images.set(key, image);
    }
    return image;
  }

  /**
   * The texels that calls with this signature write. Two such calls either both fail or write the
   * same texels, so the later replaces the earlier without our knowing which those are.
   */
  writeOf(signature: string): Cell {
    let cell = this.signatures.get(signature);
    if (!cell) {
      if (this.signatures.size >= MOST_SIGNATURES) this.signatures.clear();
      cell = new Cell(this.writes);
      this.signatures.set(signature, cell);
    }
    return cell;
  }

  reallocated(width: number, height: number): void {
    this.signatures.clear();
    this.version++;
    this.owner.storageVersion++;
    this.mostWidth = Math.max(this.mostWidth, width);
    this.mostHeight = Math.max(this.mostHeight, height);
  }
}

export class Texture extends Store {}
export class Renderbuffer extends Store {}
export class SamplerObject extends Resource {}

export interface Attachment {
  readonly store: Store;
  readonly key: number;
}

export class Framebuffer extends Resource {
  readonly attachments = new Map<number, Attachment>();
  drawBuffers: readonly number[] = [COLOR_ATTACHMENT0];
  readBuffer = COLOR_ATTACHMENT0;
  /** Undefined after any of the above changes. */
  described: Target | undefined = undefined;
}

export class VertexArray extends Resource {
  elements: Buffer | null = null;
}

export interface Sampler {
  readonly target: number;
  /** The texture unit of each element. */
  readonly units: number[];
}

/** A program as one call of `linkProgram` left it. */
export interface Executable {
  readonly linked: boolean;
  readonly samplers: Map<string, Sampler>;
  readonly uniforms: Map<string, Uniform>;
}

export class Program extends Resource {
  /** Undefined until it is needed after a link. */
  executable: Executable | undefined = undefined;
}

export class Uniform {
  /** The function that last set it and how many numbers that was given. */
  setter = "";
  length = 0;
  setting: Setting | undefined = undefined;

  constructor(
    readonly executable: Executable,
    readonly sampler: Sampler | undefined,
    /** Its place in an array. */
    readonly index: number,
  ) {}
}
