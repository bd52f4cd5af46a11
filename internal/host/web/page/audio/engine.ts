// The clock of one AudioContext, and what it has under way.

import { now, read } from "../core/clock";
import type { Work } from "../core/hooks";
import { shared } from "../core/world";

/** Something in a context that moves with its clock. */
export interface Process {
  /** Moves to `time`, and leaves the engine if it is over. It may give work that tells the game. */
  advance(time: number): Work | undefined;
}

/** Times this close, in seconds, are equal. */
export const TOLERANCE = 1e-9;
export const SAMPLES_PER_BLOCK = 128;

/** The engines that are running and have processes. */
const working = new Set<Engine>();

export class Engine {
  state: AudioContextState = "running";
  /** The time of the last tick that the processes have seen. */
  private advancedTo = 0;
  private readonly processes = new Set<Process>();
  /** The game time at which it last began to run, and its own time then. */
  private since = { gameTime: now(), time: 0 };

  constructor(readonly sampleRate: number) {}

  /** In seconds. */
  get time(): number {
    return this.timeAt(now());
  }

  /** The time, for the game. */
  read(): number {
    return this.timeAt(read());
  }

  /** Nothing will ask about a time before this. */
  get horizon(): number {
    return this.processes.size > 0 ? this.advancedTo : this.time;
  }

  setState(state: AudioContextState): void {
    this.since = { gameTime: now(), time: this.time };
    this.state = state;
    if (state === "closed") this.processes.clear();
    this.enlist();
  }

  add(process: Process): void {
    if (this.state === "closed") return;
    this.advancedTo = this.horizon;
    this.processes.add(process);
    this.enlist();
  }

  remove(process: Process): void {
    this.processes.delete(process);
    this.enlist();
  }

  *advance(): Work {
    const { time } = this;
    const reports = [...this.processes].map((process) => process.advance(time));
    this.advancedTo = time;
    for (const report of reports) if (report) yield* report;
  }

  private timeAt(gameTime: number): number {
    return this.since.time + (this.state === "running" ? (gameTime - this.since.gameTime) / 1000 : 0);
  }

  private enlist(): void {
    if (this.state === "running" && this.processes.size > 0) working.add(this);
    else working.delete(this);
  }
}

/** By context. An OfflineAudioContext has none: the browser renders it. */
export const engines = shared("audioEngines", () => new WeakMap<BaseAudioContext, Engine>());

export function* advanceEngines(): Work {
  if (working.size > 0) for (const engine of [...working]) yield* engine.advance();
}
