// Design units: the game's declared size, fitted and centred in its stage. Without one, CSS pixels of the window.

import { frameCorner, windowOf } from "../input/pointer";
import { exposed, given, type Rect } from "../state/expose";

/** css = offset + design × scale */
export interface Fit {
  scale: number;
  offsetX: number;
  offsetY: number;
}

/** Moves a rectangle from the frame of `node` to the top window. */
export function inWindow(node: Node, { x, y, width, height }: Rect): Rect {
  const frame = windowOf(node).frameElement;
  if (!frame) return { x, y, width, height };
  const corner = frameCorner(frame);
  return inWindow(frame, { x: x + corner.x, y: y + corner.y, width, height });
}

/** The box of an element, in CSS pixels of the top window. */
export function boxOf(element: Element): Rect {
  return inWindow(element, element.getBoundingClientRect());
}

/** The part of a canvas's box that its pixels fill, in CSS pixels of the top window. */
export function contentBoxOf(canvas: HTMLCanvasElement): Rect {
  const box = boxOf(canvas);
  const style = getComputedStyle(canvas);
  const zoom = canvas.offsetWidth > 0 ? Math.round(box.width) / canvas.offsetWidth : 1;
  const [left, top, right, bottom] = ["left", "top", "right", "bottom"].map((side) => {
    const length = (property: string): number => Number.parseFloat(style.getPropertyValue(property)) || 0;
    return (length(`border-${side}-width`) + length(`padding-${side}`)) * zoom;
  });
  const content = {
    x: box.x + left,
    y: box.y + top,
    width: box.width - left - right,
    height: box.height - top - bottom,
  };
  return style.objectFit === "contain" ? fitted(canvas.width, canvas.height, content) : content;
}

function fitted(designWidth: number, designHeight: number, box: Rect): Rect {
  const scale = Math.min(box.width / designWidth, box.height / designHeight);
  const [width, height] = [designWidth * scale, designHeight * scale];
  return { x: box.x + (box.width - width) / 2, y: box.y + (box.height - height) / 2, width, height };
}

export function currentFit(): Fit {
  if (!exposed.size) return { scale: 1, offsetX: 0, offsetY: 0 };
  const [designWidth, designHeight] = exposed.size;
  const stage = exposed.layers?.stage && given(exposed.layers.stage);
  const stageBox = stage?.isConnected ? contentBoxOf(stage as HTMLCanvasElement) : undefined;
  const box =
    stageBox?.width && stageBox.height ? stageBox : { x: 0, y: 0, width: innerWidth, height: innerHeight };
  const { x, y, width } = fitted(designWidth, designHeight, box);
  return { scale: width / designWidth, offsetX: x, offsetY: y };
}

/** Turns a rectangle in CSS pixels of the top window into design units. */
export function toDesign({ x, y, width, height }: Rect, { scale, offsetX, offsetY } = currentFit()): Rect {
  return { x: (x - offsetX) / scale, y: (y - offsetY) / scale, width: width / scale, height: height / scale };
}
