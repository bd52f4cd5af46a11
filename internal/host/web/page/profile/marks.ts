// The game's own marks, as spans. The game gives them in game time, which stands still within a frame.

import { patch } from "../core/patch";
import { world } from "../core/world";
import { elapsed, type Frame, stopwatch } from "./stopwatch";

/** One end of a measure: the name of a mark, or what `performance.now()` gave. */
type Moment = string | number | undefined;

// Past so many in a frame, or in all, only spans of at least LONG_SPAN ms are kept.
const MOST_SPANS = 2000;
const MOST_SHORT_SPANS = 200_000;
const LONG_SPAN = 1;
const LONGEST_NAME = 200;
const MOST_READS = 20_000;

class Moments {
  readonly named = new Map<string, number>();
  /** The reads of the clock that no measure has used. */
  readonly reads: Array<{ value: number; at: number }> = [];
  firstValue = Number.POSITIVE_INFINITY;
  lastEnd = 0;

  constructor(readonly frame: Frame) {}

  /** Reads give equal values, so the latest one is taken, as with brackets. Undefined if it is in another frame. */
  take(moment: Moment): number | undefined {
    if (typeof moment !== "number") return this.named.get(String(moment));
    const index = this.reads.findLastIndex(({ value }) => value <= moment + 1e-6);
    if (index >= 0) return this.reads.splice(index)[0].at;
    return moment >= this.firstValue ? this.lastEnd : undefined;
  }
}

let known: Moments | undefined;

function moments(): Moments | undefined {
  const { frame } = stopwatch;
  if (known?.frame !== frame) known = frame && new Moments(frame);
  return known;
}

/** Notes that `performance.now()` gives `value`. */
export function noteRead(value: number): number {
  const current = stopwatch.frame && moments();
  if (!current) return value;
  current.firstValue = Math.min(current.firstValue, value);
  if (current.reads.length < MOST_READS) current.reads.push({ value, at: elapsed() });
  return value;
}

function noteMark(name: string): void {
  moments()?.named.set(name, elapsed());
}

function noteMeasure(name: unknown, from: Moment, to: Moment): void {
  const current = moments();
  if (!current) return;
  const end = to === undefined ? elapsed() : current.take(to);
  const start = current.take(from);
  if (start === undefined || end === undefined) return;
  const { spans } = current.frame;
  const hasRoom = ++stopwatch.spans <= MOST_SHORT_SPANS && spans.length < MOST_SPANS;
  if (hasRoom || end - start >= LONG_SPAN)
    spans.push({ name: String(name).slice(0, LONGEST_NAME), start, ms: end - start });
  current.lastEnd = end;
}

function noteUserMeasure(name: string, from?: string | PerformanceMeasureOptions, to?: string): void {
  const options = typeof from === "object" && from !== null ? from : { start: from, end: to };
  const { start, end, duration }: PerformanceMeasureOptions = options;
  if (duration === undefined) noteMeasure(name, start, end);
  else if (typeof start === "number") noteMeasure(name, start, start + duration);
  else if (typeof end === "number") noteMeasure(name, end - duration, end);
}

function noteStamp(label?: string, start?: Moment, end?: Moment): void {
  if (start === undefined) noteMark(String(label));
  else noteMeasure(label, start, end);
}

/** Has `note` see the arguments of each call of a method, during a profile. */
function listenTo(owner: object, method: string, note: (...args: never[]) => void): void {
  patch(owner as Record<string, () => unknown>, method, (native) => {
    return function (this: unknown, ...args: never[]): unknown {
      if (stopwatch.frame) note(...args);
      return Reflect.apply(native, this, args);
    };
  });
}

export function installMarks(): void {
  const timer = (label = "default"): string => `console.time ${label}`;
  listenTo(Performance.prototype, "mark", (name: string) => noteMark(String(name)));
  listenTo(Performance.prototype, "measure", noteUserMeasure);
  listenTo(console, "time", (label?: string) => noteMark(timer(label)));
  listenTo(console, "timeEnd", (label = "default") => noteMeasure(label, timer(label), undefined));
  // The browser's own is slow while it is driven, and shows only in its tools.
  patch(console, "timeStamp", (native) => (...args) => {
    if (stopwatch.frame) noteStamp(...args);
    if (world.config.headed) native(...args);
  });
}
