// The WebGPU context of a canvas. A browser that composites in software cannot show one, so the game
// draws on plain textures, and the last is copied to the canvas's 2D context when someone looks.

import { logEscape } from "../core/events";
import { hooks, type Work } from "../core/hooks";
import { originalsOf } from "../core/originals";
import { patch } from "../core/patch";
import { shared } from "../core/world";
import { Native } from "../draw/natives";
import { instanceWith } from "../observers/watches";
import { readTexture } from "./pixels";

type Canvas = HTMLCanvasElement | OffscreenCanvas;

const elements = originalsOf(globalThis.HTMLCanvasElement?.prototype);
const offscreens = originalsOf(OffscreenCanvas.prototype);
const COPY_SRC = 0x01;
const RENDER_ATTACHMENT = 0x10;

const contexts = new WeakMap<object, GPUCanvasContext>();
/** Those that have been drawn on since the last look. */
const unshown = shared("unshownSurfaces", () => new Set<Surface>());
/** Counts the frames: a texture is current for one. */
let frame = 0;

class Surface {
  private configuration?: GPUCanvasConfiguration;
  private texture?: GPUTexture;
  private textureFrame = -1;

  constructor(
    private readonly canvas: Canvas,
    private readonly pen: Native,
  ) {}

  configure(configuration: GPUCanvasConfiguration | undefined): void {
    const defaults = { usage: RENDER_ATTACHMENT, viewFormats: [], colorSpace: "srgb", alphaMode: "opaque" };
    const given = Object.entries(configuration ?? {}).filter(([, value]) => value !== undefined);
    this.configuration = configuration && (Object.assign(defaults, Object.fromEntries(given)) as never);
    this.texture?.destroy();
    this.texture = undefined;
    unshown.add(this);
  }

  getConfiguration(): GPUCanvasConfiguration | null {
    return this.configuration ? { ...this.configuration } : null;
  }

  getCurrentTexture(): GPUTexture {
    if (!this.configuration) throw new DOMException("context is not configured.", "InvalidStateError");
    if (this.texture && this.textureFrame === frame && this.fits(this.texture)) return this.texture;
    const { device, format, usage = 0, viewFormats } = this.configuration;
    const size = [this.canvas.width, this.canvas.height];
    this.texture?.destroy();
    this.texture = device.createTexture({ size, format, viewFormats, usage: usage | COPY_SRC });
    this.textureFrame = frame;
    unshown.add(this);
    return this.texture;
  }

  async show(): Promise<void> {
    const { configuration, texture, canvas, pen } = this;
    // Between ticks the game may go on drawing on its current texture.
    if (this.textureFrame !== frame || !texture) unshown.delete(this);
    const isDrawn = configuration && texture && this.fits(texture);
    const image = isDrawn ? await readTexture(texture, configuration) : undefined;
    if (image) pen.call("putImageData", image, 0, 0);
    else pen.call("clearRect", 0, 0, canvas.width, canvas.height);
  }

  private fits({ width, height }: GPUTexture): boolean {
    return width === this.canvas.width && height === this.canvas.height;
  }
}

function createContext(canvas: Canvas): GPUCanvasContext | null {
  const options = { willReadFrequently: true };
  const pen =
    canvas instanceof OffscreenCanvas
      ? offscreens.call<object | null>(canvas, "getContext", "2d", options)
      : elements.call<object | null>(canvas, "getContext", "2d", options);
  if (!pen) return null;
  const surface = new Surface(canvas, new Native(pen));
  const context = instanceWith(GPUCanvasContext, {
    canvas,
    configure: (configuration) => void surface.configure(configuration),
    unconfigure: () => void surface.configure(undefined),
    getConfiguration: () => surface.getConfiguration(),
    getCurrentTexture: () => surface.getCurrentTexture(),
  });
  contexts.set(canvas, context);
  return context;
}

/** Copying a texture takes real time, so these calls find what the last look left on the canvas. */
function watchReadbacks(): void {
  for (const [type, names] of Object.entries({
    HTMLCanvasElement: ["toDataURL", "toBlob"],
    OffscreenCanvas: ["convertToBlob", "transferToImageBitmap"],
    CanvasRenderingContext2D: ["drawImage"],
    OffscreenCanvasRenderingContext2D: ["drawImage"],
    "": ["createImageBitmap"],
  })) {
    for (const name of names) {
      patch(type ? Reflect.get(globalThis, type)?.prototype : globalThis, name, (native) => {
        return function (this: object, ...args: object[]): unknown {
          if (contexts.has(this) || contexts.has(args[0]))
            logEscape("WebGPU readback", `${name}() of a WebGPU canvas gives it as it was last looked at`);
          return Reflect.apply(native, this, args);
        };
      });
    }
  }
}

/** Brings every WebGPU canvas up to date. */
export function* showSurfaces(): Work {
  for (const surface of [...unshown]) yield surface.show();
}

let isInUse = false;

function installOnFirstUse(): void {
  if (isInUse) return;
  isInUse = true;
  watchReadbacks();
  hooks.tickEnd.push(() => frame++);
}

export function installCanvas(): void {
  for (const type of [globalThis.HTMLCanvasElement, OffscreenCanvas]) {
    patch(type?.prototype as OffscreenCanvas | undefined, "getContext", (native) => {
      return function (this: Canvas, ...args: unknown[]): unknown {
        const context = contexts.get(this);
        if (args[0] !== "webgpu") return context ? null : Reflect.apply(native, this, args);
        installOnFirstUse();
        return context ?? createContext(this);
      };
    });
  }
}
