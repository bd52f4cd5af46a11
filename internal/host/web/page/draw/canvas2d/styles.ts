// The parts of a 2D context's state that seldom change between one call and the next.

import type { Native } from "../natives";
import { memoize } from "./memo";
import { parse, probe } from "./probe";

/** A value for each of `PROPERTIES`, as the game gave it. It is copied, never changed. */
export type Style = readonly unknown[];

export interface Property {
  readonly name: string;
  readonly initial: unknown;
  /** The value to keep for what the game assigned, or undefined if a browser ignores that. */
  accept(value: unknown): unknown;
  /** What the getter gives for a kept value. */
  show(value: unknown): unknown;
}

function numeric(name: string, initial: number, valid: (value: number) => boolean, narrow = true): Property {
  return {
    name,
    initial,
    accept(value) {
      const number = +(value as number);
      return Number.isFinite(number) && valid(number) ? number : undefined;
    },
    show: (value) => (narrow ? Math.fround(value as number) : value),
  };
}

function textual(name: string, initial: string, other: string): Property {
  const parsed = memoize((text) => parse(name, text, [initial, other]));
  return {
    name,
    initial,
    accept(value) {
      const text = `${value}`;
      return parsed(text) === null ? undefined : text;
    },
    show: (value) => parsed(value as string),
  };
}

const isPositive = (value: number) => value > 0;
const isAny = () => true;

/** Those that shape text come first, led by the font, which the others adjust. */
export const PROPERTIES: readonly Property[] = [
  textual("font", "10px sans-serif", "11px serif"),
  textual("textAlign", "start", "end"),
  textual("textBaseline", "alphabetic", "top"),
  textual("letterSpacing", "0px", "1px"),
  textual("wordSpacing", "0px", "1px"),
  textual("fontKerning", "auto", "none"),
  textual("fontStretch", "normal", "expanded"),
  textual("fontVariantCaps", "normal", "small-caps"),
  textual("textRendering", "auto", "optimizeSpeed"),
  textual("direction", "inherit", "rtl"),
  textual("lang", "inherit", "en"),
  textual("globalCompositeOperation", "source-over", "copy"),
  textual("filter", "none", "blur(1px)"),
  textual("lineCap", "butt", "round"),
  textual("lineJoin", "miter", "round"),
  textual("shadowColor", "rgba(0, 0, 0, 0)", "red"),
  textual("imageSmoothingQuality", "low", "high"),
  numeric("lineWidth", 1, isPositive),
  numeric("miterLimit", 10, isPositive),
  numeric("lineDashOffset", 0, isAny),
  numeric("shadowBlur", 0, (value) => value >= 0),
  numeric("shadowOffsetX", 0, isAny),
  numeric("shadowOffsetY", 0, isAny),
  { name: "imageSmoothingEnabled", initial: true, accept: Boolean, show: Boolean },
];

const indexOf = (name: string) => PROPERTIES.findIndex((property) => property.name === name);

export const FONT = indexOf("font");
export const COMPOSITE = indexOf("globalCompositeOperation");
export const FILTER = indexOf("filter");
/** How many properties shape text. */
export const TEXT_PROPERTIES = COMPOSITE;
/** The line dash, which has methods in place of a property, comes last. */
export const DASH = PROPERTIES.length;

export const DEFAULT_STYLE: Style = [...PROPERTIES.map((property) => property.initial), []];

export function withValue(style: Style, index: number, value: unknown): Style {
  const copy = style.slice();
  copy[index] = value;
  return copy;
}

/** The properties that setting the font sets as well. */
const SET_BY_FONT = [indexOf("fontStretch"), indexOf("fontVariantCaps")];

const valuesSetBy = memoize((font) => {
  probe().call("reset");
  probe().set("font", font);
  return SET_BY_FONT.map((index) => probe().get(PROPERTIES[index].name));
});

export function withFont(style: Style, font: string): Style {
  const copy = style.slice();
  const values = valuesSetBy(font);
  copy[FONT] = font;
  for (let at = 0; at < values.length; at++) copy[SET_BY_FONT[at]] = values[at];
  return copy;
}

/** Sets those of the first `count` properties in which `style` differs from what `context` has. */
export function applyStyle(context: Native, present: Style, style: Style, count = DASH + 1): void {
  const isNewFont = style[FONT] !== present[FONT];
  for (let index = 0; index < count; index++) {
    if (style[index] === present[index] && !(isNewFont && SET_BY_FONT.includes(index))) continue;
    if (index === DASH) context.call("setLineDash", style[index]);
    else context.set(PROPERTIES[index].name, style[index]);
  }
}

/** Whether a value's meaning depends on the style of the canvas element at the time that it is set. */
export const isRelative = memoize((text) =>
  /\d(%|r?e[mx]|r?ch|r?lh|[sld]?v[whib]|vmin|vmax)(?![a-z])|\b(larger|smaller|bolder|lighter|currentcolor)\b/i.test(
    text,
  ),
);

/** The composite operations that can make an opaque pixel less so. */
export const ERASING =
  /^(clear|copy|xor|source-in|source-out|destination-in|destination-out|destination-atop)$/;
