// The members through which a game reads style or layout, and so makes the browser work them out.

import { patch, patchGetter } from "../core/patch";

/** By class. A pattern matches both getters and methods. */
const READERS: Record<string, RegExp> = {
  Element: /^(client[A-Z]|scroll|get(Bounding)?ClientRect|checkVisibility|getAnimations|computedStyleMap)/,
  HTMLElement: /^(offset[A-Z]|focus$|innerText)/,
  HTMLImageElement: /^(width|height|x|y)$/,
  SVGGraphicsElement: /^get/,
  Range: /ClientRect/,
  Document: /FromPoint$|getAnimations/,
  ShadowRoot: /FromPoint$|getAnimations/,
  MouseEvent: /^(offset|layer)[XY]$/,
  Animation: /^(commitStyles|overallProgress|playState|pending)$/,
  AnimationEffect: /^getComputedTiming$/,
};

function patchReader(owner: object, name: string, before: () => void): void {
  const members = owner as Record<string, () => unknown>;
  if (Object.getOwnPropertyDescriptor(owner, name)?.get) {
    patchGetter(members, name, (self, native) => {
      before();
      return native(self);
    });
    return;
  }
  patch(members, name, (native) => {
    return function (this: unknown, ...args: unknown[]): unknown {
      before();
      return Reflect.apply(native, this, args);
    };
  });
}

/** Calls `before` ahead of each reading. */
export function patchReaders(before: () => void): void {
  patchReader(window, "getComputedStyle", before);
  for (const [type, pattern] of Object.entries(READERS)) {
    const { prototype } = Reflect.get(window, type);
    for (const name of Object.keys(prototype)) if (pattern.test(name)) patchReader(prototype, name, before);
  }
}
