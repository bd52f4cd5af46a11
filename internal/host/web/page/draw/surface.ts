// What the rest of drawing knows of a canvas, whichever kind of context it has.

import type { Mark } from "./canvas2d/texts";
import type { Member } from "./queue";

export type Canvas = HTMLCanvasElement | OffscreenCanvas;

/** Something that a deferred call can draw from. */
export interface Source extends Member {
  /** What to hand to the browser when the call runs. */
  readonly image: CanvasImageSource;
  readonly width: number;
  readonly height: number;
  /** Whether it may hold pixels of another origin. Such a source is drawn at once, so that it taints on time. */
  readonly foreign: boolean;
  /** The texts on it. */
  readonly marks: Mark | undefined;
  /** Whether every pixel is known to be opaque now. It may be slow once. */
  isOpaque(): boolean;
  /** A command that matters reads it. */
  markRead(): void;
  /** A command is about to hand `image` to the browser. */
  prepareRead(): void;
}

export interface Surface extends Source {
  readonly image: Canvas;
  /** What reading the canvas gives now: itself, unless the browser would have cleared it. */
  contents(): Source;
  /** Sets its width or height by calling `change`, which is left out if it would change no attribute. */
  resize(change: (() => void) | undefined): void;
  /** Its pixels have been moved into an ImageBitmap. */
  emptied(): void;
}

/** Nothing is in here for a canvas of another realm or with another kind of context. */
export const surfaces = new WeakMap<object, Surface>();

/** Names the method by which the agent of one realm has a canvas of another made ready to read. */
export const READABLE = Symbol.for("framestep.readable");

/** What to hand to the browser in place of an argument that it is about to read. Anything but a canvas is itself. */
export function readable<T>(argument: T): T {
  const lend = (argument as { [READABLE]?: () => T } | null | undefined)?.[READABLE];
  return lend ? lend.call(argument) : argument;
}
