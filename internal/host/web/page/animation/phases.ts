// The events of CSS animations and transitions, which follow from their phase in one frame and the next.

import { originalsOf } from "../core/originals";
import { realListen } from "../core/real";
import { hideTrusted } from "../observers/listeners";
import { TOLERANCE } from "./model";

export interface Timing {
  delay: number;
  duration: number;
  activeDuration: number;
  endTime: number;
  iterationStart: number;
  fill: string;
}

export type Phase = "idle" | "before" | "active" | "after";

const effects = originalsOf(globalThis.AnimationEffect?.prototype);

export function timingOf(effect: AnimationEffect | null): Timing {
  const none = { delay: 0, duration: 0, activeDuration: 0, endTime: 0, iterationStart: 0, fill: "none" };
  return effect ? effects.call(effect, "getComputedTiming") : none;
}

function clamp(value: number, most: number): number {
  return Math.max(Math.min(value, most), 0);
}

export function phaseAt(time: number | null, rate: number, timing: Timing): Phase {
  if (time === null) return "idle";
  const leaning = time + (rate < 0 ? -TOLERANCE : TOLERANCE);
  if (leaning < clamp(timing.delay, timing.endTime)) return "before";
  return leaning > clamp(timing.delay + timing.activeDuration, timing.endTime) ? "after" : "active";
}

function iterationAt(time: number | null, { delay, duration, iterationStart }: Timing): number {
  return Math.floor(((time ?? 0) - delay + TOLERANCE) / duration + iterationStart);
}

/** An event, and how far into the active interval it falls, in ms. */
type Step = [name: "run" | "start" | "iteration" | "end" | "cancel", elapsed: number];

export class PhaseWatcher {
  readonly target: Element;
  private readonly pseudoElement: string;
  private phase: Phase = "idle";
  private time = 0;

  constructor(
    private readonly animation: Animation,
    private readonly kind: "animation" | "transition",
  ) {
    const effect = animation.effect as KeyframeEffect;
    this.target = effect.target as Element;
    this.pseudoElement = effect.pseudoElement ?? "";
    // The events of an element that has been removed never pass the window.
    for (const name of ["run", "start", "iteration", "end", "cancel"])
      realListen(this.target, kind + name, hideTrusted);
  }

  /** Tells whether moving to `time` calls for any event. */
  crosses(time: number | null, rate: number, timing: Timing): boolean {
    const phase = phaseAt(time, rate, timing);
    if (phase !== this.phase) return true;
    return phase === "active" && iterationAt(time, timing) !== iterationAt(this.time, timing);
  }

  /** Moves to `time`, and gives the steps on the way. */
  moveTo(time: number | null, rate: number, timing: Timing): Step[] | undefined {
    const phase = phaseAt(time, rate, timing);
    const steps = this.crosses(time, rate, timing) ? this.stepsTo(phase, time, timing) : undefined;
    this.phase = phase;
    this.time = time ?? 0;
    return steps;
  }

  eventFor([name, elapsed]: Step, type = this.kind + name): Event {
    const { pseudoElement } = this;
    const animation = this.animation as CSSAnimation & CSSTransition;
    const init = { bubbles: true, cancelable: true, elapsedTime: elapsed / 1000, pseudoElement, animation };
    return this.kind === "animation"
      ? new AnimationEvent(type, { ...init, animationName: animation.animationName })
      : new TransitionEvent(type, { ...init, propertyName: animation.transitionProperty });
  }

  private stepsTo(phase: Phase, time: number | null, timing: Timing): Step[] {
    const { delay, activeDuration } = timing;
    if (phase === "idle")
      return this.phase === "after" ? [] : [["cancel", clamp(this.time - delay, activeDuration)]];
    if (phase === this.phase) {
      const passed = iterationAt(time, timing) + Number((time ?? 0) < this.time);
      return this.kind === "animation"
        ? [["iteration", (passed - timing.iterationStart) * timing.duration]]
        : [];
    }
    const first = clamp(-delay, activeDuration);
    const last = activeDuration < Infinity ? clamp(timing.endTime - delay, activeDuration) : first;
    const from = this.phase === "idle" ? "before" : this.phase;
    const steps: Step[] = this.phase === "idle" && this.kind === "transition" ? [["run", first]] : [];
    if (from === phase) return steps;
    if (from !== "active") steps.push(["start", from === "before" ? first : last]);
    if (phase !== "active") steps.push(["end", phase === "before" ? first : last]);
    return steps;
  }
}
