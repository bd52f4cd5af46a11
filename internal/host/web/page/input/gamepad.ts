// One standard gamepad, which connects just before its first input. No real one is ever seen.

import { now, origin } from "../core/clock";
import type { Work } from "../core/hooks";
import { patch } from "../core/patch";
import { RealPromise } from "../core/real";
import { listenFirst } from "../core/realm";
import { shared, world } from "../core/world";

const BUTTONS = 17;
const AXES = 4;
const PRESSED_FROM = 0.12;

const pad = shared("gamepad", () => ({
  isConnected: false,
  buttons: new Array<number>(BUTTONS).fill(0),
  axes: new Array<number>(AXES).fill(0),
  changedAt: 0,
}));

function instanceOf<T>(type: { prototype: T } | undefined, fields: object): T {
  return Object.create(type?.prototype ?? Object.prototype, Object.getOwnPropertyDescriptors(fields));
}

/** Like the browser, gives a copy that does not change. */
function snapshot(): Gamepad {
  const finish = (): Promise<string> => RealPromise.resolve("complete");
  return instanceOf(globalThis.Gamepad, {
    id: "Standard gamepad (STANDARD GAMEPAD)",
    index: 0,
    connected: true,
    mapping: "standard",
    timestamp: pad.changedAt - origin,
    axes: [...pad.axes],
    buttons: pad.buttons.map((value) => {
      return instanceOf(globalThis.GamepadButton, {
        value,
        pressed: value >= PRESSED_FROM,
        touched: value > 0,
      });
    }),
    vibrationActuator: { type: "dual-rumble", effects: ["dual-rumble"], playEffect: finish, reset: finish },
  });
}

export function* setPad(control: "buttons" | "axes", index: number, value: number): Work {
  pad.changedAt = now();
  if (!pad.isConnected) {
    pad.isConnected = true;
    for (const { global } of world.realms) {
      const event = new global.Event("gamepadconnected");
      global.dispatchEvent(Object.assign(event, { gamepad: global.navigator.getGamepads()[0] }));
      yield;
    }
  }
  pad[control][index] = value;
}

export function installGamepad(): void {
  patch(Navigator.prototype, "getGamepads", () => () => [
    pad.isConnected ? snapshot() : null,
    null,
    null,
    null,
  ]);
  listenFirst(["gamepadconnected", "gamepaddisconnected"], (event) => {
    if (event.isTrusted) event.stopImmediatePropagation();
  });
}
