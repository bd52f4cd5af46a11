// The timing model of one animation, step for step as in Web Animations, section 4.4.

import { RealPromise } from "../core/real";
import type { Timeline } from "./timeline";

/** Times this close, in ms, are equal, as they are for the browser. */
export const TOLERANCE = 0.001;

/** A promise that is made only if the game asks for it, and whose rejection is never an uncaught error. */
class LazyPromise {
  isResolved = false;
  private made?: PromiseWithResolvers<Animation>;

  constructor(private readonly value: Animation) {}

  get promise(): Promise<Animation> {
    this.made ??= RealPromise.withResolvers();
    if (this.isResolved) this.made.resolve(this.value);
    return this.made.promise;
  }

  resolve(): void {
    this.isResolved = true;
    this.made?.resolve(this.value);
  }

  renew(): void {
    this.isResolved = false;
    this.made = undefined;
  }

  abort(): void {
    this.made?.promise.catch(() => {});
    this.made?.reject(new DOMException("The user aborted a request.", "AbortError"));
    this.renew();
  }
}

function invalidState(message: string): DOMException {
  return new DOMException(message, "InvalidStateError");
}

export class Model {
  startTime: number | null = null;
  rate = 1;
  /** The end time of the effect. */
  end = 0;
  task: "play" | "pause" | undefined;
  readonly ready: LazyPromise;
  readonly finished: LazyPromise;
  private holdTime: number | null = null;
  private previousTime: number | null = null;
  private pendingRate: number | undefined;
  private readyTime = 0;

  constructor(
    animation: Animation,
    readonly timeline: Timeline,
    private readonly announce: (type: "finish" | "cancel") => void,
  ) {
    this.ready = new LazyPromise(animation);
    this.finished = new LazyPromise(animation);
    this.ready.resolve();
  }

  get currentTime(): number | null {
    return this.holdTime ?? this.timeAt(this.timeline.now());
  }

  get playState(): AnimationPlayState {
    const time = this.currentTime;
    if (time === null && this.startTime === null && !this.task) return "idle";
    if (this.task === "pause" || (this.startTime === null && !this.task)) return "paused";
    return time !== null && this.isPastLimit(time, this.effectiveRate) ? "finished" : "running";
  }

  seek(time: number): void {
    this.seekSilently(time);
    if (this.task === "pause") {
      this.holdTime = time;
      this.startTime = null;
      this.endTask();
    }
    this.update(true);
  }

  setStartTime(time: number | null): void {
    const previous = this.currentTime;
    this.applyPendingRate();
    this.startTime = time;
    if (time === null) this.holdTime = previous;
    else if (this.rate !== 0) this.holdTime = null;
    this.endTask();
    this.update(true);
  }

  setRate(rate: number): void {
    const previous = this.currentTime;
    this.pendingRate = undefined;
    this.rate = rate;
    if (previous !== null) this.seek(previous);
  }

  updateRate(rate: number): void {
    const state = this.playState;
    const time = this.timeAt(this.timeline.now());
    this.pendingRate = rate;
    if (this.task) return;
    if (state === "running") {
      this.play(false);
      return;
    }
    this.applyPendingRate();
    if (state !== "finished") return;
    this.startAt(this.timeline.now(), time ?? 0);
    this.update();
  }

  play(rewinds = true): void {
    const time = this.currentTime;
    const rate = this.effectiveRate;
    const isOutside =
      time === null || this.isPastLimit(time, rate) || (rate > 0 ? time < 0 : time > this.end);
    if (rate === 0 ? time === null : rewinds && isOutside) this.holdTime = this.beginning(rate);
    if (this.holdTime === null && this.task !== "pause" && this.pendingRate === undefined) return;
    if (this.holdTime !== null) this.startTime = null;
    this.beginTask("play");
  }

  pause(): void {
    if (this.playState === "paused") return;
    if (this.currentTime === null) this.holdTime = this.beginning(this.rate);
    this.beginTask("pause");
  }

  reverse(): void {
    const original = this.pendingRate;
    this.pendingRate = -this.effectiveRate || 0;
    try {
      this.play();
    } catch (error) {
      this.pendingRate = original;
      throw error;
    }
  }

  finish(): void {
    const rate = this.effectiveRate;
    if (rate === 0) throw invalidState("Cannot finish Animation with a playbackRate of 0.");
    if (rate > 0 && this.end === Infinity)
      throw invalidState("Cannot finish Animation with an infinite target effect end.");
    this.applyPendingRate();
    this.holdTime = rate > 0 ? this.end : 0;
    this.startAt(this.timeline.now(), this.holdTime);
    this.endTask();
    this.update(true);
    this.notify();
  }

  cancel(): void {
    if (this.playState !== "idle") {
      if (this.task) this.ready.abort();
      this.endTask();
      this.finished.abort();
      this.announce("cancel");
    }
    this.holdTime = null;
    this.startTime = null;
  }

  /** Moves to the timeline's new time. */
  advance(): void {
    const time = this.holdTime ?? this.timeAt(this.readyTime);
    if (this.task === "pause") {
      this.holdTime = time;
      this.startTime = null;
    } else if (this.task === "play" && time !== null) {
      this.applyPendingRate();
      this.startAt(this.readyTime, time);
      this.holdTime = this.rate === 0 ? time : null;
    }
    this.endTask();
    this.update();
  }

  /** "Update an animation's finished state". */
  update(didSeek = false): void {
    const time = didSeek ? this.currentTime : this.timeAt(this.timeline.now());
    if (time !== null && this.startTime !== null && !this.task && this.rate !== 0) {
      if (!this.isPastLimit(time, this.rate)) {
        if (didSeek && this.holdTime !== null) this.startAt(this.timeline.now(), time);
        this.holdTime = null;
      } else if (didSeek) this.holdTime = time;
      else if (this.rate > 0) this.holdTime = Math.max(this.previousTime ?? 0, this.end);
      else this.holdTime = Math.min(this.previousTime ?? 0, 0);
    }
    this.previousTime = this.currentTime;
    const isFinished = this.playState === "finished";
    if (isFinished && !this.finished.isResolved) queueMicrotask(() => this.notify());
    if (!isFinished && this.finished.isResolved) this.finished.renew();
  }

  private notify(): void {
    if (this.playState !== "finished" || this.finished.isResolved) return;
    this.finished.resolve();
    this.announce("finish");
  }

  private get effectiveRate(): number {
    return this.pendingRate ?? this.rate;
  }

  private applyPendingRate(): void {
    this.rate = this.effectiveRate;
    this.pendingRate = undefined;
  }

  private timeAt(timelineTime: number): number | null {
    return this.startTime === null ? null : (timelineTime - this.startTime) * this.rate;
  }

  /** Sets the start time so that the animation is at `time` when the timeline is at `timelineTime`. */
  private startAt(timelineTime: number, time: number): void {
    this.startTime = this.rate === 0 ? timelineTime : timelineTime - time / this.rate;
  }

  private isPastLimit(time: number, rate: number): boolean {
    return rate > 0 ? time >= this.end - TOLERANCE : rate < 0 && time <= TOLERANCE;
  }

  private beginning(rate: number): number {
    if (rate >= 0) return 0;
    if (this.end === Infinity)
      throw invalidState("Cannot play reversed Animation with infinite target effect end.");
    return this.end;
  }

  private seekSilently(time: number): void {
    if (this.holdTime !== null || this.startTime === null || this.rate === 0) this.holdTime = time;
    else this.startAt(this.timeline.now(), time);
    this.previousTime = null;
  }

  private beginTask(task: "play" | "pause"): void {
    if (!this.task) this.ready.renew();
    this.task = task;
    this.readyTime = this.timeline.readyTime();
    this.update();
  }

  private endTask(): void {
    if (!this.task) return;
    this.applyPendingRate();
    this.task = undefined;
    this.ready.resolve();
  }
}
