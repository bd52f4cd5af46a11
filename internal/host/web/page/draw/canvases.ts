// The ways in which a canvas is resized or read other than through its context.

import { hooks, type Work } from "../core/hooks";
import { type AnyFunction, patch, patchConstructor, patchSetter } from "../core/patch";
import { RealPromise, realFrame } from "../core/real";
import { watchAttributes } from "./attributes";
import { flush } from "./queue";
import { type Canvas, READABLE, readable, surfaces } from "./surface";

export const elementPrototype = globalThis.HTMLCanvasElement?.prototype as HTMLCanvasElement | undefined;

const transferred = new WeakSet<Canvas>();
let drawsOnTransferred = false;

export function noteContext(canvas: Canvas): void {
  drawsOnTransferred ||= transferred.has(canvas);
}

/** A transferred canvas reaches its element with the next real frame, which is over when the one after it starts. */
export function* showTransferred(): Work {
  for (let frames = drawsOnTransferred ? 2 : 0; frames > 0; frames--)
    yield new RealPromise((resolve) => realFrame(resolve));
}

/** Patches what a game may keep a reference to before it has any context. */
export function patchReaders(): void {
  for (const prototype of [elementPrototype, OffscreenCanvas.prototype]) {
    if (prototype) Object.defineProperty(prototype, READABLE, { value: lend });
  }
  patch(elementPrototype, "toDataURL", readingItself);
  patch(elementPrototype, "toBlob", readingItself);
  patch(OffscreenCanvas.prototype, "convertToBlob", readingItself);
  patch(elementPrototype, "captureStream", drawingAlways);
  patch(elementPrototype, "transferControlToOffscreen", (native) => {
    return function (this: HTMLCanvasElement) {
      const offscreen = native.call(this);
      transferred.add(offscreen);
      return offscreen;
    };
  });
  patch(OffscreenCanvas.prototype, "transferToImageBitmap", (native) => {
    return function (this: OffscreenCanvas) {
      const surface = surfaces.get(this);
      if (surface) flush(surface);
      surface?.prepareRead();
      const bitmap = native.call(this);
      surface?.emptied();
      return bitmap;
    };
  });
  patch(globalThis, "createImageBitmap", (native: AnyFunction) => {
    return function (this: unknown, ...args: unknown[]) {
      return native.apply(this, args.map(readable));
    };
  });
}

/** Patches what matters only once a canvas has a context. */
export function patchCanvases(): void {
  for (const side of ["width", "height"] as const) {
    for (const prototype of [elementPrototype, OffscreenCanvas.prototype] as Array<Canvas | undefined>) {
      patchSetter(prototype, side, (canvas, value, native) => {
        const surface = surfaces.get(canvas);
        if (!surface) return native(canvas, value);
        surface.resize(hasSize(canvas, side, value) ? undefined : () => native(canvas, value));
      });
    }
  }
  if (elementPrototype) {
    watchAttributes("canvas", elementPrototype, (canvas, name, change) => {
      const surface = surfaces.get(canvas);
      if (surface && (name === "width" || name === "height")) surface.resize(change);
      else change();
    });
  }
  patchConstructor(globalThis, "VideoFrame", (args, native) => native(...args.map(readable)));
  const gpuQueue = Reflect.get(globalThis, "GPUQueue")?.prototype;
  patch(gpuQueue, "copyExternalImageToTexture", (native: AnyFunction) => {
    return function (this: unknown, ...args: Array<{ source?: unknown } | undefined>) {
      readable(args[0]?.source);
      return native.apply(this, args);
    };
  });
}

function hasSize(canvas: Canvas, side: "width" | "height", value: number): boolean {
  const size = Math.trunc(value);
  if (canvas[side] !== size) return false;
  return !("hasAttribute" in canvas) || canvas.getAttribute(side) === String(size);
}

function lend(this: Canvas): CanvasImageSource {
  const contents = surfaces.get(this)?.contents();
  if (!contents) return this;
  flush(contents);
  contents.prepareRead();
  return contents.image;
}

function readingItself(native: AnyFunction): AnyFunction {
  return function (this: Canvas, ...args: unknown[]) {
    return native.apply(lend.call(this), args);
  };
}

/** A stream looks at every frame. */
function drawingAlways(native: AnyFunction): AnyFunction {
  const streamed = new WeakSet<Canvas>();
  return function (this: Canvas, ...args: unknown[]) {
    const stream = native.apply(this, args);
    if (streamed.has(this)) return stream;
    streamed.add(this);
    const reference = new WeakRef(this);
    // First, so that the painters are released after it.
    hooks.rest.unshift(() => {
      const surface = surfaces.get(reference.deref() as Canvas);
      if (surface) flush(surface);
    });
    return stream;
  };
}
