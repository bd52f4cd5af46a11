// What `drawImage` can draw from later and still get what it would have got now.

import { patch, patchSetter } from "../../core/patch";
import { watchAttributes } from "../attributes";
import { realStructuredClone, scratchContext } from "../natives";
import { noteOf, setNote } from "../notes";
import { currentTick, flush, type Queue } from "../queue";
import { type Source, type Surface, surfaces } from "../surface";

/** An image whose pixels stay as they are. */
class Still implements Source {
  queue: Queue | undefined = undefined;
  readonly marks = undefined;
  /** The latest tick in which the bitmap that it copies was seen to be usable. */
  checkedTick = -1;
  private opaque: boolean | undefined = undefined;

  constructor(
    readonly image: CanvasImageSource,
    readonly width: number,
    readonly height: number,
    readonly foreign: boolean,
  ) {}

  isOpaque(): boolean {
    this.opaque ??= !this.foreign && hasOnlyOpaquePixels(this);
    return this.opaque;
  }

  markRead(): void {}

  prepareRead(): void {}
}

/** The source for an argument of `drawImage`, or undefined if the call must be drawn at once. */
export function sourceOf(image: unknown): Source | undefined {
  const known = (noteOf(image) as Still | Surface | undefined) ?? meet(image);
  if (known instanceof Still)
    return known.image === image || !isTransferred(image as ImageBitmap, known) ? known : undefined;
  return known && known.width > 0 && known.height > 0 ? known.contents() : undefined;
}

function meet(image: unknown): Still | Surface | undefined {
  const known =
    image instanceof ImageBitmap
      ? copyBitmap(image)
      : isImage(image)
        ? settledImage(image)
        : surfaces.get(image as object);
  if (known) setNote(image as object, known);
  return known;
}

/** Asking costs more than all the rest of a call, so it is done once a tick. */
function isTransferred(bitmap: ImageBitmap, copy: Still): boolean {
  if (copy.checkedTick === currentTick()) return false;
  if (bitmap.width === 0) return true;
  copy.checkedTick = currentTick();
  return false;
}

export function patchBitmaps(): void {
  patch(ImageBitmap.prototype, "close", (native) => {
    return function (this: ImageBitmap) {
      native.call(this);
      setNote(this, undefined);
    };
  });
}

/** Whether it is an image element that is loading. It draws nothing, however far the real load has got. */
export function isEmptyImage(image: unknown): boolean {
  return isImage(image) && !image.complete;
}

/** Whether drawing it may taint a canvas. */
export function mayTaint(image: unknown): boolean {
  return sourceOf(image)?.foreign ?? true;
}

function isImage(image: unknown): image is HTMLImageElement {
  return typeof HTMLImageElement === "function" && image instanceof HTMLImageElement;
}

/** The game can close or transfer a bitmap in many ways, so the calls that wait draw a copy. */
function copyBitmap(bitmap: ImageBitmap): Still | undefined {
  try {
    return new Still(realStructuredClone(bitmap), bitmap.width, bitmap.height, false);
  } catch {
    return undefined; // It is closed, or of another origin.
  }
}

function settledImage(image: HTMLImageElement): Still | undefined {
  if (!image.complete || image.naturalWidth === 0 || image.naturalHeight === 0) return undefined;
  if (image.srcset || image.parentElement?.localName === "picture") return undefined;
  watchImages();
  const url = image.currentSrc;
  const own = image.crossOrigin !== null || /^(data|blob):/.test(url) || url.startsWith(`${origin}/`);
  return new Still(image, image.naturalWidth, image.naturalHeight, !own);
}

/** An SVG without a size takes that of the canvas, which a margin around it gives away. */
const MARGIN = 2;

function hasOnlyOpaquePixels({ image, width, height }: Still): boolean {
  const scratch = scratchContext(width + MARGIN, height + MARGIN);
  try {
    scratch.call("drawImage", image, 0, 0);
    const { data } = scratch.call("getImageData", 0, 0, width, height) as ImageData;
    for (let index = 3; index < data.length; index += 4) {
      if (data[index] !== 255) return false;
    }
    const alphaAt = (x: number, y: number) => scratch.call("getImageData", x, y, 1, 1).data[3];
    return alphaAt(width, 0) === 0 && alphaAt(0, height) === 0;
  } catch {
    return false; // It was redirected to another origin.
  }
}

let watching = false;

/** An element's picture changes only after one of its attributes does. */
function watchImages(): void {
  if (watching) return;
  watching = true;
  for (const name of ["src", "srcset", "crossOrigin", "referrerPolicy"] as const) {
    patchSetter(HTMLImageElement.prototype, name, (image, value, native) => {
      forget(image);
      native(image, value);
    });
  }
  watchAttributes("img", HTMLImageElement.prototype, (image, _name, change) => {
    forget(image);
    change();
  });
}

function forget(image: Element): void {
  const still = noteOf(image) as Still | undefined;
  if (still) flush(still);
  setNote(image, undefined);
}
