// The game's scenarios, checks, saves and help.

import { Refusal } from "../core/lookup";
import { RealPromise } from "../core/real";
import { describeThrown } from "../window/logs";
import { exposed, given } from "./expose";
import { paramsOf } from "./params";
import { type AnyFunction, functionAt, functionsOf, howToOffer, offered } from "./verbs";

interface Word {
  name: string;
  params: string;
  help: string;
}

interface Outcome {
  passed: boolean;
  reason: string;
}

/** A part of a harness object that was exposed as the verbs. */
function adopted(name: string): AnyFunction | undefined {
  return functionAt(exposed.verbs, name);
}

export function vocabulary(): object {
  const help = given(exposed.help ?? adopted("help"));
  const lines = (typeof help === "object" && help) || {};
  const words = (owner: object | undefined): Word[] =>
    functionsOf(owner).map(([name, found]) => ({
      name,
      params: paramsOf(found),
      help: String(Object.getOwnPropertyDescriptor(lines, name)?.value ?? ""),
    }));
  return {
    verbs: words(exposed.verbs),
    scenarios: exposed.scenarios ? words(exposed.scenarios) : adoptedScenarios(),
    checks: words(exposed.checks),
    help: typeof help === "string" ? help : Array.isArray(help) ? help.join("\n") : "",
  };
}

function adoptedScenarios(): Word[] {
  const listed = adopted("scenario") && adopted("scenarios")?.();
  if (!Array.isArray(listed)) return [];
  return listed.map((entry) => ({ name: String(entry?.name ?? entry), params: "", help: "" }));
}

/** Gives `next(result)`, at once unless that is a promise. */
function after(run: () => unknown, next: (result: unknown) => unknown, fail?: (error: unknown) => unknown) {
  let result: unknown;
  try {
    result = run();
  } catch (error) {
    if (fail) return fail(error);
    throw error;
  }
  const isPromise = typeof (result as Promise<unknown>)?.then === "function";
  return isPromise ? RealPromise.resolve(result).then(next, fail) : next(result);
}

/** Reads what a check or a load has given. Text is a complaint, as in `isFine || "why not"`. */
function outcomeOf(result: unknown): Outcome | undefined {
  if (typeof result === "string") return { passed: false, reason: result };
  if (typeof result !== "object" || result === null) {
    const passed = result === undefined || Boolean(result);
    return { passed, reason: passed ? "" : `it gave ${result}` };
  }
  const fields = result as Record<string, unknown>;
  const passed = fields.passed ?? fields.pass ?? fields.ok;
  const reason = fields.reason ?? fields.detail ?? fields.message ?? fields.error ?? "";
  return typeof passed === "boolean" ? { passed, reason: String(reason) } : undefined;
}

function runCheck(name: string, args: unknown[]): unknown {
  const check = offered("check", name);
  return after(
    () => check(...args),
    (result) => {
      const outcome = outcomeOf(result);
      if (outcome) return outcome;
      throw new Refusal("the check gave an object with no verdict. Give a boolean or { passed, reason }.");
    },
    (error): Outcome => ({ passed: false, reason: describeThrown(error).message.replace(/^Error: /, "") }),
  );
}

function runScenario(name: string): unknown {
  const harness = exposed.scenarios ? undefined : adopted("scenario");
  return after(harness ? () => harness(name) : offered("scenario", name), () => null);
}

function saveFunction(name: "save" | "load"): AnyFunction {
  const found = functionAt(exposed, name) ?? adopted(name);
  if (found) return found;
  throw new Refusal(`the game has no save and load. ${howToOffer("save, load")}`);
}

export function save(): string {
  const saved = saveFunction("save")();
  if (typeof saved === "string") return saved;
  throw new Refusal("the game's save must give text at once, as JSON.stringify does.");
}

function load(saved: unknown): unknown {
  return after(
    () => saveFunction("load")(saved),
    (result) => {
      const outcome =
        result === false || (result && typeof result === "object") ? outcomeOf(result) : undefined;
      if (outcome?.passed === false) throw new Refusal(`the game has refused the save: ${outcome.reason}`);
      return null;
    },
  );
}

/** The ops that run the game's own code, and may take several ticks. */
export const calls = {
  call: (name: string, args: unknown[]): unknown => offered("verb", name)(...args),
  scenario: runScenario,
  check: runCheck,
  load: (_: string, [saved]: unknown[]): unknown => load(saved),
};

export type CallKind = keyof typeof calls;
