// The matchers. Each takes the actual value and its own arguments.

import { equals, type Mode } from "./equals";
import type { Sides } from "./errors";
import { format } from "./format";
import { type Fields, isIterable, isObject, Pattern } from "./kinds";
import { isClose, need } from "./patterns";

export interface Outcome {
  pass: boolean;
  /** Ends the sentence "expected ACTUAL to …". It is called only for a failure. */
  claim(): string;
  /** Follows the sentence, where the assertion is not negated. */
  remark?(): string;
  sides?: Sides;
  /** Takes the place of the whole sentence. */
  message?: string;
}

/** What a function threw, or a promise was rejected with. */
export class Thrown {
  constructor(readonly error: unknown) {}
}

function relation(pass: boolean, words: string, actual: unknown, expected: unknown, mode?: Mode): Outcome {
  return { pass, claim: () => `${words} ${format(expected)}`, sides: { actual, expected, mode } };
}

function is(words: string, check: (actual: unknown) => boolean) {
  return (actual: unknown): Outcome => ({ pass: check(actual), claim: () => `be ${words}` });
}

function ordering(words: string, check: (actual: number, expected: number) => boolean) {
  return (actual: number, expected: number): Outcome => {
    need("the actual value", actual, "number", "bigint");
    need("the expected value", expected, "number", "bigint");
    return relation(check(actual, expected), `be ${words}`, actual, expected);
  };
}

function itemsOf(actual: unknown): unknown[] {
  if (actual === null || actual === undefined) {
    throw new TypeError(`the actual value must be a list or a string, not ${actual}`);
  }
  return isIterable(actual) || isObject(actual) ? Array.from(actual as Iterable<unknown>) : [];
}

function lookUp(actual: unknown, path: string | PropertyKey[]): { found: boolean; value?: unknown } {
  if (actual === null || actual === undefined) {
    throw new TypeError(`the actual value must have properties, and is ${actual}`);
  }
  let keys = Array.isArray(path) ? path : [path];
  if (typeof path === "string" && !Object.hasOwn(actual, path)) keys = path.match(/[^.[\]]+/g) ?? keys;
  let value: unknown = actual;
  for (const key of keys) {
    if (value === null || value === undefined || !(key in Object(value))) return { found: false };
    value = (value as Fields)[key];
  }
  return { found: true, value };
}

function catchFrom(action: unknown): Thrown | undefined {
  if (action instanceof Thrown) return action;
  need("the actual value of toThrow", action, "function");
  try {
    (action as () => void)();
  } catch (error) {
    return new Thrown(error);
  }
}

function errorMatches(error: unknown, expected: unknown): boolean {
  const message = String(isObject(error) ? error.message : error);
  if (expected === undefined) return true;
  if (typeof expected === "string") return expected === "" ? message === "" : message.includes(expected);
  if (expected instanceof RegExp) return message.search(expected) >= 0;
  if (typeof expected === "function") return error instanceof expected;
  need("the argument of toThrow", expected, "object");
  return equals(error, expected);
}

function toThrow(action: unknown, expected?: unknown): Outcome {
  const thrown = catchFrom(action);
  const pass = thrown !== undefined && errorMatches(thrown.error, expected);
  if (pass) native.expected(thrown.error, typeof expected === "string" || expected instanceof RegExp);
  const wanted = expected === undefined ? "" : ` ${format(expected)}`;
  return { pass, claim: () => `throw${wanted}; it threw ${thrown ? format(thrown.error, 1000) : "nothing"}` };
}

function needGame(matcher: string, subject: unknown): void {
  if (!native.isGame(subject)) throw new TypeError(`${matcher} needs a game, not ${format(subject)}`);
}

export const matchers = {
  toBe: (actual: unknown, expected: unknown): Outcome => ({
    ...relation(Object.is(actual, expected), "be", actual, expected),
    remark: () =>
      !(expected instanceof Pattern) && equals(actual, expected)
        ? "; they are equal but not one object, so use toEqual"
        : "",
  }),
  toMatchShot(
    this: { negated: boolean } | undefined,
    game: unknown,
    name: string,
    options: unknown,
  ): Outcome {
    needGame("toMatchShot", game);
    need("the name", name, "string");
    const mismatch = native.matchShot(game, name, options, this?.negated === true);
    return { pass: mismatch === "", claim: () => `match the shot ${format(name)}`, message: mismatch };
  },
  toPass(game: unknown, name: string, ...args: unknown[]): Outcome {
    needGame("toPass", game);
    need("the name", name, "string");
    const { passed, reason } = native.check(game, name, ...args);
    const check = `${name}(${args.map((arg) => format(arg)).join(", ")})`;
    const because = reason && `: ${reason}`;
    const message = `the check ${check} has not passed${because}`;
    return { pass: passed, claim: () => `pass the check ${check}${because}`, message };
  },
  toFit(game: unknown, region: unknown): Outcome {
    needGame("toFit", game);
    const spills = native.fits(game, region);
    return { pass: spills === "", claim: () => `fit the region ${format(region)}`, message: spills };
  },
  toEqual: (actual: unknown, expected: unknown) =>
    relation(equals(actual, expected), "equal", actual, expected, "equal"),
  toStrictEqual: (actual: unknown, expected: unknown) =>
    relation(equals(actual, expected, "strict"), "strictly equal", actual, expected, "strict"),
  toMatchObject: (actual: unknown, expected: unknown) =>
    relation(equals(actual, expected, "subset"), "match", actual, expected, "subset"),

  toBeTruthy: is("truthy", Boolean),
  toBeFalsy: is("falsy", (actual) => !actual),
  toBeNull: is("null", (actual) => actual === null),
  toBeUndefined: is("undefined", (actual) => actual === undefined),
  toBeDefined: is("defined", (actual) => actual !== undefined),
  toBeNullable: is("null or undefined", (actual) => actual === null || actual === undefined),
  toBeNaN: is("NaN", Number.isNaN),

  toBeGreaterThan: ordering("greater than", (actual, expected) => actual > expected),
  toBeGreaterThanOrEqual: ordering("at least", (actual, expected) => actual >= expected),
  toBeLessThan: ordering("less than", (actual, expected) => actual < expected),
  toBeLessThanOrEqual: ordering("at most", (actual, expected) => actual <= expected),
  toBeCloseTo: (actual: number, expected: number, digits = 2) =>
    relation(isClose(actual, expected, digits), `be within ${5 / 10 ** (digits + 1)} of`, actual, expected),

  toBeTypeOf: (actual: unknown, type: string) =>
    relation(type === typeof actual, "be of type", typeof actual, type),
  toBeInstanceOf(actual: unknown, type: new () => unknown): Outcome {
    need("the argument of toBeInstanceOf", type, "function");
    return { pass: actual instanceof type, claim: () => `be an instance of ${type.name}` };
  },
  toBeOneOf(actual: unknown, choices: Iterable<unknown>): Outcome {
    need("the argument of toBeOneOf", choices, "object");
    const items = [...choices];
    const pass = items.length === 0 || items.some((item) => equals(actual, item));
    return relation(pass, "be one of", actual, choices);
  },
  toSatisfy: (actual: unknown, check: (actual: unknown) => unknown): Outcome => ({
    pass: Boolean(check(actual)),
    claim: () => `satisfy ${check}`,
  }),

  toContain(actual: unknown, item: unknown): Outcome {
    const pass =
      typeof actual === "string" ? actual.includes(String(item)) : itemsOf(actual).indexOf(item) !== -1;
    return relation(pass, "contain", actual, item);
  },
  toContainEqual(actual: unknown, item: unknown): Outcome {
    const pass = itemsOf(actual).some((candidate) => equals(candidate, item));
    return relation(pass, "contain an item equal to", actual, item);
  },
  toHaveLength(actual: unknown, expected: number): Outcome {
    const { found, value } = lookUp(
      actual,
      actual instanceof Map || actual instanceof Set ? "size" : "length",
    );
    if (!found) throw new TypeError(`the actual value must have a length, and is ${format(actual)}`);
    return {
      ...relation(value === expected, "have length", value, expected),
      remark: () => `, not ${value}`,
    };
  },
  toHaveProperty(actual: unknown, path: string | PropertyKey[], ...expected: unknown[]): Outcome {
    const { found, value } = lookUp(actual, path);
    const words = `have the property ${format(path)}`;
    if (expected.length === 0) return { pass: found, claim: () => words };
    return relation(found && equals(value, expected[0]), `${words} equal to`, value, expected[0], "equal");
  },
  toMatch(actual: string, pattern: string | RegExp): Outcome {
    need("the actual value of toMatch", actual, "string");
    const pass = typeof pattern === "string" ? actual.includes(pattern) : actual.search(pattern) >= 0;
    return relation(pass, "match", actual, pattern);
  },

  toThrow,
  toThrowError: toThrow,
} satisfies Record<keyof import("framestep").Matchers, (actual: never, ...args: never[]) => Outcome>;
