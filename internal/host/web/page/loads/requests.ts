// XMLHttpRequest and FileReader, whose events are held back and then told afresh.

import { arrive, type Kind } from "../core/arrivals";
import { expectAsset } from "../core/events";
import type { Work } from "../core/hooks";
import { patch, patchConstructor, patchGetter, patchSetter } from "../core/patch";
import { RealPromise, realListen } from "../core/real";
import { absoluteUrl } from "./fetch";

const TYPES = ["readystatechange", "loadstart", "progress", "load", "error", "timeout", "loadend"];

/** One use of a request or a reader. */
interface Job {
  /** The readyState that the game sees. */
  shown: number;
  /** The load or error event. */
  outcome?: ProgressEvent;
  end: () => void;
}

const jobs = new WeakMap<EventTarget, Job>();

function holdEvents<T extends EventTarget>(target: T): T {
  for (const type of TYPES) {
    realListen<ProgressEvent>(target, type, (event) => {
      const job = jobs.get(target);
      if (!job || !event.isTrusted) return;
      event.stopImmediatePropagation();
      if (type === "load" || type === "error") job.outcome = event;
      if (type === "loadend") job.end();
    });
  }
  return target;
}

/** Holds the events of `target` from now on. `script` tells them when the job arrives, unless it has been dropped. */
function startJob(
  target: EventTarget,
  kind: Kind,
  name: string,
  script: (job: Job) => Iterable<string>,
): void {
  const { promise: ready, resolve: end } = RealPromise.withResolvers<void>();
  const job: Job = { shown: 1, end };
  jobs.set(target, job);
  function* deliver(): Work {
    if (jobs.get(target) !== job) return;
    for (const type of script(job)) {
      target.dispatchEvent(
        type === "readystatechange" ? new Event(type) : new ProgressEvent(type, job.outcome),
      );
      yield;
      if (job.shown < 4 && jobs.get(target) !== job) return;
    }
  }
  arrive({ kind, name, ready, deliver });
}

/** Forgets the job of `target`, so that its events are the browser's own again. Tells whether it had ended unseen. */
function dropJob(target: EventTarget): boolean {
  const job = jobs.get(target);
  jobs.delete(target);
  job?.end();
  return job?.outcome !== undefined;
}

function patchAbort(prototype: XMLHttpRequest | FileReader): void {
  patch(prototype, "abort", (native) => {
    return function (this: XMLHttpRequest): void {
      const hadEnded = dropJob(this);
      native.call(this);
      if (hadEnded) for (const type of ["abort", "loadend"]) this.dispatchEvent(new ProgressEvent(type));
    };
  });
  patchGetter(prototype, "readyState", (self, native) => jobs.get(self)?.shown ?? native(self));
}

function failureOf({ status }: XMLHttpRequest): string | undefined {
  return status === 0 ? "the request failed" : status >= 400 ? `HTTP ${status}` : undefined;
}

function* requestEvents(
  request: XMLHttpRequest,
  job: Job,
  report: (reason?: string) => void,
): Iterable<string> {
  const arrived = job.outcome?.type === "load";
  if (arrived) {
    for (job.shown = 2; job.shown < 4; job.shown++) yield "readystatechange";
  }
  job.shown = 4;
  jobs.delete(request);
  report(failureOf(request));
  yield* arrived
    ? ["progress", "readystatechange", "load", "loadend"]
    : ["readystatechange", "error", "loadend"];
}

function installXhr(): void {
  const requests = XMLHttpRequest.prototype;
  const opened = new WeakMap<XMLHttpRequest, { url: string; isAsync: boolean }>();
  const timeouts = new WeakMap<XMLHttpRequest, number>();
  patchConstructor<XMLHttpRequest>(globalThis, "XMLHttpRequest", (args, native) =>
    holdEvents(native(...args)),
  );
  patch(requests, "open", (native) => {
    return function (this: XMLHttpRequest, ...args: unknown[]): void {
      dropJob(this);
      const isAsync = args.length < 3 || Boolean(args[2]);
      opened.set(this, { url: absoluteUrl(args[1]), isAsync });
      Reflect.apply(native, this, args);
    };
  });
  patch(requests, "send", (native) => {
    return function (this: XMLHttpRequest, body?: XMLHttpRequestBodyInit): void {
      const { url = "", isAsync } = opened.get(this) ?? {};
      const report = expectAsset(url);
      try {
        native.call(this, body);
      } finally {
        if (isAsync === false) report(failureOf(this));
      }
      if (isAsync) startJob(this, "load", url, (job) => requestEvents(this, job, report));
    };
  });
  patchAbort(requests);
  // No load takes game time, so none times out.
  patchSetter(requests, "timeout", (self, ms) => void timeouts.set(self, ms >>> 0));
  patchGetter(requests, "timeout", (self) => timeouts.get(self) ?? 0);
}

function* readerEvents(reader: FileReader, job: Job): Iterable<string> {
  yield* ["loadstart", "progress"];
  job.shown = 4;
  jobs.delete(reader);
  yield* [job.outcome?.type ?? "error", "loadend"];
}

function installFileReader(): void {
  patchConstructor<FileReader>(globalThis, "FileReader", (args, native) => holdEvents(native(...args)));
  for (const name of ["readAsArrayBuffer", "readAsBinaryString", "readAsDataURL", "readAsText"] as const) {
    patch(FileReader.prototype, name, (native) => {
      return function (this: FileReader, ...args: unknown[]): void {
        Reflect.apply(native, this, args);
        startJob(this, "decode", "a file being read", (job) => readerEvents(this, job));
      };
    });
  }
  patchAbort(FileReader.prototype);
}

export function installRequests(): void {
  installXhr();
  installFileReader();
}
