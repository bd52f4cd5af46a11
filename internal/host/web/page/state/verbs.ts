// The game's own verbs and diagnostics.

import { UnknownName } from "../core/lookup";
import { property } from "./encode";
import { exposed } from "./expose";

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

function verbNames(owner: object, dots: number): string[] {
  return membersOf(owner).flatMap((name) => {
    const member = property(owner, name);
    if (typeof member === "function") return [name];
    const isGroup = dots > 0 && Object.prototype.toString.call(member) === "[object Object]";
    return isGroup ? verbNames(member as object, dots - 1).map((inner) => `${name}.${inner}`) : [];
  });
}

export function callVerb(name: string, args: unknown[]): unknown {
  const { verbs } = exposed;
  if (!verbs) {
    const advice =
      "Offer them with framestep.expose({ verbs }) in the page, or with the expose option of open.";
    throw new UnknownName(`the game has no verbs. ${advice}`, name, []);
  }
  let owner: object | undefined = verbs;
  const path = name in verbs ? [name] : name.split(".");
  const last = path.pop() as string;
  for (const key of path) owner = owner && (property(owner, key) as object | undefined);
  const verb = owner && property(owner, last);
  if (typeof verb !== "function" || verb === Reflect.get(Object.prototype, last)) {
    throw new UnknownName("the game has no such verb.", name, verbNames(verbs, MOST_DOTS));
  }
  return Reflect.apply(verb, owner, args);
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
