// What a failed assertion carries, and how any thrown value is put into a report.

import { comparedKeys, equals, type Mode, presenceAgrees } from "./equals";
import { format, formatStep } from "./format";
import { type Fields, isObject, kindOf } from "./kinds";

const MOST_DIFFERENCES = 10;
const MOST_SHOWN = 400;
const MOST_JSON = 10_000;

/** The two sides of an assertion. With a mode, they were compared part by part. */
export interface Sides {
  actual: unknown;
  expected: unknown;
  mode?: Mode;
}

interface Side {
  text: string;
  json: string;
}

/** The fields of Go's script.Failure. */
interface Description {
  message: string;
  expected?: Side;
  actual?: Side;
}

export class AssertionError extends Error {
  override name = "AssertionError";
  /** Taken at once: a hook may change the values before the report is written. */
  sides?: { expected: Side; actual: Side };

  /** Gives the error its text. It can be made earlier, to hold the stack of the test's own line. */
  explain(message: string, sides?: Sides): this {
    const lines = sides?.mode ? differences(sides.actual, sides.expected, sides.mode) : [];
    this.message = [message, ...lines].join("\n  ");
    this.sides = sides && { expected: side(sides.expected), actual: side(sides.actual) };
    return this;
  }
}

export function describeError(error: unknown): Description {
  if (error instanceof AssertionError) return { message: error.message, ...error.sides };
  if (!(error instanceof Error)) return { message: `the test threw ${format(error, MOST_SHOWN)}` };
  const message = error.name === "Error" && error.message ? String(error.message) : String(error);
  return {
    message: error.cause === undefined ? message : `${message}\n  cause: ${format(error.cause, MOST_SHOWN)}`,
  };
}

/** A value that JSON cannot hold, or a large one, is given as its text. */
function side(value: unknown): Side {
  const text = format(value, MOST_SHOWN);
  const isSmall = format(value, MOST_JSON).length <= MOST_JSON;
  return { text, json: (isSmall && exactJson(value)) || JSON.stringify(text) };
}

function exactJson(value: unknown): string | undefined {
  try {
    const json = JSON.stringify(value);
    return format(JSON.parse(json), MOST_JSON) === format(value, MOST_JSON) ? json : undefined;
  } catch {
    return undefined;
  }
}

/** Lists the first places at which two objects differ. */
function differences(actual: unknown, expected: unknown, mode: Mode): string[] {
  const lines: string[] = [];
  const seen = new Set<unknown>();

  function visit(actual: Fields, expected: Fields, path: string): void {
    seen.add(expected);
    if (Array.isArray(expected) && actual.length !== expected.length) {
      lines.push(`${path}.length: expected ${expected.length}, got ${actual.length}`);
    }
    for (const key of comparedKeys(actual, expected, mode)) {
      if (lines.length > MOST_DIFFERENCES) return;
      const [got, wanted] = [actual[key], expected[key]];
      if (presenceAgrees(actual, expected, key, mode) && equals(got, wanted, mode)) continue;
      const place = path + formatStep(String(key));
      const linesBefore = lines.length;
      if (haveParts(got, wanted) && !seen.has(wanted)) visit(got as Fields, wanted as Fields, place);
      if (lines.length > linesBefore) continue;
      const show = (object: Fields) => (key in object ? format(object[key]) : "nothing");
      lines.push(`${place}: expected ${show(expected)}, got ${show(actual)}`);
    }
  }

  if (haveParts(actual, expected)) visit(actual as Fields, expected as Fields, "");
  return lines.map((line, index) => (index < MOST_DIFFERENCES ? line.replace(/^\./, "") : "and more"));
}

function haveParts(actual: unknown, expected: unknown): boolean {
  const isPlain = isObject(expected) && expected.constructor === Object;
  return (isPlain || Array.isArray(expected)) && kindOf(actual) === kindOf(expected);
}
