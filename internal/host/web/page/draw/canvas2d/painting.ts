// The 2D calls that change pixels or read them.

import type { AnyFunction } from "../../core/patch";
import { scratchContext } from "../natives";
import { flush } from "../queue";
import { readable, type Source } from "../surface";
import { Command2D, type Operation } from "./command";
import { measure, noteText } from "./fonts";
import { isEmptyImage, mayTaint, sourceOf } from "./images";
import { GRADIENTS, Shader, shaders } from "./paints";
import { freeze, isPath2D, Path } from "./path";
import { type Pen, penOf } from "./pen";
import { Matrix, paintsOver, type State } from "./state";
import { COMPOSITE, FILTER } from "./styles";
import { markCover, markImage, markText } from "./texts";

/** Makes the replacement for a method from the native one. */
export type Replacer = (native: AnyFunction) => AnyFunction;

/** A rectangle that misses an edge by less than this still gives the last pixel its full colour. */
const SLACK = 0.001;
/** The browser drops a rectangle whose edges overflow its arithmetic. */
const MOST_EXTENT = 1e7;

function spans(from: number, length: number, size: number): boolean {
  const to = from + length;
  const low = Math.min(from, to);
  const high = Math.max(from, to);
  return low <= SLACK && high >= size - SLACK && high - low < MOST_EXTENT;
}

/** Whether a rectangle takes in the whole canvas, with no clip in the way. */
function fillsCanvas(pen: Pen, x: number, y: number, width: number, height: number): boolean {
  const { matrix, clip } = pen.state;
  return (
    spans(matrix.a * x + matrix.e, matrix.a * width, pen.width) &&
    spans(matrix.d * y + matrix.f, matrix.d * height, pen.height) &&
    matrix.upright &&
    matrix.invertible &&
    !clip
  );
}

function copies({ style }: State): boolean {
  return style[COMPOSITE] === "copy" && style[FILTER] === "none";
}

function setNumbers(command: Command2D, args: unknown[], from: number, count: number): void {
  for (let index = 0; index < count; index++) command.numbers[index] = +(args[from + index] as number);
  command.count = count;
}

function rectangle(name: string, paint: Operation["paint"]): Replacer {
  const operation = { name, paint };
  return (native) =>
    function (this: object, ...args: unknown[]) {
      if (args.length < 4) return native.apply(this, args);
      const pen = penOf(this);
      const command = Command2D.take(pen, operation);
      setNumbers(command, args, 0, 4);
      const { numbers, state } = command;
      if (paint !== "stroke" && fillsCanvas(pen, numbers[0], numbers[1], numbers[2], numbers[3])) {
        const opaque = paint === "fill" && paintsOver(state) && state.fill.opaque;
        command.covers = opaque || !paint || copies(state);
        if (opaque) pen.setOpaque(true);
      }
      if (!paint) pen.setOpaque(false);
      if (command.covers) pen.marks = undefined;
      else if (pen.marks && paint !== "stroke") markCover(command);
      pen.record(command);
    };
}

function isRule(value: unknown): value is CanvasFillRule | undefined {
  return value === undefined || value === "nonzero" || value === "evenodd";
}

/** Throws if the game's context would. */
function checkPathArguments(name: string, args: unknown[]): void {
  scratchContext(1, 1).call(name, ...args);
}

function tracing(name: "fill" | "stroke"): Replacer {
  const operation = { name, paint: name };
  return () =>
    function (this: object, ...args: unknown[]) {
      const pen = penOf(this);
      const given = args.length > 0 && isPath2D(args[0]);
      const rule = name === "stroke" && given ? undefined : args[given ? 1 : 0];
      if (name === "fill" ? !isRule(rule) : args.length > 0 && !given) checkPathArguments(name, args);
      const command = Command2D.take(pen, operation);
      if (given) command.subject = freeze(args[0] as Path2D);
      else command.path.copy(pen.path);
      if (rule !== undefined) command.rule = `${rule}` as CanvasFillRule;
      pen.record(command);
    };
}

function clip(this: object, ...args: unknown[]): void {
  const pen = penOf(this);
  const given = isPath2D(args[0]);
  const rule = args[given ? 1 : 0];
  if (!isRule(rule)) checkPathArguments("clip", args);
  const shape = given ? freeze(args[0] as Path2D) : new Path();
  if (shape instanceof Path) shape.copy(pen.path);
  const matrix = new Matrix();
  matrix.copy(pen.state.matrix);
  pen.state.clip = { outer: pen.state.clip, shape, matrix, rule: `${rule ?? "nonzero"}` as CanvasFillRule };
}

function text(name: string, paint: Operation["paint"]): Replacer {
  const operation = { name, paint };
  return (native) =>
    function (this: object, ...args: unknown[]) {
      if (args.length < 3) return native.apply(this, args);
      const pen = penOf(this);
      const string = `${args[0]}`;
      noteText(pen.state.style, string);
      const command = Command2D.take(pen, operation);
      command.subject = string;
      setNumbers(command, args, 1, args[3] === undefined ? 2 : 3);
      markText(command);
      pen.record(command);
    };
}

const DRAW_IMAGE: Operation = { name: "drawImage", paint: undefined };

function drawImage(native: AnyFunction): AnyFunction {
  return function (this: object, ...args: unknown[]) {
    const count = Math.min(args.length - 1, 8);
    if (count !== 2 && count !== 4 && count !== 8) return native.apply(this, args);
    const pen = penOf(this);
    const source = sourceOf(args[0]);
    if (!source && isEmptyImage(args[0])) return;
    const command = Command2D.take(pen, DRAW_IMAGE);
    command.subject = args[0];
    setNumbers(command, args, 1, count);
    if (!source || source.foreign) pen.foreign = true;
    if (!source) return pen.recordAtOnce(command, command.args.map(readable));
    command.source = source;
    if (source !== pen && imageFillsCanvas(command, source)) {
      const opaque = paintsOver(command.state) && source.isOpaque();
      command.covers = opaque || copies(command.state);
      if (opaque) pen.setOpaque(true);
    }
    if (command.covers) pen.marks = undefined;
    if (pen.marks || source.marks) markImage(command, source);
    pen.record(command);
  };
}

function imageFillsCanvas({ pen, numbers, count }: Command2D, { width, height }: Source): boolean {
  if (count === 2) return fillsCanvas(pen, numbers[0], numbers[1], width, height);
  if (!fillsCanvas(pen, numbers[count - 4], numbers[count - 3], numbers[count - 2], numbers[count - 1]))
    return false;
  if (count === 4) return true;
  const [left, top, partWidth, partHeight] = numbers;
  return (
    left >= 0 &&
    top >= 0 &&
    partWidth >= 1 &&
    partHeight >= 1 &&
    left + partWidth <= width &&
    top + partHeight <= height
  );
}

const PUT_IMAGE_DATA: Operation = { name: "putImageData", paint: undefined };

/** A canvas without alpha shows the colours that are put on it, whatever their alpha. */
function withoutAlpha({ data, width, height, colorSpace }: ImageData): ImageData {
  const copy = new Uint8ClampedArray(
    data instanceof Uint8ClampedArray ? data : Array.from(data, (share: number) => 255 * share),
  );
  for (let index = 3; index < copy.length; index += 4) copy[index] = 255;
  return new ImageData(copy, width, height, { colorSpace });
}

/** Copying the pixels for later would cost as much as putting them now. */
function putImageData(native: AnyFunction): AnyFunction {
  return function (this: object, ...args: unknown[]) {
    const count = Math.min(args.length - 1, 6);
    if (count !== 2 && count !== 6) return native.apply(this, args);
    const pen = penOf(this);
    const command = Command2D.take(pen, PUT_IMAGE_DATA);
    const pixels = args[0];
    command.subject = pixels;
    setNumbers(command, args, 1, count);
    const [x, y] = command.numbers;
    if (count === 2 && x === 0 && y === 0 && pixels instanceof ImageData && pixels.data.length > 0) {
      command.covers = pixels.width >= pen.width && pixels.height >= pen.height;
    }
    const given = command.args;
    if (!pen.hasAlpha && pixels instanceof ImageData) given[0] = withoutAlpha(pixels);
    pen.recordAtOnce(command, given);
    pen.setOpaque(false);
    if (command.covers) pen.marks = undefined;
  };
}

function getImageData(native: AnyFunction): AnyFunction {
  return function (this: object, ...args: unknown[]) {
    const pen = penOf(this);
    flush(pen);
    pen.prepareRead();
    return native.apply(this, args);
  };
}

function drawFocusIfNeeded(native: AnyFunction): AnyFunction {
  return function (this: object, ...args: unknown[]) {
    const pen = penOf(this);
    flush(pen);
    pen.painter.prepare(pen.state, pen.path);
    return native.apply(this, args);
  };
}

function createPattern(native: AnyFunction): AnyFunction {
  return function (this: object, ...args: unknown[]) {
    const pattern = native.apply(this, args.map(readable));
    if (pattern) shaders.set(pattern, new Shader(pattern, false, mayTaint(args[0])));
    return pattern;
  };
}

function gradient(isEndless: (...args: number[]) => boolean): Replacer {
  return (native) =>
    function (this: object, ...args: number[]) {
      const made = native.apply(this, args);
      shaders.set(made, new Shader(made, isEndless(...args), false));
      return made;
    };
}

export const PAINTING: Record<string, Replacer> = {
  clearRect: rectangle("clearRect", undefined),
  fillRect: rectangle("fillRect", "fill"),
  strokeRect: rectangle("strokeRect", "stroke"),
  fill: tracing("fill"),
  stroke: tracing("stroke"),
  clip: () => clip,
  fillText: text("fillText", "fill"),
  strokeText: text("strokeText", "stroke"),
  measureText: () =>
    function (this: object, ...args: unknown[]) {
      return measure(penOf(this).state.style, ...args);
    },
  drawImage,
  putImageData,
  getImageData,
  drawFocusIfNeeded,
  createPattern,
  ...Object.fromEntries(Object.entries(GRADIENTS).map(([name, isEndless]) => [name, gradient(isEndless)])),
};
