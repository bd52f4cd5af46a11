// The newer ways to wait: scheduler.postTask, scheduler.yield and AbortSignal.timeout.

import { now } from "../core/clock";
import { patch } from "../core/patch";
import { RealPromise, realListen } from "../core/real";
import { cancel, schedule } from "./timers";

interface TaskOptions {
  delay?: number;
  priority?: string;
  signal?: AbortSignal & { priority?: string };
}

const RANKS: Record<string, number> = { "user-blocking": -1, background: 1 };

function postTask(
  callback: () => unknown,
  { delay = 0, priority, signal }: TaskOptions = {},
): Promise<unknown> {
  return new RealPromise((resolve, reject) => {
    signal?.throwIfAborted();
    const run = (): void => {
      try {
        resolve(callback());
      } catch (error) {
        reject(error);
      }
    };
    const rank = RANKS[priority ?? signal?.priority ?? ""] ?? 0;
    const timer = schedule(run, Math.max(Math.trunc(delay) || 0, 0), now(), rank);
    if (!signal) return;
    realListen(signal, "abort", () => {
      cancel(timer);
      reject(signal.reason);
    });
  });
}

export function installTasks(): void {
  const scheduler = Reflect.get(globalThis, "Scheduler")?.prototype;
  patch(scheduler, "postTask", () => postTask);
  patch(scheduler, "yield", () => () => postTask(() => undefined, { priority: "user-blocking" }));
  patch(AbortSignal, "timeout", () => (delay: number) => {
    if (!(delay >= 0 && Number.isFinite(+delay)))
      throw new TypeError("Failed to execute 'timeout' on 'AbortSignal'.");
    const controller = new AbortController();
    schedule(() => controller.abort(new DOMException("signal timed out", "TimeoutError")), Math.trunc(delay));
    return controller.signal;
  });
}
