// The shadow roots of this realm, which hide their animations and most events from the document.

import { originalsOf } from "../core/originals";
import { patch } from "../core/patch";
import { realListen } from "../core/real";
import { listenFirst } from "../core/realm";
import { hideTrusted } from "./listeners";

const weakRefs = originalsOf<WeakRef<ShadowRoot>>(WeakRef.prototype);
const roots = new Set<WeakRef<ShadowRoot>>();
const known = new WeakSet<ShadowRoot>();
const hiders = new Map<string, (event: Event) => void>();

function addRoot(root: ShadowRoot): ShadowRoot {
  if (known.has(root)) return root;
  known.add(root);
  roots.add(new WeakRef(root));
  for (const [type, hide] of hiders) realListen(root, type, hide);
  return root;
}

/** Finds the open roots that markup has declared. */
function addDeclaredRoots(scope: Document | ShadowRoot): void {
  for (const { shadowRoot } of scope.querySelectorAll("*")) {
    if (shadowRoot) addDeclaredRoots(addRoot(shadowRoot));
  }
}

/** The document, then its shadow roots in the order in which they were made. */
export function connectedRoots(): Array<Document | ShadowRoot> {
  const connected: Array<Document | ShadowRoot> = [document];
  for (const reference of roots) {
    const root = weakRefs.call<ShadowRoot | undefined>(reference, "deref");
    if (!root) roots.delete(reference);
    else if (root.isConnected) connected.push(root);
  }
  return connected;
}

/** Keeps the browser's own events of these types from the game, in the document and in every shadow root. */
export function hideEverywhere(types: string[], hide = hideTrusted): void {
  for (const type of types) hiders.set(type, hide);
  listenFirst(types, hide);
}

/** The element that has the focus, however deep in shadow roots. */
export function focusedElement(): Element | null {
  let element = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

export function installRoots(): void {
  patch(Element.prototype, "attachShadow", (native) => {
    return function (this: Element, init: ShadowRootInit): ShadowRoot {
      return addRoot(native.call(this, init));
    };
  });
  listenFirst(["DOMContentLoaded"], () => addDeclaredRoots(document));
}
