// Routes a 2D context's methods and properties to its pen.

import { type AnyFunction, patch, patchGetter, patchSetter } from "../../core/patch";
import { type Context2D, nativesOf } from "../natives";
import type { Canvas, Surface } from "../surface";
import { GEOMETRY } from "./geometry";
import { patchBitmaps } from "./images";
import { installPainters } from "./painter";
import { PAINTING, type Replacer } from "./painting";
import { Paint, patchShaders, Shader, shaders } from "./paints";
import { patchPath2D } from "./path";
import { addPen, type Pen, penOf } from "./pen";
import { probe } from "./probe";
import { DASH, FONT, isRelative, PROPERTIES, withFont, withValue } from "./styles";

const STATE: Record<string, Replacer> = {
  save: () =>
    function (this: object) {
      penOf(this).save();
    },
  restore: () =>
    function (this: object) {
      penOf(this).restore();
    },
  reset: () =>
    function (this: object) {
      penOf(this).reset();
    },
  getContextAttributes: (native) =>
    function (this: object) {
      return { ...native.call(this), alpha: penOf(this).hasAlpha };
    },
  setLineDash: () =>
    function (this: object, ...args: unknown[]) {
      const { state } = penOf(this);
      if (!Array.isArray(args[0])) probe().call("setLineDash", ...args);
      const dash = Array.from(args[0] as Iterable<unknown>, Number);
      if (!dash.every((length) => Number.isFinite(length) && length >= 0)) return;
      state.style = withValue(state.style, DASH, dash.length % 2 === 0 ? dash : dash.concat(dash));
    },
  getLineDash: () =>
    function (this: object) {
      return (penOf(this).state.style[DASH] as number[]).map(Math.fround);
    },
};

let helpersPatched = false;

export function patch2D(prototype: object): void {
  nativesOf(prototype);
  for (const [name, replacer] of Object.entries({ ...STATE, ...GEOMETRY, ...PAINTING })) {
    patch(prototype as Record<string, AnyFunction>, name, replacer);
  }
  patchPaints(prototype as Context2D);
  patchStyles(prototype as Record<string, unknown>);
  if (helpersPatched) return;
  helpersPatched = true;
  installPainters();
  patchShaders();
  patchPath2D();
  patchBitmaps();
}

export function adopt2D(
  canvas: Canvas,
  context: Context2D,
  options: { alpha?: unknown } | undefined,
): Surface {
  return addPen(canvas, context, options?.alpha === undefined || Boolean(options.alpha));
}

function patchPaints(prototype: Context2D): void {
  patchGetter(prototype, "fillStyle", (context) => penOf(context).state.fill.shown);
  patchSetter(prototype, "fillStyle", (context, value) => {
    const pen = penOf(context);
    pen.state.fill = assign(pen, pen.state.fill, value);
  });
  patchGetter(prototype, "strokeStyle", (context) => penOf(context).state.stroke.shown);
  patchSetter(prototype, "strokeStyle", (context, value) => {
    const pen = penOf(context);
    pen.state.stroke = assign(pen, pen.state.stroke, value);
  });
  patchGetter(prototype, "globalAlpha", (context) => penOf(context).state.alpha);
  patchSetter(prototype, "globalAlpha", (context, value) => {
    const alpha = +value;
    if (alpha >= 0 && alpha <= 1) penOf(context).state.alpha = alpha;
  });
}

const CURRENT_COLOR = "currentcolor";

function assign(pen: Pen, paint: Paint, value: unknown): Paint {
  const shader = typeof value === "string" ? undefined : shaderOf(value);
  if (shader?.foreign) {
    // A pattern taints a canvas when it is assigned.
    pen.painter.resolve("fillStyle", value, "#000");
    pen.foreign = true;
  }
  if (shader) return new Paint("", shader, undefined);
  const color = `${value}`;
  if (color.length !== CURRENT_COLOR.length || color.toLowerCase() !== CURRENT_COLOR)
    return paint.withColor(color);
  return paint.withColor(pen.painter.resolve("fillStyle", color, "#00000001") as string);
}

function shaderOf(value: unknown): Shader | undefined {
  const known = shaders.get(value as object);
  if (known || !/^\[object Canvas(Gradient|Pattern)]$/.test(Object.prototype.toString.call(value)))
    return known;
  return new Shader(value as CanvasGradient, false, true);
}

function patchStyles(prototype: Record<string, unknown>): void {
  for (const [index, { name, accept, show }] of PROPERTIES.entries()) {
    patchGetter(prototype, name, (context) => show(penOf(context).state.style[index]));
    patchSetter(prototype, name, (context, given) => {
      const pen = penOf(context);
      const { state } = pen;
      if (given === state.style[index]) return;
      let value = accept(given);
      if (index === FONT && value && isRelative(value as string))
        value = pen.painter.resolve(name, value, "1px x");
      if (value === undefined) return;
      state.style =
        index === FONT ? withFont(state.style, value as string) : withValue(state.style, index, value);
    });
  }
}
