// Where in a timeline the reader is.

import type { Film, Moment, Timeline } from "../data";

/** A point in a test: at a tick, with so many calls begun. */
export interface Point {
  tick: number;
  calls: number;
}

/** Gives the last moment of a film that has a state or a picture, and is not after a point. */
export function momentAt(
  film: Film | undefined,
  point: Point,
  having: "state" | "picture",
): Moment | undefined {
  return film?.moments.findLast(
    (moment) => moment[having] !== undefined && moment.tick <= point.tick && moment.calls <= point.calls,
  );
}

export class Cursor implements Point {
  readonly timeline: Timeline;
  tick = 0;
  calls = 0;
  /** The point that changes are counted from: the tick before, or the start of the call that was chosen. */
  since: Point = { tick: 0, calls: 0 };
  isByCall = false;
  #listeners: (() => void)[] = [];

  constructor(timeline: Timeline) {
    this.timeline = timeline;
  }

  /** The index of the call that has led here. The failure counts as one more after the last. */
  get call(): number {
    return this.calls - 1;
  }

  get isAtFailure(): boolean {
    return this.calls > this.timeline.calls.length;
  }

  /** Calls listener now, and after each move. */
  follow(listener: () => void): void {
    this.#listeners.push(listener);
    listener();
  }

  /** Goes to the game as it was after a tick and the calls made then. */
  toTick(wanted: number): void {
    const tick = Math.min(Math.max(Math.round(wanted), 0), this.timeline.end);
    this.#move(this.#pointAt(tick), tick > 0 ? this.#pointAt(tick - 1) : { tick, calls: 0 }, false);
  }

  /** Goes to the game as a call left it. */
  toCall(wanted: number): void {
    const { calls, end } = this.timeline;
    const call = Math.max(wanted, 0);
    if (call >= calls.length) {
      this.toTick(end);
      return;
    }
    const after = { tick: calls[call + 1]?.tick ?? end, calls: call + 1 };
    this.#move(after, { tick: calls[call].tick, calls: call }, true);
  }

  #pointAt(tick: number): Point {
    const { calls, end } = this.timeline;
    if (tick === end) return { tick, calls: calls.length + 1 };
    const isOver = (index: number) => (calls[index + 1]?.tick ?? end) <= tick;
    return { tick, calls: 1 + calls.findLastIndex((call, index) => call.tick < tick || isOver(index)) };
  }

  #move(point: Point, since: Point, isByCall: boolean): void {
    Object.assign(this, point, { since, isByCall });
    for (const listener of this.#listeners) listener();
  }
}
