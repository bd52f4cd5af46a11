// IntersectionObserver, told after the frame callbacks of a tick.

import { now, origin } from "../core/clock";
import type { Work } from "../core/hooks";
import { instanceWith, type Watch, Watches } from "./watches";

/** A target's state is how many thresholds it had reached when it was last reported, or -1. */
const watches = new Watches<IntersectionObserver, number>();

/** Rectangles that only touch do intersect. */
function intersect(a: DOMRectReadOnly | undefined, b: DOMRectReadOnly): DOMRectReadOnly | undefined {
  if (!a) return undefined;
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  const [width, height] = [Math.min(a.right, b.right) - left, Math.min(a.bottom, b.bottom) - top];
  return width < 0 || height < 0 ? undefined : new DOMRectReadOnly(left, top, width, height);
}

function clips(element: Element, style: CSSStyleDeclaration): boolean {
  const { body, documentElement } = element.ownerDocument;
  // The overflow of these two belongs to the viewport.
  return style.overflow !== "visible" && element !== body && element !== documentElement;
}

function paddingBox(element: Element): DOMRectReadOnly {
  const { left, top, width, height } = element.getBoundingClientRect();
  const { clientLeft, clientTop, clientWidth, clientHeight, offsetWidth, offsetHeight } =
    element as HTMLElement;
  const [across, down] = [offsetWidth - clientWidth || 0, offsetHeight - clientHeight || 0];
  return new DOMRectReadOnly(left + clientLeft, top + clientTop, width - across, height - down);
}

function rootBounds({ root, rootMargin }: IntersectionObserver): DOMRectReadOnly {
  let box = new DOMRectReadOnly(0, 0, innerWidth, innerHeight);
  if (root?.nodeType === Node.ELEMENT_NODE) {
    const element = root as Element;
    box = clips(element, getComputedStyle(element)) ? paddingBox(element) : element.getBoundingClientRect();
  }
  const [top, right, bottom, left] = rootMargin.split(" ").map((margin, side) => {
    const length = side % 2 === 0 ? box.height : box.width;
    return Number.parseFloat(margin) * (margin.endsWith("%") ? length / 100 : 1);
  });
  return new DOMRectReadOnly(box.x - left, box.y - top, box.width + left + right, box.height + top + bottom);
}

function parentOf(element: Element): Element | undefined {
  return element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
}

function contains(style: CSSStyleDeclaration, position: string): boolean {
  if (style.transform !== "none" || (position !== "absolute" && position !== "fixed")) return true;
  return position === "absolute" && style.position !== "static";
}

/** What the containing blocks below `root` leave of `bounds`, or undefined if nothing or `root` is not above it. */
function clipped(target: Element, bounds: DOMRectReadOnly, root: Node | null): DOMRectReadOnly | undefined {
  let visible: DOMRectReadOnly | undefined = bounds;
  let { position } = getComputedStyle(target);
  for (let block = parentOf(target); block && visible; block = parentOf(block)) {
    if (block === root) return visible;
    const style = getComputedStyle(block);
    if (!contains(style, position)) continue;
    position = style.position;
    if (clips(block, style)) visible = intersect(visible, paddingBox(block));
  }
  return root?.nodeType === Node.ELEMENT_NODE ? undefined : visible;
}

function gather({ observer, targets }: Watch<IntersectionObserver, number>): IntersectionObserverEntry[] {
  const entries = [];
  const root = rootBounds(observer);
  for (const [target, reported] of targets) {
    const bounds = target.getBoundingClientRect();
    const area = bounds.width * bounds.height;
    const hasBox = area > 0 || target.getClientRects().length > 0;
    const overlap = hasBox ? intersect(clipped(target, bounds, observer.root), root) : undefined;
    const ratio = overlap ? Math.fround(area === 0 ? 1 : (overlap.width * overlap.height) / area) : 0;
    const reached = overlap ? observer.thresholds.filter((least) => Math.fround(least) <= ratio).length : 0;
    if (reached === reported) continue;
    targets.set(target, reached);
    const members = {
      target,
      time: now() - origin,
      rootBounds: root,
      boundingClientRect: bounds,
      intersectionRect: overlap ?? new DOMRectReadOnly(),
      intersectionRatio: ratio,
      isIntersecting: reached > 0,
      isVisible: false,
    };
    entries.push(instanceWith(IntersectionObserverEntry, members));
  }
  return entries;
}

export function tellIntersectionObservers(): Work {
  return watches.tell(gather);
}

export function installIntersectionObserver(): void {
  watches.install("IntersectionObserver", (reached) => reached ?? -1);
}
