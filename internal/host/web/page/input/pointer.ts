// What the mouse, the wheel and fingers share: where they point, and how their events are made.

import { shared } from "../core/world";

/** A point of the top window, as an element of some frame sees it. */
export interface Hit {
  target: Element;
  clientX: number;
  clientY: number;
}

export const mouse = shared("mouse", () => ({
  /** The element that has been told that the mouse is over it. */
  over: null as Element | null,
  /** Where the mouse is in the top window, once it has moved. */
  at: undefined as { x: number; y: number } | undefined,
  isPressed: false,
  /** The move that the host is sending only brings :hover up to date. */
  isRefreshing: false,
  modifiers: {} as EventModifierInit,
  lock: null as Element | null,
}));

/** The top left corner of a frame's page, in the page around it. */
export function frameCorner(frame: Element): { x: number; y: number } {
  const box = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  return {
    x: box.left + frame.clientLeft + Number.parseFloat(style.paddingLeft),
    y: box.top + frame.clientTop + Number.parseFloat(style.paddingTop),
  };
}

export function hitTest(x: number, y: number, within: Document = document): Hit {
  let target = within.elementFromPoint(x, y) ?? within.documentElement;
  for (let inner = target.shadowRoot?.elementFromPoint(x, y); inner && inner !== target; ) {
    target = inner;
    inner = target.shadowRoot?.elementFromPoint(x, y);
  }
  const page = (target as HTMLIFrameElement).contentDocument;
  if (!page) return { target, clientX: x, clientY: y };
  const corner = frameCorner(target);
  return hitTest(x - corner.x, y - corner.y, page);
}

export function windowOf(node: Node): Window & typeof globalThis {
  return (node.ownerDocument?.defaultView ?? window) as Window & typeof globalThis;
}

/** The fields that every event at `hit` has. */
export function eventAt({ target, clientX, clientY }: Hit): PointerEventInit {
  const position = { clientX, clientY, screenX: clientX, screenY: clientY };
  return {
    ...mouse.modifiers,
    ...position,
    view: windowOf(target),
    bubbles: true,
    cancelable: true,
    composed: true,
  };
}

/** Sends a pointer or mouse event, by its type. Tells whether the game let its default action be. */
export function send(target: Element, type: string, init: PointerEventInit): boolean {
  const { PointerEvent, MouseEvent } = windowOf(target);
  const event = type.startsWith("mouse") ? new MouseEvent(type, init) : new PointerEvent(type, init);
  return target.dispatchEvent(event);
}

function ancestors(element: Element | null): Element[] {
  const chain = [];
  for (
    let node = element;
    node;
    node = node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host ?? null
  ) {
    chain.push(node);
  }
  return chain;
}

/** Tells of a pointer going from one element to another. `families` are "pointer" and "mouse". */
export function cross(
  from: Element | null,
  to: Element | null,
  init: PointerEventInit,
  families: string[],
): void {
  if (from === to) return;
  const [left, entered] = [ancestors(from), ancestors(to)];
  const quiet = { ...init, bubbles: false, cancelable: false, composed: false };
  for (const family of families) {
    if (from?.isConnected) send(from, `${family}out`, { ...init, relatedTarget: to });
    for (const element of left) {
      if (element.isConnected && !entered.includes(element))
        send(element, `${family}leave`, { ...quiet, relatedTarget: to });
    }
    if (to) send(to, `${family}over`, { ...init, relatedTarget: from });
    for (const element of entered.toReversed()) {
      if (!left.includes(element)) send(element, `${family}enter`, { ...quiet, relatedTarget: from });
    }
  }
}
