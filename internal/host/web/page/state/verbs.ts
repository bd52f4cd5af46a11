// The game's own verbs and diagnostics.

import { UnknownName } from "../core/lookup";
import { property } from "./encode";
import { exposed } from "./expose";

export type AnyFunction = (...args: unknown[]) => unknown;

const MOST_DOTS = 3;

/** An object's own keys, and the methods of its class. */
function membersOf(owner: object): string[] {
  const names = Object.keys(owner);
  for (
    let type = Object.getPrototypeOf(owner);
    type && Object.getPrototypeOf(type);
    type = Object.getPrototypeOf(type)
  ) {
    names.push(...Object.getOwnPropertyNames(type).filter((name) => name !== "constructor"));
  }
  return names;
}

/** The functions of `owner` and of the plain objects in it, under dotted names. */
export function functionsOf(owner: object | undefined, dots = MOST_DOTS): [string, AnyFunction][] {
  if (!owner) return [];
  return [...new Set(membersOf(owner))].flatMap((name): [string, AnyFunction][] => {
    const member = property(owner, name);
    if (typeof member === "function") return [[name, member as AnyFunction]];
    const isGroup = dots > 0 && Object.prototype.toString.call(member) === "[object Object]";
    const inner = isGroup ? functionsOf(member as object, dots - 1) : [];
    return inner.map(([innerName, found]) => [`${name}.${innerName}`, found]);
  });
}

/** The function of that dotted name, bound to its owner. */
export function functionAt(root: object | undefined, name: string): AnyFunction | undefined {
  let owner = root;
  const path = root && name in root ? [name] : name.split(".");
  const last = path.pop() as string;
  for (const key of path) owner = owner && (property(owner, key) as object | undefined);
  const found = owner && property(owner, last);
  if (typeof found !== "function" || found === Reflect.get(Object.prototype, last)) return undefined;
  return (...args) => Reflect.apply(found, owner, args);
}

export function howToOffer(field: string): string {
  return `Offer them with framestep.expose({ ${field} }) in the page, or with the expose option of open.`;
}

/** Like `functionAt` among what the game has exposed, but refuses a name that it lacks. */
export function offered(noun: "verb" | "scenario" | "check", name: string): AnyFunction {
  const field = `${noun}s` as const;
  const root = exposed[field];
  if (!root) throw new UnknownName(`the game has no ${field}. ${howToOffer(field)}`, name, []);
  const found = functionAt(root, name);
  if (found) return found;
  const names = functionsOf(root).map(([known]) => known);
  throw new UnknownName(`the game has no such ${noun}.`, name, names);
}

export function diagnostics(): object[] {
  return Object.entries(exposed.diagnostics ?? {}).map(([name, source]) => {
    try {
      return { name, value: source() };
    } catch (error) {
      return { name, value: null, error: String(error) };
    }
  });
}
