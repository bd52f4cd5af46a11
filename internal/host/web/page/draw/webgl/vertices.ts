// The calls that say how vertices are read.

import * as GL from "./enums";
import { type Arguments, type Handler, type Handlers, newFamily, type Shadow } from "./shadow";

/** The keys of a vertex array's settings: one for its indices, then three for each attribute. */
export const ELEMENTS = 0;
const POINTER = 1;
const ENABLED = 2;
const DIVISOR = 3;

function attribute(key: number, valid?: (shadow: Shadow, args: Arguments) => boolean): Handler {
  return (shadow, args) => {
    const index = args[0];
    if (index >= shadow.limit(GL.MAX_VERTEX_ATTRIBS) || (valid && !valid(shadow, args))) return shadow.kept;
    return shadow.settingOf(shadow.vertexArray, 3 * index + key);
  };
}

const BYTE = 0x1400;
const FLOAT = 0x1406;
const HALF_FLOAT = 0x140b;

/** The size of BYTE, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, INT or UNSIGNED_INT, else NaN. */
function integerSize(shadow: Shadow, type: number): number {
  const size = [1, 1, 2, 2, 4, 4][type - BYTE] ?? Number.NaN;
  return size === 4 && !shadow.isWebGL2 ? Number.NaN : size;
}

function isLayout(shadow: Shadow, count: number, unit: number, stride: number, offset: number): boolean {
  const fits = count >= 1 && count <= 4 && stride >= 0 && stride <= 255 && offset >= 0 && offset < 1 << 30;
  return fits && stride % unit === 0 && offset % unit === 0 && Boolean(shadow.buffers.get(GL.ARRAY_BUFFER));
}

function isPointer(shadow: Shadow, args: Arguments): boolean {
  const type = args[2];
  const unit = type === FLOAT ? 4 : type === HALF_FLOAT && shadow.isWebGL2 ? 2 : integerSize(shadow, type);
  return isLayout(shadow, args[1], unit, args[4], args[5]);
}

function isIntegerPointer(shadow: Shadow, args: Arguments): boolean {
  return isLayout(shadow, args[1], integerSize(shadow, args[2]), args[3], args[4]);
}

const CONSTANT_ATTRIBUTE = newFamily();

/** Sets the value that an attribute has while its array is disabled. `length` is that of its list, if it takes one. */
function constant(length?: number): Handler {
  return (shadow, args) => {
    if (length) {
      if (!(args[1]?.length >= length)) return undefined;
      args[1] = Array.from(args[1], Number);
    }
    if (args[0] >= shadow.limit(GL.MAX_VERTEX_ATTRIBS)) return shadow.kept;
    return shadow.setting(CONSTANT_ATTRIBUTE, args[0]);
  };
}

export const ATTRIBUTES: Handlers = {
  vertexAttribPointer: ["uiubil", attribute(POINTER, isPointer)],
  vertexAttribIPointer: ["uiuil", attribute(POINTER, isIntegerPointer)],
  enableVertexAttribArray: ["u", attribute(ENABLED)],
  disableVertexAttribArray: ["u", attribute(ENABLED)],
  vertexAttribDivisor: ["uu", attribute(DIVISOR)],
  vertexAttribI4i: ["uiiii", constant()],
  vertexAttribI4ui: ["uuuuu", constant()],
};
for (const count of [1, 2, 3, 4]) {
  ATTRIBUTES[`vertexAttrib${count}f`] = [`u${"f".repeat(count)}`, constant()];
  ATTRIBUTES[`vertexAttrib${count}fv`] = ["u-", constant(count)];
}
