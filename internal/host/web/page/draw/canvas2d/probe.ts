// A context that is never drawn on, which parses and throws as the game's own would.

import { type Native, scratchContext } from "../natives";

let context: Native | undefined;

export function probe(): Native {
  context ??= scratchContext(1, 1);
  return context;
}

/**
 * What a property reads after it is set to `text`, or null if the browser ignores that text.
 * `samples` are two different valid values.
 */
export function parse(name: string, text: string, samples: readonly unknown[]): string | null {
  const parser = probe();
  let parsed: unknown = null;
  for (const sample of samples) {
    parser.set(name, sample);
    const before = parser.get(name);
    parser.set(name, text);
    const after = parser.get(name);
    if (after !== before) {
      parsed = after;
      break;
    }
  }
  return parsed as string | null;
}
