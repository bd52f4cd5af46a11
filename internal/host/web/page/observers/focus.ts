// The changes of focus that a browser makes at its frames. They are made first, so that no real frame finds any.

import { hooks } from "../core/hooks";
import { originalsOf } from "../core/originals";
import { onElement } from "../loads/watcher";
import { focusedElement } from "./roots";

const elements = originalsOf(globalThis.HTMLElement?.prototype);
let hasAutofocused = false;

function autofocus(element: HTMLElement): void {
  if (hasAutofocused || !element.autofocus) return;
  if (document.activeElement === document.body) elements.call(element, "focus");
  hasAutofocused = document.activeElement !== document.body;
}

/** Takes the focus from an element that can no longer have it. */
function fixFocus(): void {
  const element = focusedElement() as HTMLElement | null;
  if (!element || element === document.body) return;
  const isShown =
    element.checkVisibility({ visibilityProperty: true }) || element.closest("canvas > *, area");
  if (!isShown || element.matches(":disabled, [inert], [inert] *")) element.blur();
}

export function installFocus(): void {
  for (const tag of ["input", "button", "textarea", "select", "canvas"]) onElement(tag, { added: autofocus });
  hooks.rest.unshift(fixFocus); // it may change style, so it comes before the flush
}
