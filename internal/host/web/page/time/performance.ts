// `performance`, on game time. What the browser measures by itself is in real time, and is left out.

import { arriveCall } from "../core/arrivals";
import { dateAt, now, origin, read } from "../core/clock";
import { patch, patchConstructor, patchGetter } from "../core/patch";
import { noteRead } from "../profile/marks";

const MEMORY = { jsHeapSizeLimit: 2 ** 31, totalJSHeapSize: 10_000_000, usedJSHeapSize: 10_000_000 };

function isUserTiming(type: string): boolean {
  return type === "mark" || type === "measure";
}

function withStart(options?: PerformanceMarkOptions): PerformanceMarkOptions {
  return { ...options, startTime: options?.startTime ?? now() - origin };
}

/** Fills in the end of a measure, which the browser would take from the real clock. */
function withEnd(start?: string | PerformanceMeasureOptions, end?: string): unknown[] {
  if (end !== undefined) return [start, end];
  const options = typeof start === "object" ? { ...start } : { start };
  const hasEnd = options.end !== undefined || options.duration !== undefined;
  return [hasEnd ? options : { ...options, end: now() - origin }];
}

function installEntries(): void {
  const performances = Performance.prototype;
  patch(
    performances,
    "mark",
    (native) => (name, options) => native.call(performance, name, withStart(options)),
  );
  patch(performances, "measure", (native) => (name, start, end) => {
    return Reflect.apply(native, performance, [name, ...withEnd(start, end)]);
  });
  patchConstructor<object, [string, PerformanceMarkOptions]>(
    globalThis,
    "PerformanceMark",
    ([name, options], native) => {
      return native(name, withStart(options));
    },
  );
  for (const name of ["getEntries", "getEntriesByType", "getEntriesByName"] as const) {
    patch(performances, name, (native) => (...args) => {
      flattenLoadTimes();
      const entries: PerformanceEntry[] = Reflect.apply(native, performance, args);
      return entries.filter((entry) => isUserTiming(entry.entryType) || entry.entryType === "navigation");
    });
  }
}

function installObservers(): void {
  type Callback = (...args: unknown[]) => void;
  patchConstructor<object, [Callback]>(globalThis, "PerformanceObserver", ([callback], native) => {
    return native((...args) =>
      arriveCall("message", "performance entries", () => Reflect.apply(callback, args[1], args)),
    );
  });
  patch(PerformanceObserver.prototype, "observe", (native) => {
    return function (this: PerformanceObserver, options: PerformanceObserverInit): void {
      const entryTypes = options?.entryTypes?.filter(isUserTiming);
      if (entryTypes?.length) native.call(this, { ...options, entryTypes });
      else if (isUserTiming(options?.type ?? "")) native.call(this, options);
    };
  });
}

let loadTimesAreFlat = false;

/** Makes every moment of the page's loading the moment at which it began. Few games ask, so this waits until one does. */
function flattenLoadTimes(): void {
  if (loadTimesAreFlat) return;
  loadTimesAreFlat = true;
  const flatten = (type: string, keeps: RegExp, moment: number): void => {
    const prototype = Reflect.get(globalThis, type)?.prototype;
    for (const name of Object.keys(prototype ?? {})) {
      patchGetter(prototype, name, (self, native) => {
        const value = native(self);
        return typeof value === "number" && !keeps.test(name) ? moment : value;
      });
    }
  };
  flatten("PerformanceTiming", /^$/, dateAt(origin));
  flatten("PerformanceNavigationTiming", /Count$/, 0);
  flatten("PerformanceResourceTiming", /Size$|Status$/, 0);
  patchGetter(PerformanceEntry.prototype, "duration", (self, native) =>
    isUserTiming(self.entryType) ? native(self) : 0,
  );
}

export function installPerformance(): void {
  patch(Performance.prototype, "now", () => () => noteRead(read() - origin));
  patchGetter(Performance.prototype, "timeOrigin", () => dateAt(0) + origin);
  patchGetter(Performance.prototype as Performance & { memory: unknown }, "memory", () => MEMORY);
  patchGetter(Performance.prototype, "timing", (self, native) => {
    flattenLoadTimes();
    return native(self);
  });
  installEntries();
  installObservers();
}
