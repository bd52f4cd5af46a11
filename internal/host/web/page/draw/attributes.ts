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

/** `prototype` is that of the elements with this tag. Another part of the agent may have given it methods of its own. */
export function watchAttributes(tag: string, prototype: Element, watcher: Watcher): void {
  if (watchers.size === 0) {
    patchMethods(Element.prototype);
    patchNodes();
  }
  patchMethods(prototype);
  watchers.set(tag, watcher);
}

function patchMethods(prototype: Element): void {
  for (const [method, position] of Object.entries(NAME_AT)) {
    if (!Object.hasOwn(prototype, method)) continue;
    patch(prototype, method as keyof typeof NAME_AT, (native: AnyFunction) => {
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
}

function patchNodes(): void {
  patchSetter(Attr.prototype, "value", (attribute, value, native) => {
    const element = attribute.ownerElement;
    const watcher = element && watchers.get(element.localName);
    if (watcher) watcher(element, attribute.name, () => native(attribute, value));
    else native(attribute, value);
  });
}
