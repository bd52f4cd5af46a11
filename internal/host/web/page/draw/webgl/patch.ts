// Routes the methods of WebGL contexts and their extensions. One that is not known is made at once,
// after all that wait.

import { type AnyFunction, patch, patchSetter } from "../../core/patch";
import { nativesOf } from "../natives";
import { flush } from "../queue";
import type { Canvas, Surface } from "../surface";
import { ANSWERS, type Answer, type Answers, afterWaitingCalls, INDEPENDENT } from "./answers";
import { BUFFERS } from "./buffers";
import { DRAWING } from "./drawing";
import { NOTHING } from "./effects";
import { FRAMEBUFFERS } from "./framebuffers";
import { CREATIONS, DELETIONS } from "./lifetimes";
import { PROGRAMS } from "./programs";
import { QUERIES, watchedDraw } from "./queries";
import { Screen } from "./screen";
import { SETTINGS } from "./settings";
import type { Arguments, Handlers, Shadow } from "./shadow";
import { readsExpired } from "./targets";
import { TEXTURES } from "./textures";
import { ATTRIBUTES } from "./vertices";

/** By context or extension. */
const screens = new WeakMap<object, Screen>();
let lastReceiver: object | undefined;
let lastScreen: Screen | undefined;

/** Undefined if the context is lost, or `receiver` is none. */
function shadowOf(receiver: object): Shadow | undefined {
  if (receiver !== lastReceiver) {
    lastReceiver = receiver;
    lastScreen = screens.get(receiver);
  }
  if (!lastScreen || (lastScreen.lost && lastScreen.stillLost())) return undefined;
  return lastScreen.shadow;
}

export function adoptWebGL(
  canvas: Canvas,
  context: object,
  options: WebGLContextAttributes | undefined,
): Surface {
  const screen = new Screen(canvas, context, Boolean(options?.preserveDrawingBuffer));
  screens.set(context, screen);
  return screen;
}

/** These measure real time, or draw to several layers at once. */
const HIDDEN_EXTENSIONS = /^(EXT_disjoint_timer_query|OVR_multiview|WEBGL_shader_pixel_local_storage)/i;

const MOST_INDEXED_MASKS = 64;

const patched = new WeakSet<object>();

const EXTENSIONS: Answers = {
  getSupportedExtensions: (_shadow, _args, native) =>
    (native() as string[] | null)?.filter((name) => !HIDDEN_EXTENSIONS.test(name)) ?? null,
  getExtension(shadow, args, native) {
    const name = `${args[0]}`.toLowerCase();
    if (HIDDEN_EXTENSIONS.test(name)) return null;
    // An extension can make a waiting call valid, or a framebuffer complete.
    if (!shadow.extensions.has(name)) flush(shadow.screen);
    const extension = native() as object | null;
    if (!extension) return null;
    shadow.extensions.add(name);
    screens.set(extension, shadow.screen);
    patchWebGL(Object.getPrototypeOf(extension));
    return extension;
  },
  loseContext(shadow, _args, native) {
    afterWaitingCalls(shadow, native);
    shadow.screen.lost = true;
  },
  colorMaski(shadow, _args, native) {
    afterWaitingCalls(shadow, native);
    shadow.clearing.indexedMasks = [...shadow.clearing.indexedMasks.slice(-MOST_INDEXED_MASKS), native];
  },
  drawingBufferStorage(shadow, [, width, height], native) {
    shadow.screen.resize(native);
    shadow.screenStore.reallocated(width, height);
  },
};

const atOnce: Answer = (shadow, _args, native) => afterWaitingCalls(shadow, native);

const reading: Answer = (shadow, _args, native) => {
  flush(shadow.screen);
  return readsExpired(shadow) ? shadow.screen.withBlankBuffers(native) : native();
};

function generalAnswer(name: string): Answer {
  if (/^(readPixels|copyTex|blit)/.test(name)) return reading;
  return /^(draw|multiDraw)(Arrays|Elements|RangeElements)/.test(name) ? watchedDraw : atOnce;
}

export function patchWebGL(prototype: object): void {
  if (patched.has(prototype)) return;
  patched.add(prototype);
  const handlers = {
    ...SETTINGS,
    ...BUFFERS,
    ...ATTRIBUTES,
    ...PROGRAMS,
    ...TEXTURES,
    ...FRAMEBUFFERS,
    ...DRAWING,
    ...DELETIONS,
  };
  const answers = { ...ANSWERS, ...CREATIONS, ...QUERIES, ...EXTENSIONS };
  const { methods, setters } = nativesOf(prototype);
  for (const method of Object.keys(methods)) {
    const name = method.replace(/(ANGLE|OES|EXT|WEBGL)$/, "");
    if (INDEPENDENT.has(name)) continue;
    const answer = answers[name] ?? generalAnswer(name);
    patch(prototype as Record<string, AnyFunction>, method, (native) => {
      const answering = answeringWith(answer, native);
      return handlers[name] ? deferring(handlers[name], native, answering) : answering;
    });
  }
  for (const name of Object.keys(setters)) {
    patchSetter(prototype as Record<string, unknown>, name, (context, value, native) => {
      const shadow = shadowOf(context);
      // three.js sets a colour space in every frame, nearly always to what it is.
      if (shadow && shadow.context.get(name) !== value) flush(shadow.screen);
      native(context, value);
    });
  }
}

function answeringWith(answer: Answer, native: AnyFunction): AnyFunction {
  const required = native.length;
  return function (this: object, ...args: Arguments) {
    const shadow = shadowOf(this);
    if (!shadow || args.length < required) return native.apply(this, args);
    return answer(shadow, args, () => native.apply(this, args));
  };
}

function deferring(
  [types, handler]: Handlers[string],
  native: AnyFunction,
  otherwise: AnyFunction,
): AnyFunction {
  const required = Math.max(native.length, types.length);
  const letters = Array.from(types, (letter) => letter.charCodeAt(0));
  return function (this: object, ...args: Arguments) {
    const shadow = shadowOf(this);
    if (!shadow || args.length < required) return native.apply(this, args);
    convert(args, letters);
    const effect = handler(shadow, args);
    if (effect === NOTHING) return;
    if (effect && !shadow.watched) return shadow.defer(native, this, args, effect);
    shadow.bytes = undefined;
    if (effect) flush(shadow.screen);
    effect?.prepare?.();
    return otherwise.apply(this, args);
  };
}

const [UNSIGNED, INTEGER, LONG, FLOAT, BOOLEAN] = Array.from("uilfb", (letter) => letter.charCodeAt(0));

function convert(args: Arguments, letters: number[]): void {
  for (let index = 0; index < letters.length; index++) {
    const letter = letters[index];
    const value = args[index];
    if (letter === UNSIGNED) args[index] = value >>> 0;
    else if (letter === INTEGER) args[index] = value | 0;
    else if (letter === BOOLEAN) args[index] = Boolean(value);
    else if (letter === FLOAT && typeof value !== "number") args[index] = +value;
    else if (letter === LONG) args[index] = Number.isFinite(+value) ? Math.trunc(value) : 0;
  }
}
