// Measures text, and draws waiting text before a font arrives that would change its look.

import { hooks } from "../../core/hooks";
import { type AnyFunction, patch } from "../../core/patch";
import { type Native, scratchContext } from "../natives";
import { flushAll } from "../queue";
import { applyStyle, DEFAULT_STYLE, FONT, type Style, TEXT_PROPERTIES } from "./styles";

let ruler: Native | undefined;
let rulerStyle = DEFAULT_STYLE;

export function measure(style: Style, ...args: unknown[]): TextMetrics {
  ruler ??= scratchContext(1, 1);
  applyStyle(ruler, rulerStyle, style, TEXT_PROPERTIES);
  rulerStyle = style;
  return ruler.call("measureText", ...args);
}

const MOST_FONTS = 256;

let faces: FontFaceSet | undefined;
let faceCount = 0;
let textWaits = false;
/** The characters that each font has been asked for. */
const asked = new Map<unknown, Set<number>>();

/** Call before a text is deferred. It starts the loads that drawing the text would. */
export function noteText(style: Style, text: string): void {
  faces ??= watchFaces();
  if (!textWaits) countFaces();
  textWaits = true;
  if (faceCount === 0) return;
  let characters = asked.get(style[FONT]);
  if (!characters) {
    if (asked.size >= MOST_FONTS) asked.clear();
    characters = new Set();
    asked.set(style[FONT], characters);
  }
  const known = characters.size;
  for (let index = 0; index < text.length; index++) characters.add(text.charCodeAt(index));
  if (characters.size > known) measure(style, text);
}

function watchFaces(): FontFaceSet {
  const set: FontFaceSet = globalThis.document?.fonts ?? Reflect.get(globalThis, "fonts");
  const prototype = Object.getPrototypeOf(set) as Record<string, AnyFunction>;
  for (const name of ["add", "delete", "clear"]) {
    patch(prototype, name, (native) => {
      return function (this: FontFaceSet, ...args: unknown[]) {
        drawWaitingText();
        return native.apply(this, args);
      };
    });
  }
  // First, so that the painters are released after it.
  hooks.rest.unshift(() => {
    if (!textWaits) return;
    if (set.status === "loading") drawWaitingText();
    else countFaces();
  });
  return set;
}

/** Notices the faces that a style sheet brings. */
function countFaces(): void {
  const count = (faces as FontFaceSet).size;
  if (count === faceCount) return;
  faceCount = count;
  drawWaitingText();
}

function drawWaitingText(): void {
  if (textWaits) flushAll();
  textWaits = false;
  asked.clear();
}
