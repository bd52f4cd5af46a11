// Deferred drawing: see docs/drawing.md.

import { type AnyFunction, patch } from "../core/patch";
import { adopt2D, patch2D } from "./canvas2d/patch";
import { elementPrototype, noteContext, patchCanvases, patchReaders } from "./canvases";
import { installQueues } from "./queue";
import { type Canvas, surfaces } from "./surface";
import { adoptWebGL, patchWebGL } from "./webgl/patch";

export { type Draw, draws } from "./canvas2d/frame";
export { type CanvasText, canvasTexts } from "./canvas2d/texts";
export { showTransferred } from "./canvases";

/** Patches one class of context, at the first call. */
type Preparation = () => void;

/**
 * Takes over every 2D and WebGL context of this realm. Both modes draw through the same code, so that
 * they round alike; "all" runs each call as it is made.
 */
export function installDrawing(mode: "observed" | "all"): void {
  installQueues(mode === "observed");
  patchReaders();
  const prepareCanvases = once(patchCanvases);
  const prepareOffscreen2D = patchOnFirstUse("OffscreenCanvasRenderingContext2D", patch2D);
  const prepareElement2D = patchOnFirstUse("CanvasRenderingContext2D", patch2D);
  const prepareWebGL1 = patchOnFirstUse("WebGLRenderingContext", patchWebGL);
  const preparations = new Map([
    ["webgl", prepareWebGL1],
    ["experimental-webgl", prepareWebGL1],
    ["webgl2", patchOnFirstUse("WebGL2RenderingContext", patchWebGL)],
  ]);

  function adopting(native: AnyFunction, prepare2D: Preparation): AnyFunction {
    return function (this: Canvas, ...args: unknown[]) {
      const kind = String(args[0]);
      const prepareWebGL = preparations.get(kind);
      if (surfaces.has(this) || (kind !== "2d" && !prepareWebGL)) return native.apply(this, args);
      const options = args[1] as WebGLContextAttributes | undefined;
      // The automatic clear of WebGL and the opacity of a 2D canvas without alpha are ours to provide.
      const context = native.call(
        this,
        kind,
        forcing(options, prepareWebGL ? "preserveDrawingBuffer" : "alpha"),
      );
      if (!context) return context;
      prepareCanvases();
      noteContext(this);
      (prepareWebGL ?? prepare2D)();
      surfaces.set(this, prepareWebGL ? adoptWebGL(this, context, options) : adopt2D(this, context, options));
      return context;
    };
  }
  patch(elementPrototype, "getContext", (native) => adopting(native, prepareElement2D));
  patch(OffscreenCanvas.prototype, "getContext", (native) => adopting(native, prepareOffscreen2D));
}

/** The game's options for a context, with one of them true. */
function forcing(options: unknown, forced: string): object {
  const given = typeof options === "object" ? (options ?? {}) : {};
  return new Proxy({}, { get: (_, name) => name === forced || Reflect.get(given, name) });
}

/** Patches a global class when the game first names it, so that it cannot get at an unpatched method. */
function patchOnFirstUse(name: string, patchClass: (prototype: object) => void): Preparation {
  const original = Reflect.get(globalThis, name);
  if (!original) return () => {};
  const define = (value: unknown) => Object.defineProperty(globalThis, name, { value, writable: true });
  const patchOnce = once(() => patchClass(original.prototype));
  Object.defineProperty(globalThis, name, {
    get() {
      define(original);
      patchOnce();
      return original;
    },
    set: define,
  });
  return patchOnce;
}

function once(action: () => void): () => void {
  let done = false;
  return () => {
    if (done) return;
    done = true;
    action();
  };
}
