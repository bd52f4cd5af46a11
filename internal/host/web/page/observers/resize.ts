// ResizeObserver, told after the frame callbacks of a tick.

import type { Work } from "../core/hooks";
import { instanceWith, type Watch, Watches } from "./watches";

type Size = [inline: number, block: number];
type Sizes = Record<ResizeObserverBoxOptions, Size> & { content: DOMRectReadOnly };

interface Observation {
  box: ResizeObserverBoxOptions;
  reported?: Size;
  /** Quick to read, and changed whenever a size is. */
  outline?: string;
}

const watches = new Watches<ResizeObserver, Observation>();

/** Layout works in 64ths of a device pixel, but computed style gives only six digits. */
function pixels(text: string): number {
  const units = 64 * devicePixelRatio;
  return Math.round((Number.parseFloat(text) || 0) * units) / units;
}

function outlineOf(target: Element): string {
  const { width, height } = target.getBoundingClientRect();
  return `${width} ${height} ${target.clientWidth} ${target.clientHeight} ${getComputedStyle(target).padding}`;
}

function hasBox(target: Element, style: CSSStyleDeclaration): boolean {
  // An inline element has a size only if it is replaced, and then its width is in pixels.
  return target.getClientRects().length > 0 && (style.display !== "inline" || style.width.endsWith("px"));
}

/** The content rectangle, and what padding and border add to its width and height. */
function boxOf(target: Element, style: CSSStyleDeclaration): [DOMRectReadOnly, number, number] {
  if (target instanceof SVGGraphicsElement && target.ownerSVGElement) {
    const { width, height } = target.getBBox();
    return [new DOMRectReadOnly(0, 0, width, height), 0, 0];
  }
  if (!hasBox(target, style)) return [new DOMRectReadOnly(), 0, 0];
  const edge = (side: string): number =>
    pixels(style.getPropertyValue(`padding-${side}`)) +
    pixels(style.getPropertyValue(`border-${side}-width`));
  const [across, down] = [edge("left") + edge("right"), edge("top") + edge("bottom")];
  const includesEdges = style.boxSizing === "border-box";
  const width = Math.max(pixels(style.width) - (includesEdges ? across : 0), 0);
  const height = Math.max(pixels(style.height) - (includesEdges ? down : 0), 0);
  return [
    new DOMRectReadOnly(pixels(style.paddingLeft), pixels(style.paddingTop), width, height),
    across,
    down,
  ];
}

function measure(target: Element): Sizes {
  const style = getComputedStyle(target);
  const [content, across, down] = boxOf(target, style);
  const size = (width: number, height: number): Size =>
    /^(vertical|sideways)/.test(style.writingMode) ? [height, width] : [width, height];
  const { left, top } = target.getBoundingClientRect();
  const snapped = (start: number, length: number): number =>
    Math.round((start + length) * devicePixelRatio) - Math.round(start * devicePixelRatio);
  return {
    content,
    "content-box": size(content.width, content.height),
    "border-box": size(content.width + across, content.height + down),
    "device-pixel-content-box": size(snapped(left, content.width), snapped(top, content.height)),
  };
}

function entryOf(target: Element, sizes: Sizes): ResizeObserverEntry {
  const list = ([inlineSize, blockSize]: Size): readonly ResizeObserverSize[] =>
    Object.freeze([instanceWith(ResizeObserverSize, { inlineSize, blockSize })]);
  return instanceWith(ResizeObserverEntry, {
    target,
    contentRect: sizes.content,
    contentBoxSize: list(sizes["content-box"]),
    borderBoxSize: list(sizes["border-box"]),
    devicePixelContentBoxSize: list(sizes["device-pixel-content-box"]),
  });
}

function depthOf(node: Node | null): number {
  return node ? 1 + depthOf(node.parentNode ?? (node as ShadowRoot).host) : 0;
}

/** The targets deeper than `depth` that have a new size. The others stay due. */
function gather(watch: Watch<ResizeObserver, Observation>, depth: number): ResizeObserverEntry[] {
  const entries = [];
  for (const [target, observation] of watch.targets) {
    const outline = outlineOf(target);
    if (outline === observation.outline || depthOf(target) <= depth) continue;
    observation.outline = outline;
    const sizes = measure(target);
    if (String(sizes[observation.box]) === String(observation.reported)) continue;
    observation.reported = sizes[observation.box];
    entries.push(entryOf(target, sizes));
  }
  return entries;
}

/** Calls the observers until no size changes. Each round goes deeper into the tree, so it ends. */
export function* tellResizeObservers(): Work {
  for (let depth = 0; depth < Infinity && !watches.isEmpty; ) {
    let shallowest = Infinity;
    yield* watches.tell((watch) => {
      const entries = gather(watch, depth);
      for (const { target } of entries) shallowest = Math.min(shallowest, depthOf(target));
      return entries;
    });
    depth = shallowest;
  }
}

export function installResizeObserver(): void {
  watches.install("ResizeObserver", (observation, options) => {
    const box = options?.box ?? "content-box";
    return observation?.box === box ? observation : { box };
  });
}
