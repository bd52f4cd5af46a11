// The calls that choose a program and set its uniforms.

import { noteOf, setNote } from "../notes";
import { NOTHING, Setting } from "./effects";
import * as GL from "./enums";
import { type Executable, Program, type Sampler, Uniform } from "./resources";
import { type Arguments, type Handler, type Handlers, newFamily, type Shadow } from "./shadow";

const LINK_STATUS = 0x8b82;
const ACTIVE_UNIFORMS = 0x8b86;
const ACTIVE_UNIFORM_BLOCKS = 0x8a36;

/** The types of the samplers that read each kind of texture: float, shadow, integer and unsigned. */
const SAMPLER_TYPES = new Map([
  [GL.TEXTURE_2D, [0x8b5e, 0x8b62, 0x8dca, 0x8dd2]],
  [GL.TEXTURE_CUBE_MAP, [0x8b60, 0x8dc5, 0x8dcc, 0x8dd4]],
  [GL.TEXTURE_3D, [0x8b5f, 0x8dcb, 0x8dd3]],
  [GL.TEXTURE_2D_ARRAY, [0x8dc1, 0x8dc4, 0x8dcf, 0x8dd7]],
]);

/** Splits "lights[2]" into the array's name and the index. */
function splitName(name: string): [string, number] {
  const match = /^(.*)\[(\d+)]$/.exec(name);
  return match ? [match[1], Number(match[2])] : [name, 0];
}

export function executableOf(program: Program): Executable {
  if (program.executable) return program.executable;
  const { context } = program.owner;
  const linked = context.call("getProgramParameter", program.native, LINK_STATUS) === true;
  const count = linked ? context.call("getProgramParameter", program.native, ACTIVE_UNIFORMS) : 0;
  const samplers = new Map<string, Sampler>();
  for (let index = 0; index < count; index++) {
    const { name, type, size } = context.call("getActiveUniform", program.native, index) as WebGLActiveInfo;
    for (const [target, types] of SAMPLER_TYPES) {
      if (types.includes(type)) samplers.set(splitName(name)[0], { target, units: new Array(size).fill(0) });
    }
  }
  program.executable = { linked, samplers, uniforms: new Map() };
  return program.executable;
}

/** Every location of one name stands for the same uniform, since some games ask for it in each frame. */
export function noteLocation(program: Program, name: string, location: object): void {
  const executable = executableOf(program);
  let uniform = executable.uniforms.get(name);
  if (!uniform) {
    const [base, index] = splitName(name);
    const sampler = executable.samplers.get(base);
    uniform = new Uniform(executable, sampler, index);
    executable.uniforms.set(name, uniform);
  }
  setNote(location, uniform);
}

const CURRENT_PROGRAM = newFamily();

const useProgram: Handler = (shadow, args) => {
  const program = shadow.find(args[0], Program);
  if (program === undefined) return undefined;
  if (program && !executableOf(program).linked) return shadow.kept;
  const previous = shadow.program;
  shadow.program = program;
  shadow.drawEffect = undefined;
  // Leaving a deleted program frees it.
  return previous?.deleted ? shadow.kept : shadow.setting(CURRENT_PROGRAM, 0, shadow.selectors);
};

const TEMPLATES = Array.from({ length: 17 }, (_, length) => Array.from({ length }, () => 0.5));

/** Copies a 3 × 3 or 4 × 4 matrix, which is most of what a 3D game sends, in one inline allocation. */
function copyMatrix(m: Float32Array): number[] | undefined {
  if (m.length === 9) return [m[0], m[1], m[2], m[3], m[4], m[5], m[6], m[7], m[8]];
  if (m.length !== 16) return undefined;
  // biome-ignore format: a row of the source for each column of the matrix
  return [
    m[0], m[1], m[2], m[3],
    m[4], m[5], m[6], m[7],
    m[8], m[9], m[10], m[11],
    m[12], m[13], m[14], m[15],
  ];
}

/** Replaces the list at `at`, and the offset and length that WebGL 2 may add, with a copy. Undefined if they are odd. */
function copyList(shadow: Shadow, args: Arguments, at: number): number[] | undefined {
  const list = args[at];
  const matrix = list instanceof Float32Array && args.length === at + 1 && copyMatrix(list);
  if (matrix) {
    args[at] = matrix;
    return matrix;
  }
  if (!ArrayBuffer.isView(list) && !Array.isArray(list)) return undefined;
  const available = (list as number[]).length;
  const ranged = args.length > at + 1 && shadow.isWebGL2;
  const start = ranged ? args[at + 1] >>> 0 : 0;
  const length = (ranged && args[at + 2] >>> 0) || available - start;
  if (!(length > 0 && start + length <= available)) return undefined;
  // Copying a template gives an array that holds doubles from the start, without a second allocation.
  const copy = (TEMPLATES[length] ?? new Array<number>(length).fill(0.5)).slice();
  for (let index = 0; index < length; index++) copy[index] = +(list as number[])[start + index];
  args[at] = copy;
  if (args.length > at + 1) args.length = at + 1;
  return copy;
}

/** Notes the texture units that a call gives a sampler, and says whether it succeeds. */
function noteUnits(shadow: Shadow, { sampler, index }: Uniform, given: number[]): boolean {
  const { units } = sampler as Sampler;
  const values = given.map((value) => value | 0);
  const limit = shadow.limit(GL.MAX_COMBINED_TEXTURE_IMAGE_UNITS);
  if (values.length > 1 && units.length === 1) return false;
  values.length = Math.min(values.length, units.length - index);
  if (values.some((value) => value < 0 || value >= limit)) return false;
  units.splice(index, values.length, ...values);
  shadow.drawEffect = undefined;
  return true;
}

/**
 * Two calls of one setter with as many numbers either both fail or both set the same values, so the
 * later replaces the earlier whatever the uniform's type. `listAt` is where its list is, if it takes one.
 */
function uniform(setter: string, listAt?: number): Handler {
  const setsUnits = setter === "uniform1i" || setter === "uniform1iv";
  return (shadow, args) => {
    const location = args[0];
    if (location === null || location === undefined) return NOTHING;
    const target = noteOf(location);
    const list = listAt ? copyList(shadow, args, listAt) : args;
    if (!(target instanceof Uniform) || !list) return undefined;
    if (target.executable !== shadow.program?.executable) return shadow.kept;
    if (listAt === 2 && args[1] && !shadow.isWebGL2) return shadow.kept;
    if (setsUnits && target.sampler && !noteUnits(shadow, target, listAt ? list : [args[1]]))
      return shadow.kept;
    if (target.setter !== setter || target.length !== list.length) {
      target.setter = setter;
      target.length = list.length;
      target.setting = new Setting(shadow.settings, [shadow.selectors]);
    }
    return target.setting;
  };
}

const uniformBlockBinding: Handler = (shadow, [object, block, binding]) => {
  const program = shadow.find(object, Program);
  if (!program || !executableOf(program).linked) return undefined;
  const known =
    program.settings[block] ||
    block < shadow.context.call("getProgramParameter", object, ACTIVE_UNIFORM_BLOCKS);
  return known && binding < shadow.limit(GL.MAX_UNIFORM_BUFFER_BINDINGS)
    ? shadow.settingOf(program, block)
    : undefined;
};

export const PROGRAMS: Handlers = {
  useProgram: ["-", useProgram],
  uniformBlockBinding: ["-uu", uniformBlockBinding],
};
for (const count of [1, 2, 3, 4]) {
  for (const type of ["f", "i", "ui"]) {
    const name = `uniform${count}${type}`;
    PROGRAMS[name] = [`-${type[0].repeat(count)}`, uniform(name)];
    PROGRAMS[`${name}v`] = ["--", uniform(`${name}v`, 1)];
  }
}
for (const size of ["2", "3", "4", "2x3", "2x4", "3x2", "3x4", "4x2", "4x3"]) {
  const name = `uniformMatrix${size}fv`;
  PROGRAMS[name] = ["-b-", uniform(name, 2)];
}
