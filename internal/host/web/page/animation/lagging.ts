// Showing many animations their time costs far more than keeping it. So the browser's own may lag
// behind their models, until something could tell: a picture, the mouse, or a reading of layout.

import { hooks } from "../core/hooks";
import { patch, patchGetter } from "../core/patch";
import { world } from "../core/world";
import type { Playback } from "./playback";

/** With fewer animations than this, none lags. */
const LEAST_COUNT = 8;

/** Keys of keyframes that no element inherits, so that they cannot start a transition elsewhere. */
const UNINHERITED =
  /^(transform|translate|rotate|scale|opacity|filter|left|top|right|bottom|width|height|margin|padding|background|boxShadow|clipPath|outline|offset|computedOffset|easing|composite)/;

/** What depends on style or layout, by class. A pattern matches both getters and methods. */
const READERS: Record<string, RegExp> = {
  Element: /^(client[A-Z]|scroll|get(Bounding)?ClientRect|checkVisibility)/,
  HTMLElement: /^(offset[A-Z]|focus$)/,
  HTMLImageElement: /^(width|height|x|y)$/,
  SVGGraphicsElement: /^get/,
  Range: /ClientRect/,
  Document: /FromPoint$/,
  ShadowRoot: /FromPoint$/,
  MouseEvent: /^(offset|layer)[XY]$/,
  Animation: /^(commitStyles|overallProgress)$/,
};

const lagging = new Set<Playback>();
const suitable = new WeakMap<Playback, boolean>();
/** Computed styles are live, so the animations of these elements must always be up to date. */
const inspected = new WeakSet<Element>();
let hasPatchedReaders = false;

export function isLagging(): boolean {
  return lagging.size > 0;
}

export function catchUp(): void {
  if (lagging.size === 0) return;
  for (const playback of lagging) playback.showUnlessCancelled();
  lagging.clear();
}

function catchUpBefore(owner: object, name: string): void {
  const members = owner as Record<string, () => unknown>;
  if (Object.getOwnPropertyDescriptor(owner, name)?.get) {
    patchGetter(members, name, (self, native) => {
      catchUp();
      return native(self);
    });
    return;
  }
  patch(members, name, (native) => {
    return function (this: unknown, ...args: unknown[]): unknown {
      catchUp();
      return Reflect.apply(native, this, args);
    };
  });
}

function patchReaders(): void {
  hasPatchedReaders = true;
  for (const [type, pattern] of Object.entries(READERS)) {
    const { prototype } = Reflect.get(window, type);
    for (const name of Object.keys(prototype)) if (pattern.test(name)) catchUpBefore(prototype, name);
  }
}

/** A transition never lags: one that replaces it starts from the value that it shows. */
function isSuitable(playback: Playback): boolean {
  if (!suitable.has(playback)) {
    const keyframes = playback.isTransition ? undefined : playback.effect?.getKeyframes();
    suitable.set(playback, !!keyframes?.flatMap(Object.keys).every((key) => UNINHERITED.test(key)));
  }
  return suitable.get(playback) as boolean;
}

/** Lets a running animation, one of `count`, lag if it may. Tells whether it does. */
export function letLag(playback: Playback, count: number): boolean {
  if (count < LEAST_COUNT || world.realms.length > 1 || world.config.draw === "all") return false;
  if (!isSuitable(playback) || inspected.has(playback.effect?.target as Element)) return false;
  if (!hasPatchedReaders) patchReaders();
  lagging.add(playback);
  return true;
}

export function stopLagging(playback: Playback): void {
  lagging.delete(playback);
}

export function installLagging(): void {
  hooks.look.push(catchUp);
  patch(window, "getComputedStyle", (native) => (element, pseudoElement) => {
    const style = native.call(window, element, pseudoElement);
    inspected.add(element);
    catchUp();
    return style;
  });
  patch(Element.prototype, "computedStyleMap", (native) => {
    return function (this: Element): StylePropertyMapReadOnly {
      inspected.add(this);
      catchUp();
      return native.call(this);
    };
  });
  catchUpBefore(AnimationEffect.prototype, "getComputedTiming");
}
