// The strings that show on 2D canvases.
//
// Drawing only leaves marks. Text is measured, and marks are set against one another, when someone asks
// or when a canvas that is never wholly cleared has gathered many.

import { currentTick } from "../queue";
import type { Canvas, Source } from "../surface";
import type { Command2D } from "./command";
import { measure } from "./fonts";
import type { Pen } from "./pen";
import { type Box, Matrix, paintsOver } from "./state";
import type { Style } from "./styles";

interface Placed extends Box {
  text: string;
}

/** The box is in the canvas's own pixels. */
export interface CanvasText extends Placed {
  canvas: Canvas;
}

/** Something that happened to a canvas's texts, after the marks before it. */
export interface Mark {
  readonly before: Mark | undefined;
  /** How many marks it takes to work out the texts, those of other canvases included. */
  readonly cost: number;
  /** Gives the texts after it from those before, which it may change. */
  readonly apply: (texts: Placed[]) => Placed[];
}

const MOST_COST = 512;
/** Of more texts than this on one canvas, the oldest are forgotten. */
const MOST_TEXTS = 4096;
/** A text is hidden by what covers this share of its box. */
const HIDDEN_SHARE = 0.6;
/** Anything lower than this, in pixels, is taken to hide no text. */
const LEAST_COVER_HEIGHT = 6;

const written = new Set<WeakRef<Pen>>();
const forgetting = new FinalizationRegistry<WeakRef<Pen>>((reference) => written.delete(reference));

/** The strings that show on any 2D canvas, whether or not that is in the document. */
export function canvasTexts(): CanvasText[] {
  const result: CanvasText[] = [];
  for (const reference of written) {
    const pen = reference.deref();
    if (!pen) continue;
    const whole = { x: 0, y: 0, width: pen.width, height: pen.height };
    for (const placed of resolve(pen.marks)) {
      if (overlap(placed, whole) > 0) result.push({ ...placed, canvas: pen.image });
    }
  }
  return result;
}

export function markText({ pen, subject, state, numbers, count, operation }: Command2D): void {
  if (state.alpha === 0) return;
  const matrix = new Matrix();
  matrix.copy(state.matrix);
  const { style } = state;
  const paint = operation.paint === "fill" ? state.fill : state.stroke;
  const x = numbers[0];
  const y = numbers[1];
  const mostWidth = count > 2 ? numbers[2] : Number.POSITIVE_INFINITY;
  const text = subject as string;
  addMark(pen, 1, (texts) => {
    const ink = inkOf(style, text, mostWidth);
    const box = matrix.bounds(x + ink.x, y + ink.y, ink.width, ink.height);
    if (!(box.width * box.height > 0) || paint.invisible) return texts;
    return withText(texts, { text, ...box });
  });
}

/** Marks a `clearRect` or a `fillRect`. */
export function markCover({ pen, state, numbers, operation }: Command2D): void {
  if (!canHide(state, numbers[3]) || (operation.paint && !paintsOver(state))) return;
  const box = state.matrix.bounds(numbers[0], numbers[1], numbers[2], numbers[3]);
  const paint = operation.paint && state.fill;
  addMark(pen, 1, (texts) => {
    if (!texts.some((placed) => hides(box, placed)) || (paint && !paint.opaque)) return texts;
    return texts.filter((placed) => !hides(box, placed));
  });
}

/** Marks a `drawImage`, which brings the texts of its source and may hide others. */
export function markImage({ pen, state, numbers, count }: Command2D, source: Source): void {
  const { marks } = source;
  const height = count === 2 ? source.height : numbers[count - 1];
  const opaque = canHide(state, height) && paintsOver(state) && source.isOpaque();
  if (!opaque && (!marks || state.alpha === 0)) return;
  const width = count === 2 ? source.width : numbers[count - 2];
  const at = count === 8 ? 4 : 0;
  const box = state.matrix.bounds(numbers[at], numbers[at + 1], width, height);
  const [x, y, partWidth, partHeight] = count === 8 ? numbers : [0, 0, source.width, source.height];
  const part = { x, y, width: partWidth, height: partHeight };
  const matrix = new Matrix();
  matrix.copy(state.matrix);
  matrix.translate(numbers[at], numbers[at + 1]);
  matrix.multiply(width / partWidth, 0, 0, height / partHeight);
  matrix.translate(-x, -y);
  addMark(pen, 1 + (marks?.cost ?? 0), (before) => {
    let texts = opaque ? before.filter((placed) => !hides(box, placed)) : before;
    for (const placed of resolve(marks)) {
      if (!hides(part, placed)) continue;
      texts = withText(texts, {
        text: placed.text,
        ...matrix.bounds(placed.x, placed.y, placed.width, placed.height),
      });
    }
    return texts;
  });
}

function canHide({ matrix, clip }: Command2D["state"], height: number): boolean {
  return Math.abs(matrix.d * height) >= LEAST_COVER_HEIGHT && matrix.upright && !clip;
}

function addMark(pen: Pen, cost: number, apply: Mark["apply"]): void {
  if (pen.markedTick < 0) {
    const reference = new WeakRef(pen);
    written.add(reference);
    forgetting.register(pen, reference);
  }
  if (pen.markedTick !== currentTick()) foldMarks(pen);
  pen.markedTick = currentTick();
  pen.marks = { before: pen.marks, cost: cost + (pen.marks?.cost ?? 0), apply };
}

/** Replaces many marks of earlier ticks with one. A canvas that is cleared in each tick never has any. */
function foldMarks(pen: Pen): void {
  if (!pen.marks || pen.marks.cost <= MOST_COST) return;
  const texts = resolve(pen.marks).slice(-MOST_TEXTS);
  pen.marks = texts.length > 0 ? { before: undefined, cost: 1, apply: () => texts.slice() } : undefined;
}

function resolve(latest: Mark | undefined): Placed[] {
  const marks: Mark[] = [];
  for (let mark = latest; mark; mark = mark.before) marks.push(mark);
  return marks.reduceRight<Placed[]>((texts, mark) => mark.apply(texts), []);
}

/** Adds a text in place of one that it repeats, as its outline or its shadow does. */
function withText(texts: Placed[], added: Placed): Placed[] {
  const repeated = texts.findLastIndex((placed) => placed.text === added.text && hides(added, placed));
  if (repeated >= 0) texts.splice(repeated, 1);
  texts.push(added);
  return texts;
}

/** The box around a text's glyphs, from the point that it is drawn at. */
function inkOf(style: Style, text: string, mostWidth: number): Box {
  const metrics = measure(style, text);
  const squeeze = Math.min(1, mostWidth / metrics.width);
  return {
    x: -metrics.actualBoundingBoxLeft * squeeze,
    y: -metrics.actualBoundingBoxAscent,
    width: (metrics.actualBoundingBoxLeft + metrics.actualBoundingBoxRight) * squeeze,
    height: metrics.actualBoundingBoxAscent + metrics.actualBoundingBoxDescent,
  };
}

function overlap(one: Box, other: Box): number {
  const width = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  const height = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y);
  return Math.max(0, width) * Math.max(0, height);
}

function hides(cover: Box, text: Box): boolean {
  return overlap(cover, text) >= HIDDEN_SHARE * text.width * text.height;
}
