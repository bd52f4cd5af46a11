// The wheel. The browser's own goes through another thread, and lands on no fixed tick.

import { dispatchWithAlias } from "../observers/aliases";
import { eventAt, hitTest, mouse, windowOf } from "./pointer";

/** The legacy `wheelDelta` of one notch. */
const NOTCH = 120;

function scroll(from: Element, left: number, top: number): void {
  const page = from.ownerDocument;
  for (let element: Element | null = from; element; element = element.parentElement) {
    const isPage = element === page.documentElement;
    const overflows = [element, ...(isPage && page.body ? [page.body] : [])]
      .map((box) => getComputedStyle(box).overflow)
      .join();
    if (isPage ? /hidden|clip/.test(overflows) : !/auto|scroll/.test(overflows)) continue;
    const scroller = isPage ? (page.scrollingElement ?? element) : element;
    const { scrollLeft, scrollTop } = scroller;
    scroller.scrollBy({ left, top, behavior: "instant" });
    if (scroller.scrollLeft !== scrollLeft || scroller.scrollTop !== scrollTop) return;
  }
}

export function turnWheel(deltaX: number, deltaY: number, buttons: number): void {
  const hit = hitTest(mouse.at?.x ?? 0, mouse.at?.y ?? 0);
  const target = mouse.lock ?? hit.target;
  const legacy = { wheelDeltaX: -Math.sign(deltaX) * NOTCH, wheelDeltaY: -Math.sign(deltaY) * NOTCH };
  const init = { ...eventAt(hit), ...legacy, deltaX, deltaY, buttons };
  const { WheelEvent } = windowOf(target);
  const named = (type: string): Event => new WheelEvent(type, init);
  if (dispatchWithAlias(target, named("wheel"), named) && !mouse.lock) scroll(target, deltaX, deltaY);
}
