// Adds scope() and find() to `framestep`. Both need the host, and neither may make its caller wait.

import type { Work } from "../../core/hooks";
import { shared } from "../../core/world";
import { api } from "../expose";
import { installDesk } from "./ask";
import { dropCensus, find, isFound, takeCensus } from "./find";
import { installOffer } from "./realms";
import { doubtScope, prepareScope, scope } from "./scope";

export { withRetries } from "./ask";

const NAMES_SCOPE = /\bscope\b/;
const FIND_CALL = /\bframestep\s*\??\.\s*find\b(?:\s*\(\s*(["'`])([\w$]+)\1\s*\))?/g;
const FIND_TAKEN = /\bfind\b[^=;]*\}\s*=\s*(\w+\.)?framestep\b/;

/** The names that each source has passed to find without spelling them out, with its arguments. */
const askedBy = new Map<string, Set<string>>();
let asking: Set<string> | undefined;

function needsCensus(source: string, args: unknown[]): boolean {
  const names = [...source.matchAll(FIND_CALL)].map((match) => match[2]);
  if (names.every(Boolean) && !FIND_TAKEN.test(source)) return !names.every(isFound);
  const key = [source, ...args.flat().filter((arg) => typeof arg === "string")].join("\0");
  asking = askedBy.get(key) ?? new Set();
  askedBy.set(key, asking);
  return asking.size === 0 || ![...asking].every(isFound);
}

/** Fetches what `source` will need. It may change the game, so unlike a reading it cannot be tried again. */
export function* prepareFor(source: string, args: unknown[] = []): Work {
  asking = undefined;
  if (!source.includes("framestep")) return;
  if (NAMES_SCOPE.test(source)) yield* prepareScope();
  if (needsCensus(source, args)) yield* takeCensus();
}

/** Drops what holds only until the game next runs. */
export function expireInspection(): void {
  dropCensus();
  doubtScope();
}

function findAndNote(name: string): object[] {
  asking?.add(name);
  return find(name);
}

export function installInspection(): void {
  installDesk();
  installOffer();
  // The root realm comes first, so a frame gets its functions.
  Object.assign(
    api,
    shared("inspection", () => ({ scope, find: findAndNote })),
  );
}
