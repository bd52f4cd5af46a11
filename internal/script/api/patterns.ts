// The asymmetric matchers: expect.any(Number) and its kin.

import { equals } from "./equals";
import { format } from "./format";
import { type Fields, isObject, Pattern } from "./kinds";

const PRIMITIVES = new Map<unknown, string>([
  [Number, "number"],
  [String, "string"],
  [Boolean, "boolean"],
  [BigInt, "bigint"],
  [Symbol, "symbol"],
  [Function, "function"],
  [Object, "object"],
]);

/** Throws unless value is of one of the types. A wrong type fails under `.not` as well. */
export function need(what: string, value: unknown, ...types: string[]): void {
  if (!types.includes(value === null ? "null" : typeof value)) {
    throw new TypeError(`${what} must be of type ${types.join(" or ")}, not ${format(value)}`);
  }
}

export function isClose(actual: number, expected: number, digits: number): boolean {
  return actual === expected || Math.abs(actual - expected) < 10 ** -digits / 2;
}

/** Each takes the arguments of a pattern, and gives its check. */
const checks = {
  anything: () => (actual: unknown) => actual !== null && actual !== undefined,

  any(type: new () => unknown) {
    need("the argument of expect.any", type, "function");
    const primitive = PRIMITIVES.get(type);
    return (actual: unknown) =>
      primitive === typeof actual || (primitive !== "object" && actual instanceof type);
  },

  closeTo(expected: number, digits = 2) {
    need("the argument of expect.closeTo", expected, "number");
    return (actual: unknown) => isClose(actual as number, expected, digits);
  },

  stringContaining(part: string) {
    need("the argument of expect.stringContaining", part, "string");
    return (actual: unknown) => typeof actual === "string" && actual.includes(part);
  },

  stringMatching(pattern: string | RegExp) {
    need("the argument of expect.stringMatching", pattern, "string", "object");
    return (actual: unknown) => typeof actual === "string" && actual.search(pattern) >= 0;
  },

  arrayContaining(items: unknown[]) {
    if (!Array.isArray(items))
      throw new TypeError(`expect.arrayContaining takes an array, not ${format(items)}`);
    return (actual: unknown) =>
      items.every((item) => Array.isArray(actual) && actual.some((candidate) => equals(candidate, item)));
  },

  objectContaining(fields: Fields) {
    need("the argument of expect.objectContaining", fields, "object");
    return (actual: unknown) =>
      Object.keys(fields).every(
        (key) => isObject(actual) && key in actual && equals(actual[key], fields[key]),
      );
  },
} satisfies Record<keyof import("framestep").Patterns, unknown>;

/** Makes the functions of `expect`, or of `expect.not`, that give patterns. */
export function patterns(negated: boolean): Fields {
  const makers: Fields = {};
  for (const [name, makeCheck] of Object.entries(checks)) {
    makers[name] = (...args: unknown[]) => {
      const check = (makeCheck as (...args: unknown[]) => (actual: unknown) => boolean)(...args);
      const show = (arg: unknown) => (typeof arg === "function" ? arg.name : format(arg));
      const label = () => `expect.${negated ? "not." : ""}${name}(${args.map(show).join(", ")})`;
      const applies = (actual: unknown) => name !== "closeTo" || typeof actual === "number";
      return new Pattern(label, (actual) => applies(actual) && check(actual) !== negated);
    };
  }
  return makers;
}
