// framestep.scope(): the variables that the game's loop closes over, live.

import type { Work } from "../../core/hooks";
import { Refusal } from "../../core/lookup";
import type { AnyFunction } from "../../core/patch";
import { engineCallbacks } from "../../scene";
import { isClass, isObject } from "../data";
import { ask, retryAfter } from "./ask";
import { hasNewLoop, noteOpened } from "./changes";
import { type Closure, gameClosures } from "./closures";

type Evaluator = (source: string) => Array<[() => unknown, (value: unknown) => void]>;

interface Claim {
  closure: Closure;
  names: string[];
}

const IDENTIFIER = /^(?!(this|arguments|eval)$)[\p{ID_Start}$_][\p{ID_Continue}$]*$/u;

let variables: Record<string, unknown> | undefined;

/** The game has not run since its loops were last looked at. */
let isChecked = false;

function isStale(): boolean {
  if (!isChecked && hasNewLoop()) return true;
  isChecked = true;
  return !variables;
}

export function doubtScope(): void {
  isChecked = false;
}

/** Tells whether a call reaches the start of the function, where the debugger stops it. */
function canBeStopped(callback: AnyFunction): boolean {
  return !/Generator/.test(Object.prototype.toString.call(callback)) && !isClass(callback);
}

/** Shares the names out: each goes to the first closure that has it. */
function claimNames(closures: Closure[]): Claim[] {
  const taken = new Set<string>();
  const claims = closures.map((closure) => {
    const all = new Set(closure.scopes.flatMap((scope) => Object.keys(scope)));
    const names = [...all].filter((name) => !taken.has(name) && IDENTIFIER.test(name));
    for (const name of names) taken.add(name);
    return { closure, names };
  });
  return claims.filter(({ names }) => names.length > 0);
}

/** Leaves out the names that a parameter or a local variable of the closure's function hides. */
function accessorsFor({ closure, names }: Claim, evaluate: Evaluator): PropertyDescriptorMap {
  const pairs = evaluate(
    `[${names.map((name) => `[() => ${name}, (${name}$) => { ${name} = ${name}$; }]`)}]`,
  );
  const descriptors = pairs.flatMap(([read, set], index) => {
    const get = (): unknown => {
      try {
        return read();
      } catch {
        return undefined; // its declaration has not been reached
      }
    };
    const name = names[index];
    const isOuter = Object.is(get(), closure.scopes.find((scope) => Object.hasOwn(scope, name))?.[name]);
    return isOuter ? [[name, { get, set, enumerable: true, configurable: true }]] : [];
  });
  return Object.fromEntries(descriptors);
}

function* openScope(): Work {
  const closures = yield* gameClosures();
  const claims = claimNames(closures.filter(({ callback }) => canBeStopped(callback)));
  const callbacks = claims.map(({ closure }) => closure.callback);
  const evaluators = callbacks.length > 0 ? yield* ask<[Evaluator?]>("evaluators", callbacks) : [];
  noteOpened();
  // Earlier variables stay, so that a game can still be read while its loop is stopped.
  variables ??= {};
  for (const [index, [evaluate]] of evaluators.entries())
    if (evaluate) Object.defineProperties(variables, accessorsFor(claims[index], evaluate));
  const owner = closures.find(({ self }) => isObject(self))?.self;
  const get = (): unknown => engineCallbacks().find(({ self }) => self)?.self ?? owner;
  if (owner) Object.defineProperty(variables, "this", { get, enumerable: true, configurable: true });
}

/** Makes `scope` ready for code that cannot be run twice. */
export function* prepareScope(): Work {
  if (isStale()) yield* openScope();
}

export function scope(): Record<string, unknown> {
  if (isStale()) retryAfter(openScope);
  if (variables) return variables;
  throw new Refusal(
    "framestep.scope() works in the state and expose options and in eval, where their own source names it",
  );
}
