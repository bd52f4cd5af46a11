// The calls that bind and fill buffers.

import { copyBytes, MOST_COPIED_BYTES } from "./call";
import { type Effect, NOTHING, Setting } from "./effects";
import * as GL from "./enums";
import { Buffer, VertexArray } from "./resources";
import { type Arguments, type Handler, type Handlers, newFamily, type Shadow } from "./shadow";
import { ELEMENTS } from "./vertices";

const WEBGL2_TARGETS = [
  GL.UNIFORM_BUFFER,
  GL.COPY_READ_BUFFER,
  GL.COPY_WRITE_BUFFER,
  GL.PIXEL_PACK_BUFFER,
  GL.PIXEL_UNPACK_BUFFER,
  GL.TRANSFORM_FEEDBACK_BUFFER,
];

/** Whether WebGL lets `buffer` be bound to `target`. Indices and other data never share a buffer. */
function canBind(shadow: Shadow, target: number, buffer: Buffer | null): boolean {
  const indices = target === GL.ELEMENT_ARRAY_BUFFER;
  if (!indices && target !== GL.ARRAY_BUFFER && !(shadow.isWebGL2 && WEBGL2_TARGETS.includes(target)))
    return false;
  if (!buffer?.target || target === GL.COPY_READ_BUFFER || target === GL.COPY_WRITE_BUFFER) return true;
  return indices === (buffer.target === GL.ELEMENT_ARRAY_BUFFER);
}

/** Notes a binding that succeeds. Says whether that is all it does, which a buffer's first is not. */
function noteBinding(shadow: Shadow, target: number, buffer: Buffer | null): boolean {
  if (target === GL.ELEMENT_ARRAY_BUFFER) shadow.vertexArray.elements = buffer;
  else shadow.buffers.set(target, buffer);
  if (buffer && target === GL.TRANSFORM_FEEDBACK_BUFFER) buffer.captures = true;
  if (!buffer || buffer.target) return target !== GL.TRANSFORM_FEEDBACK_BUFFER;
  buffer.target = target;
  return false;
}

const BUFFER_BINDING = newFamily();
const INDEXED_BINDING = newFamily();
const VERTEX_ARRAY_BINDING = newFamily();

const bindBuffer: Handler = (shadow, args) => {
  const target = args[0];
  const buffer = shadow.find(args[1], Buffer);
  if (buffer === undefined) return undefined;
  if (!canBind(shadow, target, buffer) || !noteBinding(shadow, target, buffer)) return shadow.kept;
  if (target !== GL.ELEMENT_ARRAY_BUFFER) return shadow.setting(BUFFER_BINDING, target, shadow.selectors);
  const { settings } = shadow.vertexArray;
  settings[ELEMENTS] ??= new Setting(shadow.bindings, [shadow.selectors]);
  return settings[ELEMENTS];
};

/** It also sets the target's general binding, which makes it a selector. */
const bindIndexed: Handler = (shadow, [target, index, object, offset = 0, size = 1]) => {
  const buffer = shadow.find(object, Buffer);
  if (buffer === undefined) return undefined;
  const uniforms = target === GL.UNIFORM_BUFFER;
  const valid =
    (uniforms || target === GL.TRANSFORM_FEEDBACK_BUFFER) &&
    index <
      shadow.limit(uniforms ? GL.MAX_UNIFORM_BUFFER_BINDINGS : GL.MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS) &&
    offset >= 0 &&
    offset % (uniforms ? shadow.limit(GL.UNIFORM_BUFFER_OFFSET_ALIGNMENT) : 4) === 0 &&
    (size > 0 || !buffer) &&
    canBind(shadow, target, buffer);
  if (!valid || !noteBinding(shadow, target, buffer)) return shadow.kept;
  return shadow.setting(INDEXED_BINDING, index, shadow.selectors);
};

const bindVertexArray: Handler = (shadow, args) => {
  const array = shadow.find(args[0], VertexArray);
  if (array === undefined) return undefined;
  shadow.vertexArray = array ?? shadow.defaultVertexArray;
  if (!array || array.target) return shadow.setting(VERTEX_ARRAY_BINDING, 0, shadow.selectors);
  array.target = GL.ARRAY_BUFFER;
  return shadow.kept;
};

/** Writes the bytes from `start` to `end`. With an `end` of infinity it allocates the buffer. */
class Upload implements Effect {
  readonly paints = false;

  constructor(
    private readonly buffer: Buffer,
    private readonly start: number,
    private readonly end: number,
  ) {}

  matters(): boolean {
    const { buffer } = this;
    const ranges = buffer.replacedRanges;
    if (buffer.allocation.dead) return false;
    if (this.end === Number.POSITIVE_INFINITY) {
      buffer.allocation.overwrite();
    } else {
      if (!buffer.uploads.dead) ranges.length = 0;
      if (!addRange(ranges, this.start, this.end)) return false;
      buffer.uploads.overwrite();
    }
    for (const scope of buffer.owner.addressing) scope.read();
    return true;
  }
}

const MOST_RANGES = 64;

/** Adds a range to ones that do not touch one another, and says whether any of it was new. */
function addRange(ranges: number[], from: number, to: number): boolean {
  let start = from;
  let end = to;
  for (let index = ranges.length - 2; index >= 0; index -= 2) {
    if (ranges[index] <= from && to <= ranges[index + 1]) return false;
    if (ranges[index] > to || from > ranges[index + 1]) continue;
    start = Math.min(start, ranges[index]);
    end = Math.max(end, ranges[index + 1]);
    ranges.splice(index, 2);
  }
  if (ranges.length < 2 * MOST_RANGES) ranges.push(start, end);
  return true;
}

function boundBuffer(shadow: Shadow, target: number): Buffer | null | undefined {
  return target === GL.ELEMENT_ARRAY_BUFFER ? shadow.vertexArray.elements : shadow.buffers.get(target);
}

/** The bytes that an upload's arguments name, or undefined if they name none. WebGL 2 may add an offset and a length. */
function bytesOf(shadow: Shadow, args: Arguments, at: number): [ArrayBufferLike, number, number] | undefined {
  const data = args[at];
  const ranged = shadow.isWebGL2 && args.length > 3;
  if (!ArrayBuffer.isView(data)) {
    const whole = !ranged && /ArrayBuffer]$/.test(Object.prototype.toString.call(data));
    return whole ? [data, 0, data.byteLength] : undefined;
  }
  if (!ranged) return [data.buffer, data.byteOffset, data.byteLength];
  const unit = (data as Uint8Array).BYTES_PER_ELEMENT ?? 1;
  const start = (args[3] >>> 0) * unit;
  const size = (args[4] >>> 0) * unit || data.byteLength - start;
  return size >= 0 && start + size <= data.byteLength
    ? [data.buffer, data.byteOffset + start, size]
    : undefined;
}

/** Replaces the data among the arguments with a copy, unless there is none or too much. */
function copyData(
  shadow: Shadow,
  args: Arguments,
  at: number,
  bytes: [ArrayBufferLike, number, number],
): boolean {
  const size = bytes[2];
  if (size === 0 || size > MOST_COPIED_BYTES) return false;
  shadow.bytes = copyBytes(...bytes);
  args[at] = shadow.bytes.subarray(0, size);
  args.length = 3;
  return true;
}

/** STREAM_DRAW, STATIC_DRAW and DYNAMIC_DRAW, each followed in WebGL 2 by its READ and COPY. */
function isUsage(shadow: Shadow, usage: number): boolean {
  return usage >= 0x88e0 && usage <= 0x88ea && usage % 4 <= (shadow.isWebGL2 ? 2 : 0);
}

const bufferData: Handler = (shadow, args) => {
  const buffer = boundBuffer(shadow, args[0]);
  if (!buffer || !isUsage(shadow, args[2])) return undefined;
  const bytes = bytesOf(shadow, args, 1);
  const size = bytes ? bytes[2] : args[1];
  // Until the size is known again, every later upload is made at once.
  buffer.size = Number.isInteger(size) ? size : 0;
  if (bytes ? size > 0 && !copyData(shadow, args, 1, bytes) : !isPlainSize(size, args)) return undefined;
  if (size === 0) args.splice(1, args.length, 0, args[2]);
  return buffer.captures ? shadow.kept : new Upload(buffer, 0, Number.POSITIVE_INFINITY);
};

function isPlainSize(size: unknown, args: Arguments): boolean {
  return args.length === 3 && Number.isInteger(size) && (size as number) >= 0 && (size as number) < 1 << 28;
}

const bufferSubData: Handler = (shadow, args) => {
  const buffer = boundBuffer(shadow, args[0]);
  const start = args[1];
  const bytes = bytesOf(shadow, args, 2);
  if (!buffer || !bytes || start < 0 || start + bytes[2] > buffer.size) return undefined;
  if (bytes[2] === 0) return NOTHING;
  if (!copyData(shadow, args, 2, bytes)) return undefined;
  return buffer.captures ? shadow.kept : new Upload(buffer, start, start + bytes[2]);
};

export const BUFFERS: Handlers = {
  bindBuffer: ["u-", bindBuffer],
  bindBufferBase: ["uu-", bindIndexed],
  bindBufferRange: ["uu-ll", bindIndexed],
  bindVertexArray: ["-", bindVertexArray],
  bufferData: ["u-u", bufferData],
  bufferSubData: ["ul-", bufferSubData],
};
