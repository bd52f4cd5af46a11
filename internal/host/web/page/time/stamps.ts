// An event's timeStamp is the game time at which it was made.

import { now, origin } from "../core/clock";
import { patch, patchConstructor, patchGetter } from "../core/patch";
import { inWorker } from "../core/real";
import { listenFirst } from "../core/realm";

const CLASSES = [
  "",
  "Custom",
  "UI",
  "Keyboard",
  "Mouse",
  "Pointer",
  "Wheel",
  "Touch",
  "Focus",
  "Input",
  "Message",
];
const INPUT_TYPES = [
  "keydown",
  "keyup",
  "keypress",
  "click",
  "dblclick",
  "auxclick",
  "contextmenu",
  "input",
].concat(["down", "up", "move"].flatMap((action) => [`mouse${action}`, `pointer${action}`]));

const stamps = new WeakMap<Event, number>();

/** Stamps `event` now, unless it has its stamp. Any other kind of event gets one when it is first read. */
function stamp<E extends Event>(event: E): E {
  if (!stamps.has(event)) stamps.set(event, now() - origin);
  return event;
}

export function installStamps(): void {
  patchGetter(Event.prototype, "timeStamp", (event) => stamps.get(stamp(event)));
  for (const name of CLASSES)
    patchConstructor<Event>(globalThis, `${name}Event`, (args, native) => stamp(native(...args)));
  if (inWorker) return;
  listenFirst(INPUT_TYPES, stamp);
  patch(Document.prototype, "createEvent", (native) => {
    return function (this: Document, type: string): Event {
      return stamp(native.call(this, type));
    };
  });
}
