// Notices changes to an element's attributes before they happen, which a MutationObserver cannot.

import { type AnyFunction, patch, patchSetter } from "../core/patch";

/** Makes the change by calling `change`. The name is in lower case. */
type Watcher = (element: Element, name: string, change: () => void) => void;

const watchers = new Map<string, Watcher>();

/** Where the attribute's name is among each method's arguments. */
const NAME_AT = {
  setAttribute: 0,
  setAttributeNS: 1,
  removeAttribute: 0,
  removeAttributeNS: 1,
  toggleAttribute: 0,
  setAttributeNode: 0,
  removeAttributeNode: 0,
} as const;

export function watchAttributes(tag: string, watcher: Watcher): void {
  if (watchers.size === 0) patchAttributes();
  watchers.set(tag, watcher);
}

function patchAttributes(): void {
  for (const [method, position] of Object.entries(NAME_AT)) {
    patch(Element.prototype, method as keyof typeof NAME_AT, (native: AnyFunction) => {
      return function (this: Element, ...args: unknown[]) {
        const watcher = watchers.get(this.localName);
        if (!watcher) return native.apply(this, args);
        const named = args[position];
        let result: unknown;
        watcher(this, (named instanceof Attr ? named.name : String(named)).toLowerCase(), () => {
          result = native.apply(this, args);
        });
        return result;
      };
    });
  }
  patchSetter(Attr.prototype, "value", (attribute, value, native) => {
    const element = attribute.ownerElement;
    const watcher = element && watchers.get(element.localName);
    if (watcher) watcher(element, attribute.name, () => native(attribute, value));
    else native(attribute, value);
  });
}
