// AudioParam on game time. The browser never hears of automation: with nothing rendered, it would keep all of it.

import { originalsOf } from "../core/originals";
import { patch, patchGetter, patchSetter } from "../core/patch";
import { Automation, type AutomationEvent } from "./automation";
import { type Engine, engines } from "./engine";

const OWNERS = [
  "AudioBufferSourceNode",
  "AudioListener",
  "BiquadFilterNode",
  "ConstantSourceNode",
  "DelayNode",
  "DynamicsCompressorNode",
  "GainNode",
  "OscillatorNode",
  "PannerNode",
  "StereoPannerNode",
];

interface Param {
  engine: Engine;
  automation: Automation;
}

const params = new WeakMap<AudioParam, Param>();
const listeners = new WeakMap<AudioListener, BaseAudioContext>();

export function adoptParam(param: AudioParam, context: BaseAudioContext | undefined): void {
  const engine = context && engines.get(context);
  if (engine && !params.has(param)) params.set(param, { engine, automation: new Automation(param.value) });
}

export function automationOf(param: AudioParam): Automation {
  return (params.get(param) as Param).automation;
}

function finite(value: unknown): number {
  const number = Number(value);
  if (!Number.isFinite(number)) throw new TypeError("The provided value is non-finite.");
  return number;
}

function seconds(value: unknown): number {
  const number = finite(value);
  if (number < 0) throw new RangeError(`Time must be a finite non-negative number: ${number}`);
  return number;
}

function add({ engine, automation }: Param, event: AutomationEvent): void {
  automation.forget(engine.horizon);
  automation.add(event, engine.time);
}

function eventOf(kind: AutomationEvent["kind"], value: unknown, time: unknown): AutomationEvent {
  return { kind, value: finite(value), time: seconds(time) };
}

const METHODS: Record<string, (param: Param, ...args: unknown[]) => void> = {
  setValueAtTime: (param, value, time) => add(param, eventOf("set", value, time)),
  linearRampToValueAtTime: (param, value, time) => add(param, eventOf("linear", value, time)),
  exponentialRampToValueAtTime(param, value, time) {
    if (Math.fround(finite(value)) === 0)
      throw new RangeError("The target value of an exponential ramp cannot be 0.");
    add(param, eventOf("exponential", value, time));
  },
  setTargetAtTime: (param, value, time, span) =>
    add(param, { ...eventOf("target", value, time), span: seconds(span) }),
  setValueCurveAtTime(param, values, time, span) {
    const curve = Float32Array.from(values as number[], finite);
    if (curve.length < 2) throw new DOMException("The curve needs at least 2 values.", "InvalidStateError");
    if (seconds(span) === 0) throw new RangeError("The duration of a curve must be above 0.");
    add(param, { ...eventOf("curve", curve.at(-1), time), span: seconds(span), curve });
  },
  cancelScheduledValues: ({ engine, automation }, time) =>
    automation.cancel(Math.max(seconds(time), engine.time)),
  cancelAndHoldAtTime: ({ engine, automation }, time) =>
    automation.hold(Math.max(seconds(time), engine.time)),
};

/** A param does not know its context, so it is adopted when its owner hands it out. */
function adoptFromOwners(): void {
  patchGetter(BaseAudioContext.prototype, "listener", (context, native) => {
    listeners.set(native(context), context);
    return native(context);
  });
  for (const name of OWNERS) {
    const { prototype } = Reflect.get(window, name);
    for (const key of Object.keys(prototype)) {
      patchGetter(prototype, key, (owner, native) => {
        const member = native(owner);
        if (member instanceof AudioParam) adoptParam(member, owner.context ?? listeners.get(owner));
        return member;
      });
    }
  }
}

/** The older way to place a panner or the listener sets the same params. */
function patchPlacing(prototype: object, method: string, vectors: string[]): void {
  const names = vectors.flatMap((vector) => [`${vector}X`, `${vector}Y`, `${vector}Z`]);
  patch(prototype as Record<string, () => void>, method, () => {
    return function (this: Record<string, AudioParam>, ...values: number[]): void {
      for (const [index, name] of names.entries()) this[name].value = values[index];
    };
  });
}

export function installParams(): void {
  const real = originalsOf(AudioParam.prototype);
  adoptFromOwners();
  patchGetter(AudioParam.prototype, "value", (self, native) => {
    const param = params.get(self);
    if (!param) return native(self);
    const value = param.automation.valueAt(param.engine.time);
    return Math.fround(Math.min(Math.max(value, real.get(self, "minValue")), real.get(self, "maxValue")));
  });
  patchSetter(AudioParam.prototype, "value", (self, value, native) => {
    const param = params.get(self);
    if (param) add(param, eventOf("set", value, 0));
    else native(self, value);
  });
  for (const [name, method] of Object.entries(METHODS)) {
    patch(AudioParam.prototype, name as "setValueAtTime", (native) => {
      return function (this: AudioParam, ...args: unknown[]): AudioParam {
        const param = params.get(this);
        if (param) method(param, ...args);
        else Reflect.apply(native, this, args);
        return this;
      };
    });
  }
  for (const { prototype } of [PannerNode, AudioListener])
    patchPlacing(prototype, "setPosition", ["position"]);
  patchPlacing(PannerNode.prototype, "setOrientation", ["orientation"]);
  patchPlacing(AudioListener.prototype, "setOrientation", ["forward", "up"]);
}
