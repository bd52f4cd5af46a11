// Deep equality, by Vitest's rules.

import { bytesOf, type Fields, isIterable, isObject, kindOf, Pattern } from "./kinds";

/**
 * "equal" ignores undefined fields, holes and classes; "strict" does not;
 * "subset" lets the actual objects have more fields than the expected ones.
 */
export type Mode = "equal" | "strict" | "subset";

export function equals(actual: unknown, expected: unknown, mode: Mode = "equal"): boolean {
  return new Comparison(mode).equals(actual, expected);
}

/** The keys under which two objects are compared. */
export function comparedKeys(actual: Fields, expected: Fields, mode: Mode): PropertyKey[] {
  if (mode === "subset" && !Array.isArray(expected)) return ownKeys(expected);
  return ownKeys(expected).concat(ownKeys(actual).filter((key) => !Object.hasOwn(expected, key)));
}

/** Tells whether a key is on both sides, where the mode cares. */
export function presenceAgrees(actual: Fields, expected: Fields, key: PropertyKey, mode: Mode): boolean {
  if (mode === "strict") return Object.hasOwn(actual, key) === Object.hasOwn(expected, key);
  if (mode === "subset" && !Array.isArray(expected)) return key in actual;
  const has = (object: Fields) => Object.hasOwn(object, key) && object[key] !== undefined;
  return has(actual) === has(expected) || (Object.hasOwn(actual, key) && expected[key] instanceof Pattern);
}

function ownKeys(object: Fields): PropertyKey[] {
  const isEnumerable = (key: symbol) => Object.prototype.propertyIsEnumerable.call(object, key);
  return [...Object.keys(object), ...Object.getOwnPropertySymbols(object).filter(isEnumerable)];
}

class Comparison {
  /** The pairs being compared, outermost first. A pair met again inside itself is a cycle. */
  private readonly actuals: unknown[] = [];
  private readonly expecteds: unknown[] = [];

  constructor(private readonly mode: Mode) {}

  equals(actual: unknown, expected: unknown): boolean {
    if (Object.is(actual, expected)) return true;
    if (expected instanceof Pattern) return expected.matches(actual);
    if (actual instanceof Pattern) return actual.matches(expected);
    if (!isObject(actual) || !isObject(expected)) return false;

    const depth = this.expecteds.indexOf(expected);
    if (depth >= 0) return this.actuals[depth] === actual;
    this.actuals.push(actual);
    this.expecteds.push(expected);
    const same = this.sameContent(actual, expected) && this.sameFields(actual, expected);
    this.actuals.pop();
    this.expecteds.pop();
    return same;
  }

  /** Compares what objects hold apart from their fields. */
  private sameContent(actual: Fields, expected: Fields): boolean {
    const kind = kindOf(expected);
    if (this.mode === "subset" && kind === "Object") return true;
    if (kind !== kindOf(actual)) return false;
    if (this.mode === "strict" && actual.constructor !== expected.constructor) return false;
    switch (kind) {
      case "Array":
        return actual.length === expected.length;
      case "Date":
      case "Number":
      case "String":
      case "Boolean":
        return Object.is(actual.valueOf(), expected.valueOf());
      case "RegExp":
        return String(actual) === String(expected);
      case "Error":
        return this.sameError(actual, expected);
      case "ArrayBuffer":
      case "DataView":
        return this.equals(bytesOf(actual as never), bytesOf(expected as never));
      case "Set":
      case "Map":
        return this.sameMembers(
          [...(actual as never as Set<unknown>)],
          [...(expected as never as Set<unknown>)],
        );
    }
    if (ArrayBuffer.isView(expected)) return actual.length === expected.length;
    if (isIterable(actual) && isIterable(expected)) return this.equals([...actual], [...expected]);
    return true;
  }

  private sameError(actual: Fields, expected: Fields): boolean {
    return (
      Object.getPrototypeOf(actual) === Object.getPrototypeOf(expected) &&
      actual.name === expected.name &&
      actual.message === expected.message &&
      (expected.cause === undefined || this.equals(actual.cause, expected.cause))
    );
  }

  /** Pairs off members in any order. Those in the same order cost one comparison each. */
  private sameMembers(actual: unknown[], expected: unknown[]): boolean {
    if (actual.length !== expected.length) return false;
    return expected.reverse().every((member) => {
      const index = actual.findLastIndex((candidate) => this.equals(candidate, member));
      return index >= 0 && actual.splice(index, 1).length === 1;
    });
  }

  private sameFields(actual: Fields, expected: Fields): boolean {
    return comparedKeys(actual, expected, this.mode).every(
      (key) => presenceAgrees(actual, expected, key, this.mode) && this.equals(actual[key], expected[key]),
    );
  }
}
