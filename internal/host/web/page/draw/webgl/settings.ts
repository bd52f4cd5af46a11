// The calls that set a piece of a WebGL context's own state.

import * as GL from "./enums";
import { type Arguments, type Handler, type Handlers, newFamily, type Shadow } from "./shadow";

type Check = (args: Arguments, shadow: Shadow) => boolean;

interface Options {
  /** Whether the call is sure to succeed. One that is not is never dropped. */
  valid?: Check;
  /** Whether the first argument picks one of several pieces of state. */
  keyed?: boolean;
  note?: (shadow: Shadow, args: Arguments) => void;
}

function sets({ valid, keyed, note }: Options = {}): Handler {
  const family = newFamily();
  return (shadow, args) => {
    if (valid && !valid(args, shadow)) return shadow.kept;
    note?.(shadow, args);
    return shadow.setting(family, keyed ? args[0] : 0);
  };
}

const between = (value: number, first: number, last: number) => value >= first && value <= last;

const isFace = (value: number) => value === GL.FRONT || value === GL.BACK || value === GL.FRONT_AND_BACK;
/** NEVER to ALWAYS. */
const isComparison = (value: number) => between(value, 0x200, 0x207);
/** ZERO, ONE, and SRC_COLOR to ONE_MINUS_DST_COLOR: those that are valid in any combination. */
const isFactor = (value: number) => value <= 1 || between(value, 0x300, 0x307);
const hasSize: Check = (args) => args[2] >= 0 && args[3] >= 0;

/** FUNC_ADD, FUNC_SUBTRACT and FUNC_REVERSE_SUBTRACT, then MIN and MAX. */
const areEquations: Check = (args, shadow) =>
  args.every(
    (value) =>
      [0x8006, 0x800a, 0x800b].includes(value) || (shadow.isWebGL2 && between(value, 0x8007, 0x8008)),
  );

/** ZERO, KEEP, REPLACE, INCR, DECR, INVERT, INCR_WRAP and DECR_WRAP. */
const STENCIL_OPERATIONS = new Set([0, 0x1e00, 0x1e01, 0x1e02, 0x1e03, 0x150a, 0x8507, 0x8508]);
const isStencilOperation = (value: number) => STENCIL_OPERATIONS.has(value);

/** With BLEND, CULL_FACE, POLYGON_OFFSET_FILL, SAMPLE_ALPHA_TO_COVERAGE and SAMPLE_COVERAGE. */
const CAPABILITIES = new Set([
  GL.DEPTH_TEST,
  GL.STENCIL_TEST,
  GL.SCISSOR_TEST,
  GL.DITHER,
  0xbe2,
  0xb44,
  0x8037,
  0x809e,
  0x80a0,
]);

export function isCapability(shadow: Shadow, name: number): boolean {
  return CAPABILITIES.has(name) || (name === GL.RASTERIZER_DISCARD && shadow.isWebGL2);
}

const CAPABILITY = newFamily();

function switches(on: boolean): Handler {
  return (shadow, [name]) => {
    if (!isCapability(shadow, name)) return shadow.kept;
    if (on) shadow.enabled.add(name);
    else shadow.enabled.delete(name);
    if (name === GL.DEPTH_TEST || name === GL.STENCIL_TEST) shadow.drawEffect = undefined;
    return shadow.setting(CAPABILITY, name);
  };
}

function noteStencilMask({ clearing }: Shadow, face: number, mask: number): void {
  if (face !== GL.BACK) clearing.frontStencilMask = mask;
  if (face !== GL.FRONT) clearing.backStencilMask = mask;
}

const PIXEL_STORE = newFamily();
const PACK_ALIGNMENT = 0xd05;
const UNPACK_ALIGNMENT = 0xcf5;
const UNPACK_COLORSPACE_CONVERSION = 0x9243;
const BROWSER_DEFAULT = 0x9244;
/** UNPACK_FLIP_Y_WEBGL and UNPACK_PREMULTIPLY_ALPHA_WEBGL. */
const PIXEL_FLAGS = [0x9240, 0x9241];
/** The row lengths, image heights and skips of WebGL 2. */
const PIXEL_LENGTHS = [0xcf2, 0xcf3, 0xcf4, 0xd02, 0xd03, 0xd04, 0x806d, 0x806e];

const pixelStorei: Handler = (shadow, [name, value]) => {
  const valid =
    PIXEL_FLAGS.includes(name) ||
    ((name === PACK_ALIGNMENT || name === UNPACK_ALIGNMENT) && [1, 2, 4, 8].includes(value)) ||
    (name === UNPACK_COLORSPACE_CONVERSION && (value === GL.NONE || value === BROWSER_DEFAULT)) ||
    (shadow.isWebGL2 && PIXEL_LENGTHS.includes(name) && value >= 0);
  if (!valid) return shadow.kept;
  if (shadow.pixelStore.get(name) !== value) shadow.pixelStoreText = undefined;
  shadow.pixelStore.set(name, value);
  return shadow.setting(PIXEL_STORE, name, shadow.selectors);
};

export const SETTINGS: Handlers = {
  enable: ["u", switches(true)],
  disable: ["u", switches(false)],
  pixelStorei: ["ui", pixelStorei],
  blendColor: ["ffff", sets()],
  blendEquation: ["u", sets({ valid: areEquations })],
  blendEquationSeparate: ["uu", sets({ valid: areEquations })],
  blendFunc: ["uu", sets({ valid: (args) => args.every(isFactor) })],
  blendFuncSeparate: ["uuuu", sets({ valid: (args) => args.every(isFactor) })],
  cullFace: ["u", sets({ valid: (args) => isFace(args[0]) })],
  frontFace: ["u", sets({ valid: (args) => between(args[0], 0x900, 0x901) })],
  depthFunc: ["u", sets({ valid: (args) => isComparison(args[0]) })],
  depthRange: ["ff", sets({ valid: (args) => args[0] <= args[1] })],
  lineWidth: ["f", sets({ valid: (args) => Math.fround(args[0]) > 0 })],
  polygonOffset: ["ff", sets()],
  sampleCoverage: ["fb", sets()],
  stencilFunc: ["uiu", sets({ valid: (args) => isComparison(args[0]) })],
  stencilFuncSeparate: [
    "uuiu",
    sets({ keyed: true, valid: (args) => isFace(args[0]) && isComparison(args[1]) }),
  ],
  stencilOp: ["uuu", sets({ valid: (args) => args.every(isStencilOperation) })],
  stencilOpSeparate: [
    "uuuu",
    sets({ keyed: true, valid: (args) => isFace(args[0]) && args.slice(1).every(isStencilOperation) }),
  ],
  stencilMask: ["u", sets({ note: (shadow, args) => noteStencilMask(shadow, GL.FRONT_AND_BACK, args[0]) })],
  stencilMaskSeparate: [
    "uu",
    sets({
      keyed: true,
      valid: (args) => isFace(args[0]),
      note: (shadow, args) => noteStencilMask(shadow, args[0], args[1]),
    }),
  ],
  viewport: ["iiii", sets({ valid: hasSize, note: noteViewport })],
  scissor: ["iiii", sets({ valid: hasSize, note: noteScissor })],
  clearColor: ["ffff", sets({ note: noteClearing("color", (args) => args) })],
  clearDepth: ["f", sets({ note: noteClearing("depth", (args) => args[0]) })],
  clearStencil: ["i", sets({ note: noteClearing("stencil", (args) => args[0]) })],
  depthMask: ["b", sets({ note: noteClearing("depthMask", (args) => args[0]) })],
  colorMask: ["bbbb", sets({ note: noteColorMask })],
};

function noteViewport(shadow: Shadow, args: Arguments): void {
  shadow.viewport = args;
}

function noteScissor(shadow: Shadow, args: Arguments): void {
  shadow.scissor = args;
}

function noteColorMask({ clearing }: Shadow, args: Arguments): void {
  clearing.colorMask = args;
  if (clearing.indexedMasks.length > 0) clearing.indexedMasks = [];
}

function noteClearing<K extends keyof Shadow["clearing"]>(
  name: K,
  pick: (args: Arguments) => Shadow["clearing"][K],
): Options["note"] {
  return (shadow, args) => {
    shadow.clearing[name] = pick(args);
  };
}
