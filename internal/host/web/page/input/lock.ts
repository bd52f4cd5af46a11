// Pointer lock and full screen, which the agent grants itself: the browser does so in real time,
// and under its own lock it undoes each move that the host sends.

import { arriveCall } from "../core/arrivals";
import type { Work } from "../core/hooks";
import { patch, patchGetter } from "../core/patch";
import { RealPromise } from "../core/real";
import { listenFirst } from "../core/realm";
import { shared } from "../core/world";
import { eventAt, hitTest, mouse, send } from "./pointer";

const screen = shared("fullScreen", () => ({ element: null as Element | null }));

function onNextTick(name: string, change: () => void): Promise<void> {
  return new RealPromise((resolve) => {
    arriveCall("load", name, () => {
      change();
      resolve();
    });
  });
}

function setLock(element: Element | null): Promise<void> {
  return onNextTick("pointer lock", () => {
    const page = (element ?? mouse.lock)?.ownerDocument;
    if (mouse.lock === element) return;
    mouse.lock = element;
    page?.dispatchEvent(new Event("pointerlockchange", { bubbles: true }));
  });
}

function setFullScreen(element: Element | null): Promise<void> {
  return onNextTick("full screen", () => {
    const target = element ?? screen.element;
    screen.element = element;
    for (const prefix of ["", "webkit"])
      target?.dispatchEvent(new Event(`${prefix}fullscreenchange`, { bubbles: true }));
  });
}

export function isLocked(): boolean {
  if (mouse.lock && !mouse.lock.isConnected) mouse.lock = null;
  return mouse.lock !== null;
}

/** Sends a mouse event to the element that has the lock. The position stays where the lock began. */
function* sendLocked(types: string[], init: PointerEventInit): Work {
  const hit = hitTest(mouse.at?.x ?? 0, mouse.at?.y ?? 0);
  const target = mouse.lock ?? hit.target;
  for (const type of types) {
    send(target, type, { ...eventAt(hit), pointerId: 1, pointerType: "mouse", isPrimary: true, ...init });
    yield;
  }
}

export function moveLocked(movementX: number, movementY: number, buttons: number): Work {
  return sendLocked(["pointermove", "mousemove"], { movementX, movementY, buttons });
}

export function pressLocked(button: number, isDown: boolean, buttons: number): Work {
  const isOnlyButton = isDown ? (buttons & (buttons - 1)) === 0 : buttons === 0;
  const action = isDown ? "down" : "up";
  const types = [isOnlyButton ? `pointer${action}` : "pointermove", `mouse${action}`];
  if (!isDown) types.push(button === 0 ? "click" : "auxclick");
  return sendLocked(types, { button, buttons, detail: 1 });
}

export function installLock(): void {
  const [elements, documents] = [Element.prototype, Document.prototype] as unknown as Record<
    string,
    () => unknown
  >[];
  const inPage = (element: Element | null, page: unknown): Element | null =>
    element?.ownerDocument === page ? element : null;
  patch(elements, "requestPointerLock", () => {
    return function (this: Element): Promise<void> {
      return setLock(this);
    };
  });
  patch(documents, "exitPointerLock", () => () => void setLock(null));
  patchGetter(documents, "pointerLockElement", (page) => inPage(isLocked() ? mouse.lock : null, page));
  listenFirst<KeyboardEvent>(["keydown"], (event) => {
    if (event.isTrusted && event.code === "Escape" && mouse.lock) setLock(null);
  });

  for (const name of ["requestFullscreen", "webkitRequestFullscreen", "webkitRequestFullScreen"]) {
    patch(elements, name, () => {
      return function (this: Element): Promise<void> {
        return setFullScreen(this);
      };
    });
  }
  for (const name of ["exitFullscreen", "webkitExitFullscreen", "webkitCancelFullScreen"]) {
    patch(documents, name, () => () => setFullScreen(null));
  }
  for (const name of ["fullscreenElement", "webkitFullscreenElement"]) {
    patchGetter(documents, name, (page) => inPage(screen.element, page));
  }
}
