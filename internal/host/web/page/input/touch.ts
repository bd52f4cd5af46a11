// Fingers. The browser's own touches go through another thread and gestures timed by the real clock.

import type { Work } from "../core/hooks";
import { patch } from "../core/patch";
import { shared } from "../core/world";
import { cross, eventAt, type Hit, hitTest, send, windowOf } from "./pointer";

/** A finger that strays further than this, in CSS pixels, does not tap. */
const TAP_SLOP = 15;
/** The mouse is pointer 1. */
const FIRST_POINTER_ID = 2;

interface Finger extends Hit {
  id: number;
  isPrimary: boolean;
  isTap: boolean;
  /** Where it went down, in the top window. */
  start: { x: number; y: number };
  /** From the top window to its target's frame. */
  shift: { x: number; y: number };
}

const fingers = shared("fingers", () => new Map<number, Finger>());

function pointerInit(finger: Finger, isDown: boolean): PointerEventInit {
  const identity = {
    pointerId: finger.id + FIRST_POINTER_ID,
    pointerType: "touch",
    isPrimary: finger.isPrimary,
  };
  return { ...eventAt(finger), ...identity, buttons: Number(isDown), pressure: isDown ? 0.5 : 0 };
}

function touchOf(finger: Finger): Touch {
  const { Touch, scrollX, scrollY } = windowOf(finger.target);
  const { id, target, clientX, clientY } = finger;
  const page = { pageX: clientX + scrollX, pageY: clientY + scrollY };
  return new Touch({ identifier: id, target, clientX, clientY, screenX: clientX, screenY: clientY, ...page });
}

function sendTouch(finger: Finger, type: string): void {
  const down = [...fingers.values()].filter(
    (other) => other.target.ownerDocument === finger.target.ownerDocument,
  );
  const event = new (windowOf(finger.target).TouchEvent)(type, {
    ...eventAt(finger),
    touches: down.map(touchOf),
    targetTouches: down.filter((other) => other.target === finger.target).map(touchOf),
    changedTouches: [touchOf(finger)],
  });
  if (!finger.target.dispatchEvent(event)) finger.isTap = false;
}

function* land(id: number, x: number, y: number): Work {
  const hit = hitTest(x, y);
  const isPrimary = fingers.size === 0;
  for (const other of fingers.values()) other.isTap = false;
  const shift = { x: hit.clientX - x, y: hit.clientY - y };
  const finger: Finger = { ...hit, id, isPrimary, isTap: isPrimary, start: { x, y }, shift };
  fingers.set(id, finger);
  cross(null, finger.target, pointerInit(finger, true), ["pointer"]);
  send(finger.target, "pointerdown", pointerInit(finger, true));
  yield;
  sendTouch(finger, "touchstart");
}

export function* touch(id: number, x: number, y: number): Work {
  const finger = fingers.get(id);
  if (!finger) {
    yield* land(id, x, y);
    return;
  }
  const [clientX, clientY] = [x + finger.shift.x, y + finger.shift.y];
  const movement = { movementX: clientX - finger.clientX, movementY: clientY - finger.clientY };
  Object.assign(finger, { clientX, clientY });
  finger.isTap &&= Math.hypot(x - finger.start.x, y - finger.start.y) <= TAP_SLOP;
  send(finger.target, "pointermove", { ...pointerInit(finger, true), ...movement, button: -1 });
  yield;
  sendTouch(finger, "touchmove");
}

export function* lift(id: number): Work {
  const finger = fingers.get(id);
  if (!finger) return;
  const init = pointerInit(finger, false);
  send(finger.target, "pointerup", init);
  cross(finger.target, null, init, ["pointer"]);
  fingers.delete(id);
  yield;
  sendTouch(finger, "touchend");
  // A tap that the game lets be is also a click.
  for (const type of finger.isTap ? ["mousemove", "mousedown", "mouseup", "click"] : []) {
    yield;
    const isDefault = send(finger.target, type, {
      ...init,
      buttons: Number(type === "mousedown"),
      detail: 1,
    });
    if (type === "mousedown" && isDefault) (finger.target as HTMLElement).focus?.({ preventScroll: true });
  }
}

/** A finger is always captured by what it went down on, but the browser does not know its id. */
export function installTouch(): void {
  for (const name of ["setPointerCapture", "releasePointerCapture", "hasPointerCapture"] as const) {
    patch(Element.prototype, name, (native) => {
      return function (this: Element, pointerId: number): unknown {
        const finger = fingers.get(pointerId - FIRST_POINTER_ID);
        if (!finger) return Reflect.apply(native, this, [pointerId]);
        return name === "hasPointerCapture" ? finger.target === this : undefined;
      };
    });
  }
}
