// Showing many animations their time costs far more than keeping it. So the browser's own may lag
// behind their models, until something could tell: a picture, the mouse, or a reading of layout.

import { hooks } from "../core/hooks";
import { patch } from "../core/patch";
import { world } from "../core/world";
import type { Playback } from "./playback";

/** With fewer animations than this, none lags. */
const LEAST_COUNT = 8;

/** Keys of keyframes that no element inherits, so that they cannot start a transition elsewhere. */
const UNINHERITED =
  /^(transform|translate|rotate|scale|opacity|filter|left|top|right|bottom|width|height|margin|padding|background|boxShadow|clipPath|outline|offset|computedOffset|easing|composite)/;

const lagging = new Set<Playback>();
/** The targets of the animations that may lag, and null for the others. */
const targets = new WeakMap<Playback, Element | null>();
/** Computed styles are live, so the animations of these elements must always be up to date. */
const inspected = new WeakSet<Element>();
/** The elements whose inline style may have changed since style was last flushed. */
const restyled = new Set<unknown>();
let inlineStyles: MutationObserver;

export function isLagging(): boolean {
  return lagging.size > 0;
}

export function catchUp(): void {
  if (lagging.size === 0) return;
  for (const playback of lagging) playback.showUnlessCancelled();
  lagging.clear();
}

/** A transition that replaces another starts from the value that the other shows. */
function catchUpRestyled(records: MutationRecord[]): void {
  for (const { target } of records) restyled.add(target);
  for (const playback of lagging) if (restyled.has(targets.get(playback))) playback.showUnlessCancelled();
}

function targetIfSuitable({ effect, isTransition, animation }: Playback): Element | null {
  const target = effect?.target as HTMLElement | null;
  const keys = effect?.getKeyframes().flatMap(Object.keys);
  if (!target || !keys?.every((key) => UNINHERITED.test(key))) return null;
  if (!isTransition) return target;
  // A transition to an inline value is replaced only when that changes, which can be watched.
  const goal = effect?.pseudoElement
    ? ""
    : target.style?.getPropertyValue((animation as CSSTransition).transitionProperty);
  if (!goal || /var\(|\dr?em\b/.test(goal)) return null;
  inlineStyles.observe(target, { attributeFilter: ["style"] });
  restyled.add(target);
  return target;
}

/** Lets a running animation, one of `count`, lag if it may. Tells whether it does. */
export function letLag(playback: Playback, count: number): boolean {
  if (count < LEAST_COUNT || world.realms.length > 1 || world.config.draw === "all") return false;
  if (!targets.has(playback)) targets.set(playback, targetIfSuitable(playback));
  const target = targets.get(playback);
  if (!target || inspected.has(target) || (playback.isTransition && restyled.has(target))) return false;
  lagging.add(playback);
  return true;
}

export function stopLagging(playback: Playback): void {
  lagging.delete(playback);
}

export function installLagging(): void {
  inlineStyles = new MutationObserver(catchUpRestyled);
  hooks.look.push(catchUp);
  hooks.rest.push(() => {
    if (restyled.size > 0) restyled.clear();
  });
  patch(window, "getComputedStyle", (native) => (element, pseudoElement) => {
    const style = native.call(window, element, pseudoElement);
    inspected.add(element);
    return style;
  });
  patch(Element.prototype, "computedStyleMap", (native) => {
    return function (this: Element): StylePropertyMapReadOnly {
      inspected.add(this);
      return native.call(this);
    };
  });
}
