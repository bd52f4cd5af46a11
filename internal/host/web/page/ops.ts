// Carries out the host's operations.

import { catchUp, isLagging } from "./animation/lagging";
import { hasError, hasEscapes, takeOutbox } from "./core/events";
import type { Work } from "./core/hooks";
import { Refusal, UnknownName } from "./core/lookup";
import { drive } from "./core/pump";
import { parse, RealPromise, realNow, realTimeout, stringify } from "./core/real";
import { world } from "./core/world";
import { takeLostContext } from "./draw/webgl/screen";
import { deliverInput, type Input } from "./input";
import { isLocked } from "./input/lock";
import { isHoverStale } from "./input/mouse";
import { mouse } from "./input/pointer";
import { expectUnseenRequests, markRequests } from "./loads/signals";
import { readings, unnoticed } from "./readings";
import { pictureOfLayer } from "./screen/layers";
import { currentFit } from "./screen/viewport";
import { runCode } from "./state/code";
import { decode } from "./state/decode";
import { encodeOrLarge } from "./state/encode";
import { type Exposed, expose, exposed } from "./state/expose";
import { expireInspection, prepareFor, withRetries } from "./state/inspect";
import { chosenView } from "./state/own";
import { readState, type State } from "./state/state";
import { type CallKind, calls } from "./state/vocabulary";
import { look, rest, runBoot, runTick } from "./tick";
import { describeThrown } from "./window/logs";
import { pageLoaded, takeDeparture, wantedDeparture } from "./window/navigation";

export interface Op {
  op: "boot" | "step" | "input" | "rest" | "read" | "eval" | "await" | "look" | "catchUp" | CallKind;
  to: number;
  name: string;
  source: string;
  args?: unknown[];
  path?: string[];
  budget?: number;
  page: Input;
}

/** The largest budget, as in package value. */
const LIMIT = 1 << 21;
/** A long step answers this often, so that the host can tell it from a tick that hangs. */
const SLICE_MS = 200;
/** How long eval waits in real time for a promise that the agent knows nothing of. */
const PATIENCE_MS = 2000;
/** The same where the promise may well depend on something outside the game. */
const OUTSIDE_PATIENCE_MS = 12_000;

/** The game's code at work, which may end at once or later. */
interface Call {
  ended: Promise<void>;
  /** The JSON of its result, once it has ended. */
  result?: string;
}

let state: State | undefined;
let lastCall: Call | undefined;

function failure(error: unknown): string {
  if (error instanceof UnknownName)
    return stringify({ error: error.message, wrong: error.wrong, names: error.names });
  if (error instanceof Refusal) return stringify({ error: error.message });
  const { message, stack } = describeThrown(error);
  return stringify({ error: message || "an error with no message", stack });
}

function attempt(encoded: () => string): string {
  try {
    return `{"value":${encoded()}}`;
  } catch (error) {
    return failure(error);
  }
}

function argsOf(op: Op): never[] {
  return (op.args ?? []).map(decode) as never[];
}

function read(op: Op): string {
  if (op.name !== "state") return encodeOrLarge(readings[op.name](...argsOf(op)), LIMIT, LIMIT);
  state ??= readState();
  return state(op.path ?? [], op.budget ?? 0, LIMIT);
}

function forgetState(): void {
  state = undefined;
}

function startCall(run: () => unknown): Call {
  const call: Call = { ended: RealPromise.resolve() };
  const succeed = (value: unknown): void => {
    call.result = attempt(() => encodeOrLarge(value, LIMIT, LIMIT, chosenView(value)));
  };
  const fail = (error: unknown): void => {
    call.result = failure(error);
  };
  try {
    const value = run();
    if (typeof (value as Promise<unknown>)?.then === "function")
      call.ended = RealPromise.resolve(value).then(succeed, fail);
    else succeed(value);
  } catch (error) {
    fail(error);
  }
  return call;
}

/** Gives a promise from eval all that it can get while no game time passes. */
function* finishWithoutTicks(call: Call, source: string): Work {
  const patience = (): number =>
    hasEscapes() || /\bimport\s*\(/.test(source) ? OUTSIDE_PATIENCE_MS : PATIENCE_MS;
  const hasEnded = (): boolean => call.result !== undefined;
  for (let waited = 0; !hasEnded() && waited < patience(); waited += 20) {
    yield* runBoot(hasEnded);
    if (!hasEnded()) yield RealPromise.race([call.ended, new RealPromise((wake) => realTimeout(wake, 20))]);
  }
  const advice = "Start it without returning it, and wait for its effect with until().";
  call.result ??= failure(new Refusal(`the promise cannot settle while game time stands still. ${advice}`));
}

function* boot(results: string[]): Work {
  yield pageLoaded;
  expectUnseenRequests();
  yield* runBoot();
  const { config } = world;
  yield* prepareFor(config.expose);
  const offer = startCall(() => {
    if (config.expose && !wantedDeparture()) expose(runCode(config.expose) as Exposed);
    if (config.isRateOpen && exposed.hz) config.hz = exposed.hz;
    return config.hz;
  });
  results.push(offer.result as string);
  expireInspection();
  yield* rest();
}

/** Tells whether the host must act before the game goes on. */
function needsHost(): boolean {
  mouse.isRefreshing ||= isHoverStale();
  return mouse.isRefreshing || wantedDeparture() !== undefined;
}

/** Carries out `op`, and tells whether it is done. */
function* perform(
  op: Op,
  results: string[],
  sliceEnd: number,
): Generator<Promise<unknown> | undefined, boolean, void> {
  const isCall = op.op in calls || op.op === "await";
  const isGamesOwn = isCall || (op.op === "read" && !(op.name === "state" && world.config.state));
  if (exposed.answer && isGamesOwn) {
    state = undefined;
    results.push(exposed.answer(stringify(op)));
    return true;
  }
  if (op.op === "read") {
    results.push(yield* withRetries(() => attempt(() => unnoticed(() => read(op))), forgetState));
    return true;
  }
  if (op.op === "look") {
    exposed.draw?.(op.name ?? "");
    yield* look();
    document.documentElement?.getBoundingClientRect(); // layout asks for the images and fonts that it needs
    if (op.name) results.push(attempt(() => stringify(pictureOfLayer(op.name))));
    return true;
  }
  if (op.op === "catchUp") {
    catchUp();
    return true;
  }
  forgetState();
  expireInspection();
  switch (op.op) {
    case "step":
      while (world.tick < op.to && !(world.config.stopOnError && hasError())) {
        yield* runTick();
        if (world.tick < op.to && (needsHost() || realNow() > sliceEnd)) return false;
      }
      break;
    case "boot":
      yield* boot(results);
      break;
    case "input":
      yield* deliverInput(op.page);
      yield* rest();
      break;
    case "rest":
      yield* rest();
      break;
    case "eval": {
      yield* prepareFor(op.source, op.args);
      const call = startCall(() => runCode(op.source, argsOf(op)));
      yield* rest();
      yield* finishWithoutTicks(call, op.source);
      expireInspection();
      results.push(call.result as string);
      break;
    }
    case "call":
    case "scenario":
    case "check":
    case "load": {
      const run = calls[op.op];
      yield* prepareFor(world.config.expose, [op.name, ...(op.args ?? [])]);
      lastCall = startCall(() => run(op.name, argsOf(op)));
      expireInspection();
      yield* rest();
      results.push(lastCall.result ?? '{"pending":true}');
      break;
    }
    case "await":
      results.push(lastCall?.result ?? (lastCall ? '{"pending":true}' : '{"value":{"$":"undefined"}}'));
  }
  return true;
}

/** Carries out a list of ops until the host must act. The list and the reply are JSON. */
export async function run(request: string): Promise<string> {
  const ops: Op[] = parse(request);
  const results: string[] = [];
  const sliceEnd = realNow() + SLICE_MS;
  let done = 0;
  function* work(): Work {
    for (const op of ops) {
      const isDone = yield* perform(op, results, sliceEnd);
      if (isDone) done++;
      const hasChanged = !["read", "look", "catchUp"].includes(op.op) && op.page?.kind !== "refreshed";
      if (!isDone || (hasChanged && needsHost())) return;
    }
  }
  await drive(work());
  markRequests();
  const { events, claimed } = takeOutbox();
  const status = {
    tick: world.tick,
    done,
    claimed,
    fit: currentFit(),
    locked: isLocked(),
    lagging: isLagging(),
    lostContext: takeLostContext(),
    refreshHover: mouse.isRefreshing,
    departure: takeDeparture(),
  };
  return `{"results":[${results}],"events":[${events}],${stringify(status).slice(1)}`;
}
