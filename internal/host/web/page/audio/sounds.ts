// The sounds that have started, until they are logged. That waits for the end of the task, since a
// game may set a sound's gain, or connect it, after starting it.

import { emitSound } from "../core/events";
import type { Route } from "./graph";

/** Gives undefined while the sound has no way to the speakers. */
type Describe = () => (Route & { name: string }) | undefined;

let started: Describe[] = [];

export function noteSound(describe: Describe): void {
  started.push(describe);
}

/** Logs the sounds that have a way to the speakers. */
export function announceSounds(): void {
  started = started.filter((describe) => {
    const sound = describe();
    if (sound) emitSound(sound);
    return !sound;
  });
}

/** Logs the sounds, and drops the rest: those only drive a param, or are never heard. */
export function flushSounds(): void {
  if (started.length === 0) return;
  announceSounds();
  started = [];
}
