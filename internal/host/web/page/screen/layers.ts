// The canvases that make up the picture, by name.

import { UnknownName } from "../core/lookup";
import { Native } from "../draw/natives";
import { exposed, given } from "../state/expose";
import { isShown, pages, select } from "./regions";
import { contentBoxOf } from "./viewport";

/** Those that the game exposes. Without any, the first of its largest canvases is the stage. */
export function layers(): Map<string, HTMLCanvasElement> {
  const named = Object.entries(exposed.layers ?? {}).map(([name, layer]) => [name, given(layer)]);
  if (named.length > 0) return new Map(named as Array<[string, HTMLCanvasElement]>);
  const area = (canvas: HTMLCanvasElement): number => canvas.clientWidth * canvas.clientHeight;
  const canvases = pages().flatMap((page) => [...page.querySelectorAll("canvas")].filter(isShown));
  const [stage] = canvases.sort((a, b) => area(b) - area(a));
  return new Map(stage ? [["stage", stage]] : []);
}

/** Gives the function that names a canvas: as a layer, by its id, or as being off screen. */
export function layerNamer(): (canvas: HTMLCanvasElement | OffscreenCanvas) => string {
  const names = new Map([...layers()].map(([name, canvas]) => [canvas as object, name]));
  return (canvas) => {
    const { isConnected, id } = canvas as HTMLCanvasElement;
    return names.get(canvas) ?? (!isConnected ? "offscreen" : id ? `#${id}` : "canvas");
  };
}

/** Gives a PNG file, in base 64, of the window with nothing in it but one layer. */
export function pictureOfLayer(name: string): string {
  const layer = layers().get(name) ?? (select(name) as HTMLCanvasElement | undefined);
  if (layer?.localName !== "canvas") {
    const advice = "Expose it with framestep.expose({ layers }), or give the selector of a canvas.";
    throw new UnknownName(`the game has no layer ${JSON.stringify(name)}. ${advice}`, name, [
      ...layers().keys(),
    ]);
  }
  const sheet = document.createElement("canvas");
  sheet.width = Math.round(innerWidth * devicePixelRatio);
  sheet.height = Math.round(innerHeight * devicePixelRatio);
  const box = layer.isConnected
    ? contentBoxOf(layer)
    : { x: 0, y: 0, width: innerWidth, height: innerHeight };
  const [x, y, width, height] = [box.x, box.y, box.width, box.height].map((css) =>
    Math.round(css * devicePixelRatio),
  );
  const pen = new Native(realGetContext.call(sheet, "2d") as CanvasRenderingContext2D);
  if (layer.width > 0 && layer.height > 0) pen.call("drawImage", layer, x, y, width, height);
  return sheet.toDataURL().split(",")[1];
}

const realGetContext = globalThis.HTMLCanvasElement?.prototype.getContext;
