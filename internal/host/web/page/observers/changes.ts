// The events that a browser sends at the start of a frame: resize, scroll, a media query's change and
// selectionchange. Each comes from comparing a reading with that of the tick before.

import { hooks, type Work } from "../core/hooks";
import { patch, patchSetter } from "../core/patch";
import { realListen } from "../core/real";
import { listenFirst } from "../core/realm";
import { isRoot } from "../core/world";
import { hideTrusted, onListen } from "./listeners";
import { focusedElement, hideEverywhere } from "./roots";

interface Poll {
  read: () => unknown[];
  last: unknown[];
  /** Gives the events to send after a change. */
  events: () => Array<[EventTarget, Event]>;
}

/** In the order in which their events are sent. */
const polls = {
  size: new Map<EventTarget, Poll>(),
  scroll: new Map<EventTarget, Poll>(),
  query: new Map<EventTarget, Poll>(),
  selection: new Map<EventTarget, Poll>(),
};
let isPolling = false;

function poll(kind: keyof typeof polls, key: EventTarget, read: Poll["read"], events: Poll["events"]): void {
  if (!polls[kind].has(key)) polls[kind].set(key, { read, last: read(), events });
  isPolling = true;
}

function* sendChanges(): Work {
  if (!isPolling) return;
  for (const ofKind of Object.values(polls)) {
    for (const [key, entry] of [...ofKind]) {
      if ((key as Node).isConnected === false) {
        ofKind.delete(key);
        continue;
      }
      const { last } = entry;
      entry.last = entry.read();
      if (entry.last.every((value, index) => value === last[index])) continue;
      for (const [target, event] of entry.events()) {
        target.dispatchEvent(event);
        yield;
      }
    }
  }
}

/** Calls `notice` when the game listens for one of `types`, by a listener or by a handler of one of `owners`. */
function onInterest(types: string[], owners: object[], notice: (target: EventTarget) => void): void {
  onListen(types, notice);
  for (const owner of owners) {
    for (const type of types) {
      patchSetter(owner as Window, `on${type}` as "onscroll", (self, handler, native) => {
        native(self, handler);
        notice(self ?? window);
      });
    }
  }
}

function watchScroll(target: EventTarget): void {
  const isElement = (target as Node).nodeType === Node.ELEMENT_NODE;
  const isViewport = !isElement || target === document.scrollingElement;
  const element = target as Element;
  const scroller = isViewport ? document : element;
  const read = isViewport ? () => [scrollX, scrollY] : () => [element.scrollLeft, element.scrollTop];
  poll("scroll", scroller, read, () =>
    ["scroll", "scrollend"].map((type) => [scroller, new Event(type, { bubbles: isViewport })]),
  );
}

function installScroll(): void {
  hideEverywhere(["scroll", "scrollend"]);
  onInterest(["scroll", "scrollend"], [window, Document.prototype, HTMLElement.prototype], watchScroll);
  listenFirst(["DOMContentLoaded"], () => {
    for (const element of document.querySelectorAll("[onscroll], [onscrollend]"))
      watchScroll(element === document.body ? window : element);
  });
  // An ancestor may be listening for an element that has no listener of its own.
  for (const name of ["scrollTop", "scrollLeft"] as const) {
    patchSetter(Element.prototype, name, (element, value, native) => {
      watchScroll(element);
      native(element, value);
    });
  }
  for (const name of ["scroll", "scrollTo", "scrollBy"] as const) {
    patch(Element.prototype, name, (native) => {
      return function (this: Element, ...args: unknown[]): unknown {
        watchScroll(this);
        return Reflect.apply(native, this, args);
      };
    });
  }
}

/** Only a frame changes its size, and with it the answers to media queries. */
function installSize(): void {
  listenFirst(["resize"], (event) => {
    if (event.target === window) hideTrusted(event);
  });
  if (isRoot) return;
  const read = (): number[] => [innerWidth, innerHeight];
  const watchSize = (): void => poll("size", window, read, () => [[window, new Event("resize")]]);
  listenFirst(["load"], watchSize);
  const lists = new Map<string, MediaQueryList[]>();
  patch(window, "matchMedia", (native) => (query) => {
    const list = native.call(window, query);
    const { media } = list;
    realListen(list, "change", hideTrusted);
    const alike = lists.get(media) ?? [];
    lists.set(media, alike);
    alike.push(list);
    const events = (): Array<[EventTarget, Event]> =>
      alike.map((each) => [each, new MediaQueryListEvent("change", { media, matches: each.matches })]);
    poll("query", alike[0], () => [alike[0].matches], events);
    return list;
  });
}

function focusedField(): HTMLInputElement | undefined {
  const field = focusedElement() as HTMLInputElement | null;
  return typeof field?.selectionStart === "number" ? field : undefined;
}

function readSelection(): unknown[] {
  const field = focusedField();
  if (field) return [field, field.selectionStart, field.selectionEnd, field.selectionDirection];
  const selection = getSelection();
  return [selection?.anchorNode, selection?.anchorOffset, selection?.focusNode, selection?.focusOffset];
}

function installSelection(): void {
  hideEverywhere(["selectionchange"]);
  onInterest(["selectionchange"], [Document.prototype, HTMLElement.prototype], () => {
    poll("selection", document, readSelection, () => {
      const field = focusedField();
      return [[field ?? document, new Event("selectionchange", { bubbles: field !== undefined })]];
    });
  });
}

export function installChanges(): void {
  installSize();
  installScroll();
  installSelection();
  hooks.animate.unshift(sendChanges);
}
