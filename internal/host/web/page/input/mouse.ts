// The host sends real keys and real mouse events. This keeps the browser from adding any in real time.

import { listenFirst } from "../core/realm";
import { world } from "../core/world";
import { cross, eventAt, hitTest, mouse } from "./pointer";

/** The browser holds a mouse move until its next frame, unless a key follows. The host sends this one. */
const FLUSH_KEY = "F24";

const BOUNDARIES = ["over", "out", "enter", "leave"].flatMap((edge) => [`pointer${edge}`, `mouse${edge}`]);

const hover = { sheets: -1, isStyled: false };

function hide(event: Event): void {
  if (event.isTrusted) event.stopImmediatePropagation();
}

export function hideFlushKey(): void {
  listenFirst<KeyboardEvent>(["keyup"], (event) => {
    if (event.code === FLUSH_KEY) hide(event);
  });
}

function followMouse(event: PointerEvent): void {
  if (!event.isTrusted) return;
  const target = event.composedPath()[0] as Element;
  const { buttons, pointerId, pointerType, isPrimary } = event;
  const hit = { target, clientX: event.clientX, clientY: event.clientY };
  const from = mouse.over;
  mouse.over = target;
  cross(from, target, { ...eventAt(hit), buttons, pointerId, pointerType, isPrimary }, ["pointer", "mouse"]);
}

function usesHover(sheet: CSSStyleSheet): boolean {
  try {
    return [...sheet.cssRules].some((rule) => /:hover|^@import/.test(rule.cssText));
  } catch {
    return true; // a sheet from another origin cannot be read
  }
}

/**
 * Tells whether something else has come under the still mouse, in a page whose styles care. The
 * browser would notice at its next real frame; the host then moves the mouse in place, so it is now.
 */
export function isHoverStale(): boolean {
  if (!mouse.at || mouse.lock) return false;
  let count = 0;
  for (const { global } of world.realms) count += global.document.styleSheets.length;
  if (count !== hover.sheets) {
    hover.sheets = count;
    hover.isStyled = world.realms.some(({ global }) => [...global.document.styleSheets].some(usesHover));
  }
  return hover.isStyled && !mouse.isPressed && hitTest(mouse.at.x, mouse.at.y).target !== mouse.over;
}

export function installMouse(): void {
  listenFirst(BOUNDARIES, hide);
  listenFirst<PointerEvent>(["pointermove", "pointerdown", "pointerup"], (event) => {
    if (event.isTrusted) mouse.isPressed = event.buttons !== 0;
    followMouse(event);
  });
  listenFirst(["pointermove", "mousemove", "pointerrawupdate"], (event) => {
    if (mouse.isRefreshing) hide(event);
  });
  listenFirst<KeyboardEvent>(["keydown", "keyup"], ({ isTrusted, shiftKey, ctrlKey, altKey, metaKey }) => {
    if (isTrusted) mouse.modifiers = { shiftKey, ctrlKey, altKey, metaKey };
  });
}
