// Reads a canvas's texture as an image.

import { originalsOf } from "../core/originals";

const buffers = originalsOf(globalThis.GPUBuffer?.prototype);
const queues = originalsOf(globalThis.GPUQueue?.prototype);
const devices = originalsOf(globalThis.GPUDevice?.prototype);

const MAP_READ = 0x01;
const COPY_DST = 0x08;
const ROW_ALIGNMENT = 256;

/** Gives undefined if the device has been lost. */
export async function readTexture(
  texture: GPUTexture,
  { device, format, alphaMode }: GPUCanvasConfiguration,
): Promise<ImageData | undefined> {
  const { width, height } = texture;
  if (width * height === 0) return undefined;
  const isFloat = format === "rgba16float";
  const bytesPerChannel = isFloat ? 2 : 1;
  const bytesPerRow = Math.ceil((width * 4 * bytesPerChannel) / ROW_ALIGNMENT) * ROW_ALIGNMENT;
  device.pushErrorScope("validation"); // the game may have destroyed the texture
  const buffer = device.createBuffer({ size: bytesPerRow * height, usage: MAP_READ | COPY_DST });
  const encoder = device.createCommandEncoder();
  encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
  queues.call(device.queue, "submit", [encoder.finish()]);
  devices.call<Promise<unknown>>(device, "popErrorScope").catch(() => {});
  try {
    await buffers.call(buffer, "mapAsync", MAP_READ);
    const channels = new (isFloat ? Float16Array : Uint8Array)(buffer.getMappedRange());
    const image = new ImageData(width, height);
    const { data } = image;
    const full = isFloat ? 1 : 255;
    const [red, blue] = format.startsWith("bgra") ? [2, 0] : [0, 2];
    for (let y = 0, to = 0; y < height; y++) {
      for (let x = 0, from = (y * bytesPerRow) / bytesPerChannel; x < width; x++, from += 4, to += 4) {
        const alpha = alphaMode === "opaque" ? full : channels[from + 3];
        const scale = 255 / alpha; // an image's colours are not premultiplied
        data[to] = channels[from + red] * scale;
        data[to + 1] = channels[from + 1] * scale;
        data[to + 2] = channels[from + blue] * scale;
        data[to + 3] = (alpha * 255) / full;
      }
    }
    return image;
  } catch {
    return undefined;
  } finally {
    buffer.destroy();
  }
}
