// One animation on game time. The model keeps its time; the browser's own animation, which is
// paused, only shows that time.

import { originalsOf } from "../core/originals";
import { realListen } from "../core/real";
import { dispatchWithAlias } from "../observers/aliases";
import { hideTrusted } from "../observers/listeners";
import { letLag, stopLagging } from "./lagging";
import { Model } from "./model";
import { type Phase, PhaseWatcher, phaseAt, type Timing, timingOf } from "./phases";
import type { Timeline } from "./timeline";

export const real = originalsOf(globalThis.Animation?.prototype);

const computedStyle = globalThis.getComputedStyle?.bind(globalThis);

/** In composite order. */
const CLASSES = ["CSSTransition", "CSSAnimation", "Animation"];

function classRank(animation: Animation): number {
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
  private isHeld = false;
  /** The live style of the element that has a CSS animation. */
  private readonly style?: CSSStyleDeclaration;
  private shownPhase: Phase = "idle";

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
      this.phases = new PhaseWatcher(animation, this.isTransition ? "transition" : "animation");
    }
    if (this.isFromStyle && !this.isTransition) {
      this.style = computedStyle(this.effect?.target as Element, this.effect?.pseudoElement);
      this.isPausedByStyle = state === "paused";
    }
    for (const type of ["finish", "cancel", "remove"]) realListen(animation, type, hideTrusted);
    real.call(animation, "persist"); // the browser would remove it at a real frame
    if (state === "paused") this.model.pause();
    else if (state !== "idle") this.model.play();
    this.changed();
  }

  get isTransition(): boolean {
    return this.rank === 0;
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
    real.get(this.animation, "playState");
    if (this.followCancel()) return;
    if (!agenda.active.has(this)) this.readTiming();
    if (this.isPausedByStyle === undefined || this.isPausedByStyle === this.styleSaysPaused()) return;
    this.isPausedByStyle = !this.isPausedByStyle;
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
    const state = model.playState;
    // The browser lists an animation by its phase, so it must always know that.
    const isMidway = state === "running" && this.phase === this.shownPhase;
    if (!isMidway || !letLag(this, agenda.active.size)) this.show();
    if (phases) this.queueSteps(phases);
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
    stopLagging(this);
    this.shownPhase = this.phase;
    if (model.rate !== this.shownRate) real.set(animation, "playbackRate", model.rate);
    this.shownRate = model.rate;
    if (time === null) {
      if (this.shownTime !== null) real.call(animation, "cancel");
      this.isHeld = false;
    } else if (this.isTransition && model.playState === "finished" && !model.task) {
      real.call(animation, "finish"); // only then does style let go of it
      this.isHeld = false;
    } else if (time !== this.shownTime || !this.isHeld) {
      if (!this.isHeld) real.call(animation, "pause");
      real.set(animation, "currentTime", time);
      this.isHeld = true;
    }
    this.shownTime = time;
  }

  showUnlessCancelled(): void {
    if (real.get(this.animation, "currentTime") !== null) this.show();
  }

  /** The browser stops looking at `animation-play-state` once a script has paused the animation. */
  private styleSaysPaused(): boolean {
    const style = this.style as CSSStyleDeclaration;
    const text = style.animationPlayState;
    if (!text.includes(",")) return text === "paused";
    const states = text.split(", ");
    const index = style.animationName.split(", ").indexOf((this.animation as CSSAnimation).animationName);
    return states[index % states.length] === "paused";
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
      const dispatch = (): void => {
        dispatchWithAlias(phases.target, phases.eventFor(step), (type) => phases.eventFor(step, type));
      };
      agenda.events.push({ time, playback: this, dispatch });
    }
  }
}
