// Queries, transform feedback and fences. Their results arrive in the tick after they were asked for.

import { hooks, type Work } from "../../core/hooks";
import { RealPromise, realTimeout } from "../../core/real";
import { currentTick, flush } from "../queue";
import { type Answer, type Answers, afterWaitingCalls } from "./answers";
import * as GL from "./enums";
import { withEmptyScissor } from "./screen";
import type { Shadow } from "./shadow";

/** ANY_SAMPLES_PASSED, its CONSERVATIVE form, and TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN. */
const QUERY_TARGETS = [0x8c2f, 0x8d6a, 0x8c88];
const CURRENT_QUERY = 0x8865;
const QUERY_RESULT_AVAILABLE = 0x8867;
const TRANSFORM_FEEDBACK_ACTIVE = 0x8e24;

const SYNC_STATUS = 0x9114;
const UNSIGNALED = 0x9118;
const SIGNALED = 0x9119;
const ALREADY_SIGNALED = 0x911a;
const TIMEOUT_EXPIRED = 0x911b;
const WAIT_FAILED = 0x911d;

/** The queries that have ended and whose results the game may not have yet. */
const ended = new Map<object, { shadow: Shadow; tick: number }>();
let awaiting = false;

/** The browser learns of a result only between tasks. */
function* awaitResults(): Work {
  for (const [query, { shadow, tick }] of ended) {
    if (tick === currentTick()) continue;
    while (isPending(shadow, query)) yield new RealPromise((resolve) => realTimeout(resolve));
    ended.delete(query);
  }
}

function isPending({ context }: Shadow, query: object): boolean {
  return (
    context.call("isQuery", query) &&
    context.call("getQueryParameter", query, QUERY_RESULT_AVAILABLE) === false
  );
}

const watching: Answer = (shadow, _args, native) => {
  const { context } = shadow;
  afterWaitingCalls(shadow, native);
  shadow.watched =
    QUERY_TARGETS.some((target) => context.call("getQuery", target, CURRENT_QUERY)) ||
    context.call("getParameter", TRANSFORM_FEEDBACK_ACTIVE);
};

/**
 * Makes a draw at once. SwiftShader never ends an occlusion query that holds a draw under
 * RASTERIZER_DISCARD, so an empty scissor box discards in its place.
 */
export const watchedDraw: Answer = (shadow, _args, native) => {
  const { context, enabled } = shadow;
  flush(shadow.screen);
  if (!shadow.watched || !enabled.has(GL.RASTERIZER_DISCARD)) return native();
  context.call("disable", GL.RASTERIZER_DISCARD);
  try {
    return withEmptyScissor(context, native);
  } finally {
    context.call("enable", GL.RASTERIZER_DISCARD);
  }
};

const fences = new WeakMap<object, number>();
const isSignaled = (fence: object) => fences.get(fence) !== currentTick();

export const QUERIES: Answers = {
  beginTransformFeedback: watching,
  endTransformFeedback: watching,
  bindTransformFeedback: watching,
  deleteQuery: watching,
  beginQuery(shadow, args, native) {
    ended.delete(args[1]);
    watching(shadow, args, native);
  },
  endQuery(shadow, args, native) {
    const query = QUERY_TARGETS.includes(args[0]) && shadow.context.call("getQuery", args[0], CURRENT_QUERY);
    watching(shadow, args, native);
    if (!query) return;
    ended.set(query, { shadow, tick: currentTick() });
    if (!awaiting) hooks.animate.push(awaitResults);
    awaiting = true;
  },
  getQueryParameter(_shadow, [query], native) {
    const value = native();
    if (value === null || !ended.has(query)) return value;
    return typeof value === "boolean" ? false : 0;
  },
  // Whatever reads a result draws first, so a fence need not wait for anything.
  fenceSync(_shadow, _args, native) {
    const fence = native() as object | null;
    if (fence) fences.set(fence, currentTick());
    return fence;
  },
  waitSync: (_shadow, _args, native) => native(),
  getSyncParameter(_shadow, [fence, name], native) {
    const value = native();
    if (value === null || name !== SYNC_STATUS) return value;
    return isSignaled(fence) ? SIGNALED : UNSIGNALED;
  },
  clientWaitSync(_shadow, [fence], native) {
    if (native() === WAIT_FAILED) return WAIT_FAILED;
    return isSignaled(fence) ? ALREADY_SIGNALED : TIMEOUT_EXPIRED;
  },
};
