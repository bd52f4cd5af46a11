// The globals that a play file has beyond those of the language.

import { clone } from "./clone";
import { fill, format } from "./format";

const MOST_LOGGED = 10_000;

function show(value: unknown): string {
  return format(value, MOST_LOGGED);
}

function log(...values: unknown[]): void {
  const hasTemplate = typeof values[0] === "string" && values.length > 1;
  const start = hasTemplate ? [fill(values.shift() as string, values, show)] : [];
  native.log(
    [...start, ...values.map((value) => (typeof value === "string" ? value : show(value)))].join(" "),
  );
}

function refuseTimer(): never {
  throw new Error(
    "a play file has no timers, since a game moves only when told: use game.step or game.until",
  );
}

export function installGlobals(): void {
  Object.assign(globalThis, {
    console: { log, info: log, warn: log, error: log, debug: log, dir: log, table: log },
    performance: { now: native.now },
    structuredClone: (value: unknown) => clone(value),
    queueMicrotask: (task: () => void) => void Promise.resolve().then(task),
    setTimeout: refuseTimer,
    setInterval: refuseTimer,
  });
}
