// Tells the fields that a game has put on an engine's object from the engine's own.

import { isClass, isObject, ownData, put, sourceOf } from "../state/data";
import type { Foreign } from "./engine";

const { getPrototypeOf, getOwnPropertyDescriptors } = Object;
const ASSIGNMENT = /\bthis\.([\w$]+)\s*=(?!=)/g;
/** A constructor that was compiled to ES5 has `this` in a variable. */
const ANY_ASSIGNMENT = /\.([\w$]+)\s*=(?!=)/g;

/** Adds the members of a class, and the fields that its code assigns to. */
function addFields(prototype: object, fields: Set<string>): void {
  for (const [name, { value, set }] of Object.entries(getOwnPropertyDescriptors(prototype))) {
    fields.add(name);
    const code = set ?? value;
    if (typeof code !== "function") continue;
    const pattern = name === "constructor" && !isClass(code) ? ANY_ASSIGNMENT : ASSIGNMENT;
    for (const [, field] of sourceOf(code).matchAll(pattern)) fields.add(field);
  }
}

/**
 * Makes the function that adds a node's game-made fields to its short form. The engine's classes
 * begin at the first whose source matches `mark`; `others` are the fields that it sets from outside.
 */
export function gameFields(mark: RegExp, others: string[]): (node: Foreign, brief: object) => object {
  const byPrototype = new WeakMap<object, Set<string>>();

  function engineFields(node: object): Set<string> {
    const start = getPrototypeOf(node);
    const known = byPrototype.get(start);
    if (known) return known;
    const fields = new Set(others);
    let isEngines = false;
    for (let prototype = start; prototype; prototype = getPrototypeOf(prototype)) {
      const type = ownData(prototype, "constructor");
      const isBase = !isObject(getPrototypeOf(getPrototypeOf(prototype) ?? prototype));
      isEngines ||= isBase || (typeof type === "function" && mark.test(sourceOf(type)));
      if (isEngines) addFields(prototype, fields);
    }
    byPrototype.set(start, fields);
    return fields;
  }

  return (node, brief) => {
    const fields = engineFields(node);
    for (const name of Object.keys(node)) {
      if (name[0] === "_" || fields.has(name) || Object.hasOwn(brief, name)) continue;
      const value = ownData(node, name);
      if (value !== undefined) put(brief, name, value);
    }
    return brief;
  };
}

/** Tells an instance of a class that is written as Phaser's are, as a function, from a game's data. */
export function isOldStyle(value: unknown): boolean {
  const prototype = isObject(value) && !Array.isArray(value) && getPrototypeOf(value);
  const type = prototype && getPrototypeOf(prototype) && prototype.constructor;
  return typeof type === "function" && !isClass(type);
}

/** Adds `fields` to a short form under `name`, unless there are none or the game uses the name. */
export function addIfAny(brief: Foreign, name: string, fields: object | undefined): void {
  if (fields && Object.keys(fields).length > 0) brief[name] ??= fields;
}
