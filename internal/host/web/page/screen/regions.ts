// Named rectangles: those that the game exposes, and elements.

import { UnknownName } from "../core/lookup";
import { world } from "../core/world";
import { exposed, given, type Rect } from "../state/expose";
import { boxOf, toDesign } from "./viewport";

export function pages(): Document[] {
  return world.realms.map(({ global }) => global.document);
}

export function isShown(element: Element): boolean {
  return element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
}

/** The first element that matches, in any frame. One that is shown comes before one that is not. */
export function select(selector: string): Element | undefined {
  try {
    const matches = pages().flatMap((page) => [...page.querySelectorAll(selector)]);
    return matches.find(isShown) ?? matches[0];
  } catch {
    return undefined; // not a selector, so it matches nothing
  }
}

function boundsOf(region: Rect | Element | string): Rect | undefined {
  const found = typeof region === "string" ? select(region) : region;
  if (!found) return undefined;
  if ("nodeType" in found) return toDesign(boxOf(found));
  return { x: found.x, y: found.y, width: found.width, height: found.height };
}

export function regions(): Record<string, Rect> {
  const found: Record<string, Rect> = {};
  for (const [name, region] of Object.entries(given(exposed.regions ?? {}))) {
    const bounds = boundsOf(given(region));
    if (bounds) found[name] = bounds;
  }
  for (const page of pages()) {
    for (const element of page.querySelectorAll("[id]")) {
      const bounds = isShown(element) && toDesign(boxOf(element));
      if (bounds && bounds.width > 0 && bounds.height > 0) found[`#${CSS.escape(element.id)}`] ??= bounds;
    }
  }
  return found;
}

/** Selectors that match something on screen, for an error to list. */
function selectors(): string[] {
  const elements = pages().flatMap((page) =>
    [...page.querySelectorAll("[class], canvas, button")].filter(isShown),
  );
  return elements.flatMap((element) => {
    return element.classList.length > 0
      ? [...element.classList].map((name) => `.${name}`)
      : [element.localName];
  });
}

export function region(name: string): Rect {
  const own = given(exposed.regions ?? {});
  const bounds = boundsOf(Object.hasOwn(own, name) ? given(own[name]) : name);
  if (bounds) return bounds;
  const names = new Set([...Object.keys(regions()), ...selectors()]);
  throw new UnknownName("no region has that name, and no element matches it.", name, [...names]);
}
