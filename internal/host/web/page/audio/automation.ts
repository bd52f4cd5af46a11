// The value of an AudioParam over time, by the rules of Web Audio, section 1.6.

export interface AutomationEvent {
  kind: "set" | "linear" | "exponential" | "target" | "curve";
  /** When a ramp ends, or anything else begins. */
  time: number;
  value: number;
  /** A target's time constant, or a curve's duration. */
  span?: number;
  curve?: Float32Array;
}

function isRamp(event: AutomationEvent | undefined): boolean {
  return event?.kind === "linear" || event?.kind === "exponential";
}

/** The value at `time` under `event`, which began at `before`, if no ramp follows it. */
function valueUnder(event: AutomationEvent, before: number, time: number): number {
  const { value, span = 0, curve } = event;
  const elapsed = Math.max(time - event.time, 0);
  if (event.kind === "target" && span > 0) return value + (before - value) * Math.exp(-elapsed / span);
  if (!curve || elapsed >= span) return value;
  const place = (elapsed / span) * (curve.length - 1);
  const index = Math.floor(place);
  return curve[index] + (curve[index + 1] - curve[index]) * (place - index);
}

function valueOnRamp(ramp: AutomationEvent, start: number, from: number, time: number): number {
  const progress = (time - start) / (ramp.time - start);
  if (ramp.kind === "linear") return from + (ramp.value - from) * progress;
  return from * ramp.value > 0 ? from * (ramp.value / from) ** progress : from;
}

export class Automation {
  /** In order of time. The first is in the past, and `initial` is the value that it began at. */
  private readonly events: AutomationEvent[];

  constructor(private initial: number) {
    this.events = [{ kind: "set", time: -Infinity, value: initial }];
  }

  valueAt(time: number): number {
    const { events } = this;
    let before = this.initial;
    let index = 0;
    for (; events[index + 1]?.time <= time; index++) {
      before = valueUnder(events[index], before, events[index + 1].time);
    }
    const [event, next] = [events[index], events[index + 1]];
    const start = event.time + (event.curve ? (event.span ?? 0) : 0);
    if (!isRamp(next) || time < start) return valueUnder(event, before, time);
    return valueOnRamp(next, start, valueUnder(event, before, start), time);
  }

  /** The value that a ramp under way at `time` leads to, else the value then. */
  goalAt(time: number): number {
    const next = this.events.find((event) => event.time > time);
    return next && isRamp(next) ? next.value : this.valueAt(time);
  }

  /** Tells whether the value is the same from `start` to `end`. */
  isSteady(start: number, end: number): boolean {
    const index = this.events.findLastIndex((event) => event.time <= start);
    const [{ kind }, next] = [this.events[index], this.events[index + 1]];
    return kind !== "target" && kind !== "curve" && !isRamp(next) && !(next?.time < end);
  }

  /** Adds `event` at the time `now`. */
  add(event: AutomationEvent, now: number): void {
    const time = Math.max(event.time, now);
    const previous = this.events.findLast((other) => other.time <= time) as AutomationEvent;
    const isOpenEnded = previous.time === -Infinity || (previous.kind === "target" && previous.time < now);
    if (isRamp(event) && isOpenEnded) this.add({ kind: "set", time: now, value: this.valueAt(now) }, now);
    const index = this.events.findLastIndex((other) => other.time <= time);
    // A game may set a value any number of times while its context is suspended.
    const isRepeat =
      event.kind === "set" && this.events[index].kind === "set" && this.events[index].time === time;
    if (isRepeat) this.events[index] = { ...event, time };
    else this.events.splice(index + 1, 0, { ...event, time });
  }

  /** Drops the events from `time` on. */
  cancel(time: number): void {
    const index = this.events.findIndex((event) => event.time >= time);
    if (index === 0) this.events.splice(0, Infinity, { kind: "set", time: -Infinity, value: this.initial });
    else if (index > 0) this.events.length = index;
  }

  /** Drops the events after `time`, and keeps the value that it has then. */
  hold(time: number): void {
    const value = this.valueAt(time);
    const index = this.events.findLastIndex((event) => event.time <= time) + 1;
    const next = this.events[index];
    this.events.splice(index, Infinity, { kind: isRamp(next) ? next.kind : "set", time, value });
  }

  /** Drops what matters only before `time`. */
  forget(time: number): void {
    const { events } = this;
    while (events[1]?.time < time) {
      this.initial = valueUnder(events[0], this.initial, events[1].time);
      events.shift();
    }
  }
}
