// Fill and stroke styles: colours, gradients and patterns.

import { type AnyFunction, patch } from "../../core/patch";
import { flush, type Member, type Queue } from "../queue";
import { memoize } from "./memo";
import { parse } from "./probe";

/** A gradient or a pattern, which the game can change after it has drawn with it. */
export class Shader implements Member {
  queue: Queue | undefined = undefined;
  readonly stops: string[] = [];

  constructor(
    readonly native: CanvasGradient | CanvasPattern,
    /** Whether it is a gradient that gives a colour to every point. */
    readonly endless: boolean,
    /** Whether the game can change it without our knowing, or it may hold pixels of another origin. */
    readonly foreign: boolean,
  ) {}
}

export const shaders = new WeakMap<object, Shader>();

const parseColor = memoize((text) => parse("fillStyle", text, ["#000001", "#000002"]));

/** How many assignments are kept unparsed. */
const MOST_UNPARSED = 256;

/**
 * What was assigned to `fillStyle` or `strokeStyle`. A colour is parsed only when someone needs it, so
 * each keeps the one before, which stays in force if the colour turns out to be invalid.
 */
export class Paint {
  static readonly BLACK = new Paint("#000000", undefined, undefined);
  private unparsed: number;

  constructor(
    private color: string,
    private shading: Shader | undefined,
    private before: Paint | undefined,
  ) {
    this.unparsed = before ? before.unparsed + 1 : 0;
    if (this.unparsed > MOST_UNPARSED) this.resolve();
  }

  withColor(color: string): Paint {
    if (color === this.color) return this;
    const paint = new Paint(color, undefined, this);
    // Whether a shader is in force must be known at once, since drawing with one ties it to the queue.
    if (this.shading) paint.resolve();
    return paint;
  }

  get shader(): Shader | undefined {
    return this.shading;
  }

  /** What to assign to a real context. */
  get value(): string | CanvasGradient | CanvasPattern {
    this.resolve();
    return this.shading?.native ?? this.color;
  }

  /** As `value`. The browser takes a gradient without stops for opaque, and discards what it covers. */
  get drawn(): string | CanvasGradient | CanvasPattern {
    const shader = this.shading;
    const blank = shader?.native instanceof CanvasGradient && !shader.foreign && shader.stops.length === 0;
    return blank ? "transparent" : this.value;
  }

  /** What the game reads back. */
  get shown(): string | CanvasGradient | CanvasPattern {
    const value = this.value;
    return typeof value === "string" ? (parseColor(value) as string) : value;
  }

  get opaque(): boolean {
    const shader = this.shading;
    if (!shader) return isOpaqueColor(this.value as string);
    return shader.endless && shader.stops.length > 0 && shader.stops.every(isOpaqueColor);
  }

  get invisible(): boolean {
    const shown = this.shown;
    return typeof shown === "string" && /(^rgba.*,|\/) 0\)$/.test(shown);
  }

  private resolve(): void {
    let valid: Paint = this;
    while (valid.before && parseColor(valid.color) === null) valid = valid.before;
    this.color = valid.color;
    this.shading = valid.shading;
    this.before = undefined;
    this.unparsed = 0;
  }
}

/** A browser prints an alpha only if it is below 1. */
function isOpaqueColor(color: string): boolean {
  const parsed = parseColor(color);
  return parsed !== null && !parsed.startsWith("rgba") && !parsed.includes("/");
}

/** Says from the arguments that made a gradient whether it reaches every point. */
export const GRADIENTS: Record<string, (...args: number[]) => boolean> = {
  createLinearGradient: (x0, y0, x1, y1) => Math.hypot(x1 - x0, y1 - y0) > 0.01,
  createRadialGradient: (x0, y0, r0, x1, y1, r1) => Math.abs(r1 - r0) > Math.hypot(x1 - x0, y1 - y0) + 0.01,
  createConicGradient: () => true,
};

export function patchShaders(): void {
  patch(CanvasGradient.prototype, "addColorStop", (native: AnyFunction) => {
    return function (this: CanvasGradient, ...args: unknown[]) {
      const shader = shaders.get(this);
      if (shader) flush(shader);
      native.apply(this, args);
      shader?.stops.push(`${args[1]}`);
    };
  });
  patch(CanvasPattern.prototype, "setTransform", (native: AnyFunction) => {
    return function (this: CanvasPattern, ...args: unknown[]) {
      const shader = shaders.get(this);
      if (shader) flush(shader);
      native.apply(this, args);
    };
  });
}
