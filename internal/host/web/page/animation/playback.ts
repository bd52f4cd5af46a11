// One animation on game time. The model keeps its time; the browser's own animation, held at a rate
// of 0, only shows that time. Pausing it instead would cut it off from `animation-play-state`.

import { originalsOf } from "../core/originals";
import { realListen } from "../core/real";
import { hideTrusted } from "../observers/listeners";
import { Model } from "./model";
import { type Phase, PhaseWatcher, phaseAt, type Timing, timingOf } from "./phases";
import { dispatchWithPrefixed } from "./prefixed";
import type { Timeline } from "./timeline";

export const real = originalsOf(globalThis.Animation?.prototype);

/** In composite order. */
const CLASSES = ["CSSTransition", "CSSAnimation", "Animation"];

export function classRank(animation: Animation): number {
  return CLASSES.indexOf(Reflect.get(animation, Symbol.toStringTag));
}

export interface QueuedEvent {
  /** When it was due on the timeline. */
  time: number;
  playback: Playback;
  dispatch: () => void;
}

/** The playbacks that need each tick, and the events for the next. */
export const agenda = { active: new Set<Playback>(), events: [] as QueuedEvent[] };

let made = 0;

export class Playback {
  readonly model: Model;
  readonly rank: number;
  readonly order = made++;
  timing: Timing;
  replaceState: AnimationReplaceState = "active";
  /** Whether `animation-play-state` says paused. It is undefined once the game has taken control. */
  isPausedByStyle: boolean | undefined;
  private readonly phases?: PhaseWatcher;
  private shownTime: number | null = Number.NaN;
  private shownRate = Number.NaN;

  /** Takes over `animation`, and starts it from the beginning unless it is idle. */
  constructor(
    readonly animation: Animation,
    timeline: Timeline,
  ) {
    const state = real.get(animation, "playState");
    this.rank = classRank(animation);
    this.model = new Model(animation, timeline, (type) => this.announce(type));
    this.timing = timingOf(animation.effect);
    this.model.end = this.timing.endTime;
    if (this.isFromStyle) {
      this.phases = new PhaseWatcher(animation, this.rank === 0 ? "transition" : "animation");
      this.isPausedByStyle = state === "paused";
    }
    for (const type of ["finish", "cancel", "remove"]) realListen(animation, type, hideTrusted);
    real.call(animation, "persist"); // the browser would remove it at a real frame
    if (state === "paused") this.model.pause();
    else if (state !== "idle") this.model.play();
    this.changed();
  }

  get isFromStyle(): boolean {
    return this.rank < 2;
  }

  get effect(): KeyframeEffect | null {
    return this.animation.effect as KeyframeEffect | null;
  }

  get phase(): Phase {
    return phaseAt(this.model.currentTime, this.model.rate, this.timing);
  }

  /** Call this after any change to the model. */
  changed(): void {
    agenda.active.add(this);
    this.show();
  }

  readTiming(): void {
    this.timing = timingOf(this.animation.effect);
    if (this.model.end === this.timing.endTime) return;
    this.model.end = this.timing.endTime;
    this.model.update();
    this.changed();
  }

  /** Takes in that style has cancelled, paused, resumed or lengthened the animation. This flushes style. */
  followStyle(): void {
    if (!this.isFromStyle) return;
    const state = real.get(this.animation, "playState");
    if (this.followCancel()) return;
    if (this.shownRate !== 0 && state === "running") this.readTiming();
    if (this.isPausedByStyle === undefined || this.isPausedByStyle === (state === "paused")) return;
    this.isPausedByStyle = state === "paused";
    if (this.isPausedByStyle) this.model.pause();
    else this.model.play(false);
    this.changed();
  }

  /** Moves to the time of this tick, and queues the events on the way. */
  advance(rereadsTiming: boolean): void {
    const { model, phases } = this;
    if (this.isFromStyle) this.followCancel();
    if (phases && (rereadsTiming || phases.crosses(model.currentTime, model.rate, this.timing)))
      this.readTiming();
    model.advance();
    this.show();
    if (phases) this.queueSteps(phases);
    const state = model.playState;
    if (state === "idle" || state === "finished" || (state === "paused" && !this.isFromStyle))
      agenda.active.delete(this);
  }

  announce(type: "finish" | "cancel" | "remove"): void {
    const { model, animation } = this;
    const timelineTime = model.timeline.now();
    const init = { currentTime: type === "cancel" ? null : model.currentTime, timelineTime };
    const time = type === "finish" ? this.dueTime(model.rate > 0 ? model.end : 0) : timelineTime;
    const dispatch = (): void => void animation.dispatchEvent(new AnimationPlaybackEvent(type, init));
    agenda.events.push({ time, playback: this, dispatch });
  }

  /** Makes the browser show the model's time. */
  show(): void {
    const { model, animation } = this;
    const time = this.replaceState === "removed" ? null : model.currentTime;
    // At its end it needs its true rate: the browser then stops it, and lets go of it.
    const hasEnded = model.playState === "finished" && !model.task;
    const rate = hasEnded ? model.rate : 0;
    if (time === this.shownTime && rate === this.shownRate) return;
    if (rate !== this.shownRate) real.set(animation, "playbackRate", rate);
    if (time === null) real.call(animation, "cancel");
    else real.set(animation, "currentTime", time);
    this.shownTime = time;
    this.shownRate = rate;
  }

  /** Tells whether the browser's animation is idle. Seeking it would bring it back. */
  private followCancel(): boolean {
    if (real.get(this.animation, "currentTime") !== null) return false;
    if (this.shownTime === null) return true;
    this.model.cancel();
    this.changed();
    return true;
  }

  private dueTime(time: number): number {
    const { startTime, rate, timeline } = this.model;
    return startTime === null || rate === 0 ? timeline.now() : startTime + time / rate;
  }

  private queueSteps(phases: PhaseWatcher): void {
    const steps = phases.moveTo(this.model.currentTime, this.model.rate, this.timing);
    if (!steps) return;
    for (const step of steps) {
      const [name, elapsed] = step;
      // A cancelled transition is told of before the one that replaces it.
      const time =
        name === "cancel" ? -Infinity : this.dueTime(name === "run" ? 0 : this.timing.delay + elapsed);
      const dispatch = (): void =>
        dispatchWithPrefixed(phases.target, phases.eventFor(step), (type) => phases.eventFor(step, type));
      agenda.events.push({ time, playback: this, dispatch });
    }
  }
}
