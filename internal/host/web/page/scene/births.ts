// Finds the objects of an engine that announces nothing, however it was bundled.

import { shared } from "../core/world";
import type { Foreign } from "./engine";

/** An engine has few of the objects that are watched for, so older ones are let go. */
const MOST_KEPT = 64;

/** The latest objects that were given a field of this name, in any realm. */
export function bornWith(field: string): Foreign[] {
  return shared(`born with ${field}`, () => []);
}

/**
 * Notes each object that is given `field`, which a minifier leaves alone. The setter runs once for an
 * object and leaves an ordinary property behind, so a game that has no such field pays nothing.
 */
export function watchFor(field: string): void {
  const born = bornWith(field);
  Object.defineProperty(Object.prototype, field, {
    configurable: true,
    set(value) {
      Reflect.defineProperty(this, field, { value, writable: true, enumerable: true, configurable: true });
      if (born.push(this) > MOST_KEPT) born.splice(1, 1);
    },
  });
}
