// The input that the host leaves to the agent. Positions are CSS pixels of the top window.

import type { Work } from "../core/hooks";
import { installControls } from "./controls";
import { installGamepad, setPad } from "./gamepad";
import { installLock, moveLocked, pressLocked } from "./lock";
import { installMouse } from "./mouse";
import { mouse } from "./pointer";
import { installTouch, lift, touch } from "./touch";
import { turnWheel } from "./wheel";

export interface Input {
  /** "moved" and "refreshed" only say what the host has done with the real mouse. */
  kind:
    | "moved"
    | "refreshed"
    | "lockedMove"
    | "lockedButton"
    | "wheel"
    | "touch"
    | "lift"
    | "padButton"
    | "padAxis";
  index: number;
  x: number;
  y: number;
  down: boolean;
  /** The mouse buttons that are down, as in MouseEvent.buttons. */
  buttons: number;
}

export function* deliverInput({ kind, index, x, y, down, buttons }: Input): Work {
  switch (kind) {
    case "moved":
      mouse.at = { x, y };
      return;
    case "refreshed":
      mouse.isRefreshing = false;
      return;
    case "lockedMove":
      return yield* moveLocked(x, y, buttons);
    case "lockedButton":
      return yield* pressLocked(index, down, buttons);
    case "wheel":
      return turnWheel(x, y, buttons);
    case "touch":
      return yield* touch(index, x, y);
    case "lift":
      return yield* lift(index);
    case "padButton":
      return yield* setPad("buttons", index, x);
    case "padAxis":
      return yield* setPad("axes", index, x);
  }
}

export function installInput(): void {
  installMouse();
  installLock();
  installTouch();
  installGamepad();
  installControls();
}
