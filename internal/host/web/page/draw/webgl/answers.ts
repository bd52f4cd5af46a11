// The calls that cannot wait, since they give a result, but need not have everything before them drawn.

import { noteOf } from "../notes";
import { flush } from "../queue";
import * as GL from "./enums";
import { noteLocation } from "./programs";
import { Program } from "./resources";
import { isCapability } from "./settings";
import type { Arguments, Shadow } from "./shadow";

/** Gives the result of a call. `native` makes it, ahead of those that wait. */
export type Answer = (shadow: Shadow, args: Arguments, native: () => unknown) => unknown;
export type Answers = Record<string, Answer>;

/** These neither read nor change anything that a waiting call does, so they are left unpatched. */
export const INDEPENDENT = new Set([
  "attachShader",
  "bindAttribLocation",
  "compileShader",
  "createQuery",
  "createShader",
  "createTransformFeedback",
  "deleteShader",
  "deleteSync",
  "detachShader",
  "getActiveAttrib",
  "getActiveUniform",
  "getActiveUniformBlockName",
  "getActiveUniforms",
  "getAttachedShaders",
  "getAttribLocation",
  "getFragDataLocation",
  "getInternalformatParameter",
  "getProgramInfoLog",
  "getShaderInfoLog",
  "getShaderPrecisionFormat",
  "getShaderSource",
  "getTranslatedShaderSource",
  "getUniformBlockIndex",
  "getUniformIndices",
  "isContextLost",
  "isSync",
  "shaderSource",
  "transformFeedbackVaryings",
]);

export function afterWaitingCalls(shadow: Shadow, native: () => unknown): unknown {
  flush(shadow.screen);
  return native();
}

/** The parameters that games ask for in every frame, by their number. */
const PARAMETERS = new Map<number, (shadow: Shadow) => unknown>([
  [0x8894, (shadow) => shadow.buffers.get(GL.ARRAY_BUFFER)?.native ?? null],
  [0x8895, (shadow) => shadow.vertexArray.elements?.native ?? null],
  [0x8b8d, (shadow) => shadow.program?.native ?? null],
  [0x8ca6, (shadow) => shadow.drawFramebuffer.native],
  [0x8ca7, (shadow) => shadow.renderbuffer?.native ?? null],
  [0x84e0, (shadow) => GL.TEXTURE0 + shadow.unit],
  [0x8069, (shadow) => shadow.textures[shadow.textureSlot(GL.TEXTURE_2D)]?.native ?? null],
  [0x85b5, (shadow) => (shadow.isWebGL2 ? shadow.vertexArray.native : undefined)],
  [
    0x0ba2,
    ({ viewport }) =>
      viewport?.every((value) => Math.abs(value) <= 4096) ? Int32Array.from(viewport) : undefined,
  ],
  [0x0c10, ({ scissor }) => scissor && Int32Array.from(scissor)],
]);

let constants: Set<unknown> | undefined;

function isConstant(shadow: Shadow, name: number): boolean {
  if (!constants) {
    const owner = (globalThis.WebGL2RenderingContext ?? shadow.context.target) as unknown as Record<
      string,
      unknown
    >;
    constants = new Set();
    for (const key in owner) {
      if (/^(MAX_|ALIASED_)|VERSION$|^(VENDOR|RENDERER)$/.test(key)) constants.add(owner[key]);
    }
  }
  return constants.has(name);
}

const getParameter: Answer = (shadow, [name], native) => {
  if (isCapability(shadow, name)) return shadow.enabled.has(name);
  const known = PARAMETERS.get(name)?.(shadow);
  if (known !== undefined) return known;
  return isConstant(shadow, name) ? native() : afterWaitingCalls(shadow, native);
};

const COMPLETION_STATUS = 0x91b1;

/** Asking for anything else waits for the compiler, so a game may as well be told that it is done. */
const compiledParameter: Answer = (_shadow, args, native) => {
  const value = native();
  return args[1] === COMPLETION_STATUS && value === false ? true : value;
};

export const ANSWERS: Answers = {
  getParameter,
  getShaderParameter: compiledParameter,
  getProgramParameter: compiledParameter,
  isEnabled: (shadow, [name], native) =>
    isCapability(shadow, name) ? shadow.enabled.has(name) : afterWaitingCalls(shadow, native),
  getContextAttributes(shadow, _args, native) {
    const attributes = native() as WebGLContextAttributes | null;
    if (attributes) attributes.preserveDrawingBuffer = shadow.screen.preserves;
    return attributes;
  },
  linkProgram(shadow, [object], native) {
    const program = shadow.find(object, Program);
    // No call that waits can have used a program that nobody has asked about since its last link.
    if (!program || program.executable) flush(shadow.screen);
    native();
    if (!program) return;
    program.executable = undefined;
    program.settings.length = 0;
    shadow.drawEffect = undefined;
  },
  getUniformLocation(shadow, [object, name], native) {
    const location = native() as object | null;
    const program = noteOf(object);
    if (location && program instanceof Program && program.owner === shadow)
      noteLocation(program, `${name}`, location);
    return location;
  },
};
