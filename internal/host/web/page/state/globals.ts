// The global variables that are the game's own.

import { isObject, ownData, put } from "./data";
import { type Offer, offers } from "./inspect/realms";

/** The numbers of frames, and what bundlers, polyfills, jQuery and analytics leave on the window. */
const TOOL_NAME = /^(\d|__|jQuery\d|webpack[A-Z]|parcelRequire|regeneratorRuntime$|dataLayer$|_gaq$|_paq$)/;

/** A class is left out, unless it keeps an instance of itself, as a singleton does. */
function keptBy(type: object): object | undefined {
  const names = Object.keys(type).filter((name) => {
    const member = ownData(type, name);
    return isObject(member) && Object.getPrototypeOf(member) === ownData(type, "prototype");
  });
  const isSingleton = names.length === 1;
  return isSingleton ? { [names[0]]: ownData(type, names[0]) } : undefined;
}

function readLexical(read: () => unknown): unknown {
  try {
    return read();
  } catch {
    return undefined; // its declaration has not been reached
  }
}

function* variablesOf({ global, foreign, replaceable, lexical }: Offer): Generator<[string, unknown]> {
  for (const name of Object.keys(global)) {
    if (!foreign.has(name) && !TOOL_NAME.test(name)) yield [name, ownData(global, name)];
  }
  for (const name of replaceable) yield [name, ownData(global, name)];
  for (const [name, read] of lexical) yield [name, readLexical(read)];
}

/** Those of the page and its frames. Where two have a name, the later one gets its frame's number after it. */
export function gameGlobals(): Record<string, unknown> {
  const globals: Record<string, unknown> = {};
  for (const [index, offer] of offers().entries()) {
    for (const [name, found] of variablesOf(offer)) {
      const value = typeof found === "function" ? keptBy(found) : found;
      if (value === undefined) continue;
      put(globals, index > 0 && Object.hasOwn(globals, name) ? `${name}@${index}` : name, value);
    }
  }
  return globals;
}
