// Asks the host what only a debugger can see. The game stands still meanwhile.

import type { Work } from "../../core/hooks";
import { Refusal } from "../../core/lookup";
import { RealPromise } from "../../core/real";
import { shared } from "../../core/world";

/** Package inspect of the host says what the answers to each are. */
type Question = "globals" | "objects" | "closures" | "evaluators";

/** Work that gives a result. */
export type Inquiry<T> = Generator<Promise<unknown> | undefined, T, void>;

const BINDING = "__framestepInspect";
const DESK = Symbol.for("framestep.desk");

const desk = shared("desk", () => ({
  signal: Reflect.get(globalThis, BINDING) as (question: Question) => void,
  subjects: [] as object[],
  answers: [] as unknown[][],
  close: (_problem: string): void => {},
}));

export function* ask<Answer extends unknown[]>(
  question: Question,
  subjects: object[] = [],
): Inquiry<Answer[]> {
  let problem = "";
  desk.subjects = subjects;
  yield new RealPromise<void>((resolve) => {
    desk.close = (text) => {
      problem = text;
      resolve();
    };
    desk.signal(question);
  });
  const { answers } = desk;
  Object.assign(desk, { subjects: [], answers: [] });
  if (problem) throw new Refusal(`the page could not be inspected: ${problem}`);
  return answers as Answer[];
}

/** What the running reading has found missing. Undefined if no reading is running. */
let wanted: Set<() => Work> | undefined;

/**
 * Ends the running reading, which is tried again after `preparation`. Returns only if no reading is
 * running, since other code may have changed the game and cannot be run twice.
 */
export function retryAfter(preparation: () => Work): void {
  if (!wanted) return;
  wanted.add(preparation);
  throw new Refusal("the page has not been inspected yet");
}

/** Runs `read`, which must not throw, until it lacks nothing. `forget` undoes a try that did. */
export function* withRetries<T>(read: () => T, forget: () => void): Inquiry<T> {
  const done = new Set<() => Work>();
  for (;;) {
    wanted = new Set();
    const result = read();
    const missing = [...wanted].filter((preparation) => !done.has(preparation));
    wanted = undefined;
    if (missing.length === 0) return result;
    forget();
    for (const preparation of missing) {
      done.add(preparation);
      yield* preparation();
    }
  }
}

const MOST_PARAMETERS = 16;

/**
 * Arguments for a call that the debugger stops, which it can do only once the parameters are bound.
 * They fit any pattern and leave no default to be worked out.
 */
function blanks(): unknown[] {
  const blank: object = new Proxy(
    {},
    { get: (_, key) => (key === Symbol.iterator ? () => list.values() : blank) },
  );
  const list: object[] = new Array(MOST_PARAMETERS).fill(blank);
  return list;
}

export function installDesk(): void {
  Reflect.deleteProperty(globalThis, BINDING);
  Object.defineProperty(globalThis, DESK, {
    value: {
      subjects: () => desk.subjects,
      blanks,
      answer: (...parts: unknown[]) => void desk.answers.push(parts),
      close: (problem: string) => desk.close(problem),
    },
  });
}
