// Puts a real 2D context into the state that one call needs.
//
// The browser rebuilds its transform and clips, with other rounding, whenever it rasterises. So the
// state is always built in one way, whatever was drawn before, and is taken down between tasks.

import { hooks } from "../../core/hooks";
import type { Native } from "../natives";
import type { Paint } from "./paints";
import { Path, type Shape } from "./path";
import type { Clip, Matrix, State } from "./state";
import { applyStyle, DEFAULT_STYLE, type Style } from "./styles";

const busy = new Set<Painter>();

function releaseAll(): void {
  if (busy.size === 0) return;
  for (const painter of busy) painter.release();
}

export function installPainters(): void {
  hooks.rest.push(releaseAll);
  hooks.tickEnd.push(releaseAll);
  hooks.look.push(releaseAll);
}

/** A gradient turns dithering on for every paint after it, so the state is built anew after any shader. */
function leaves(used: unknown, next: Paint): boolean {
  return typeof used === "object" && used !== next.shader?.native;
}

export class Painter {
  /** While a style is set, the context has two saved states: its initial one, and that with the clip. */
  private style: Style | undefined = undefined;
  private clip: Clip | undefined = undefined;
  private alpha = 1;
  private fill: unknown = undefined;
  private stroke: unknown = undefined;

  constructor(
    readonly context: Native,
    private readonly hasAlpha = true,
  ) {}

  /** Sets everything but the paint. `shape` becomes the current path, unless it is a Path2D. */
  prepare(state: State, shape?: Shape): void {
    if (state.clip !== this.clip) this.release();
    if (state.style !== this.style || leaves(this.fill, state.fill) || leaves(this.stroke, state.stroke))
      this.restyle(state);
    if (state.alpha !== this.alpha) {
      this.alpha = state.alpha;
      this.context.set("globalAlpha", state.alpha);
    }
    this.place(state.matrix, shape);
  }

  useFill(value: unknown): void {
    if (value !== this.fill) this.context.set("fillStyle", value);
    this.fill = value;
  }

  useStroke(value: unknown): void {
    if (value !== this.stroke) this.context.set("strokeStyle", value);
    this.stroke = value;
  }

  /** Returns the context to its initial state. */
  release(): void {
    if (!this.style) return;
    this.context.call("restore");
    this.context.call("restore");
    this.style = undefined;
    busy.delete(this);
  }

  wipe(): void {
    this.release();
    this.everywhere(this.hasAlpha ? "clearRect" : "fillRect");
  }

  /** Puts black behind whatever is not opaque. */
  backfill(): void {
    this.release();
    this.context.set("globalCompositeOperation", "destination-over");
    this.everywhere("fillRect");
    this.context.set("globalCompositeOperation", "source-over");
  }

  /** What a property reads after it is set to `value` on this very canvas. Undefined if that is ignored. */
  resolve(name: string, value: unknown, sample: unknown): unknown {
    this.release();
    this.context.call("save");
    this.context.set(name, sample);
    const before = this.context.get(name);
    this.context.set(name, value);
    const after = this.context.get(name);
    this.context.call("restore");
    return after === before ? undefined : after;
  }

  private everywhere(name: string): void {
    const { width, height } = this.context.get("canvas") as OffscreenCanvas;
    this.context.call(name, 0, 0, width, height);
  }

  private restyle({ style, clip }: State): void {
    if (this.style) {
      this.context.call("restore");
    } else {
      busy.add(this);
      this.context.call("save");
      this.applyClip(clip);
    }
    this.context.call("save");
    applyStyle(this.context, DEFAULT_STYLE, style);
    this.style = style;
    this.clip = clip;
    this.alpha = 1;
    this.fill = undefined;
    this.stroke = undefined;
  }

  private applyClip(innermost: Clip | undefined): void {
    const clips: Clip[] = [];
    for (let clip = innermost; clip; clip = clip.outer) clips.push(clip);
    for (const { shape, rule, matrix } of clips.reverse()) {
      this.place(matrix, shape);
      if (shape instanceof Path) this.context.call("clip", rule);
      else this.context.call("clip", shape, rule);
    }
  }

  private place({ a, b, c, d, e, f }: Matrix, shape: Shape | undefined): void {
    const context = this.context;
    let placed: unknown[] | undefined;
    context.call("beginPath");
    if (shape instanceof Path) {
      shape.forEach((name, args) => {
        if (name === "setTransform") placed = args;
        context.call(name, ...args);
      });
    }
    // A change of transform moves the path there and back, which costs it precision.
    const wanted = [a, b, c, d, e, f];
    if (!placed?.every((value, index) => value === wanted[index])) context.call("setTransform", ...wanted);
  }
}
