// Sources that start and end on game time. The browser's own are never started.

import type { Work } from "../core/hooks";
import { patch } from "../core/patch";
import { type Engine, engines, type Process, SAMPLES_PER_BLOCK, TOLERANCE } from "./engine";
import { routeFrom } from "./graph";
import { automationOf } from "./params";
import { noteSource } from "./release";
import { noteSound } from "./sounds";

/** The names of the buffers that were decoded from files. */
export const bufferNames = new WeakMap<AudioBuffer, string>();

const voices = new WeakMap<AudioScheduledSourceNode, Voice>();

/** Gives undefined for no sound: a constant is none, nor is the single sample with which libraries unlock a context. */
function nameOf(node: AudioScheduledSourceNode): string | undefined {
  if (node instanceof OscillatorNode) return node.type;
  if (!(node instanceof AudioBufferSourceNode)) return undefined;
  return node.buffer && node.buffer.length > 1 ? (bufferNames.get(node.buffer) ?? "buffer") : undefined;
}

class Voice implements Process {
  stopTime = Infinity;
  private hasStarted = false;

  constructor(
    private readonly node: AudioScheduledSourceNode,
    private readonly engine: Engine,
    /** The time up to which it has played, which at first is when it starts. */
    private time: number,
    /** Where it is in its buffer, and how much more of it may be played, in seconds. */
    private position: number,
    private allowance: number,
  ) {
    engine.add(this);
    if (engine.state === "running") this.startBy(engine.time);
  }

  advance(time: number): Work | undefined {
    this.startBy(time);
    const isPlayedOut =
      this.hasStarted && this.node instanceof AudioBufferSourceNode && this.play(this.node, time);
    if (!isPlayedOut && time < this.stopTime - TOLERANCE) return undefined;
    this.engine.remove(this);
    return this.tellEnd();
  }

  private *tellEnd(): Work {
    this.node.dispatchEvent(new Event("ended"));
    yield;
  }

  private startBy(time: number): void {
    if (this.hasStarted || time < this.time - TOLERANCE || this.stopTime <= this.time) return;
    this.hasStarted = true;
    noteSound(() => {
      const [name, route] = [nameOf(this.node), routeFrom(this.node)];
      return name && route ? { name, ...route } : undefined;
    });
  }

  /** Plays the buffer up to `time`, and tells whether that was all of it. */
  private play(node: AudioBufferSourceNode, time: number): boolean {
    const { buffer } = node;
    if (!buffer) return true;
    const length = this.lengthPlayed(node, time);
    this.time = Math.max(time, this.time);
    this.position += length;
    this.allowance -= Math.abs(length);
    if (node.loop) {
      const end = node.loopEnd > 0 ? Math.min(node.loopEnd, buffer.duration) : buffer.duration;
      const start = node.loopStart < end ? Math.max(node.loopStart, 0) : 0;
      if (this.position >= end) this.position = start + ((this.position - start) % (end - start));
    }
    const isOutside = length < 0 ? this.position <= TOLERANCE : this.position >= buffer.duration - TOLERANCE;
    return this.allowance <= TOLERANCE || (isOutside && !node.loop);
  }

  /** The browser reads the rate once for each block of samples. */
  private lengthPlayed(node: AudioBufferSourceNode, end: number): number {
    const [rate, detune] = [automationOf(node.playbackRate), automationOf(node.detune)];
    const isSteady = rate.isSteady(this.time, end) && detune.isSteady(this.time, end);
    const stride = isSteady ? Infinity : SAMPLES_PER_BLOCK / this.engine.sampleRate;
    let length = 0;
    for (let time = this.time; time < end; time += stride) {
      length += Math.min(stride, end - time) * rate.valueAt(time) * 2 ** (detune.valueAt(time) / 1200);
    }
    return length;
  }
}

function seconds(value: unknown, fallback: number, what: string): number {
  if (value === undefined) return fallback;
  const number = Number(value);
  if (!Number.isFinite(number)) throw new TypeError("The provided double value is non-finite.");
  if (number < 0)
    throw new RangeError(`The ${what} provided (${number}) is less than the minimum bound (0).`);
  return number;
}

function start(node: AudioScheduledSourceNode, engine: Engine, [when, offset, duration]: unknown[]): void {
  if (voices.has(node)) throw new DOMException("cannot call start more than once.", "InvalidStateError");
  const time = Math.max(seconds(when, 0, "start time"), engine.time);
  const [position, allowance] = [seconds(offset, 0, "offset"), seconds(duration, Infinity, "duration")];
  voices.set(node, new Voice(node, engine, time, position, allowance));
  noteSource(node.context);
}

function stop(node: AudioScheduledSourceNode, engine: Engine, [when]: unknown[]): void {
  const voice = voices.get(node);
  if (!voice) throw new DOMException("cannot call stop without calling start first.", "InvalidStateError");
  voice.stopTime = Math.max(seconds(when, 0, "stop time"), engine.time);
}

export function installSources(): void {
  for (const [{ prototype }, name, act] of [
    [AudioBufferSourceNode, "start", start],
    [AudioScheduledSourceNode, "start", start],
    [AudioScheduledSourceNode, "stop", stop],
  ] as const) {
    patch(prototype, name, (native) => {
      return function (this: AudioScheduledSourceNode, ...args: unknown[]): void {
        const engine = engines.get(this.context);
        if (engine) act(this, engine, args);
        else Reflect.apply(native, this, args);
      };
    });
  }
}
