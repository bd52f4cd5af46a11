// The loading of one audio element, after HTML's "media element load algorithm".

import { arrive } from "../core/arrivals";
import { expectAsset } from "../core/events";
import type { Work } from "../core/hooks";
import { instanceWith } from "../observers/watches";
import { probe } from "./probe";
import { type Candidate, candidatesOf, LOAD_STEPS } from "./sources";

const [EMPTY, IDLE, LOADING, NO_SOURCE] = [0, 1, 2, 3];
const SOURCE_NOT_SUPPORTED = 4;

/** What the loader tells its player. */
export interface LoadListener {
  /** The element can now play. */
  loaded(): void;
  failed(): void;
}

export class Loader {
  readyState = 0;
  networkState = EMPTY;
  duration = Number.NaN;
  currentSrc = "";
  error: MediaError | null = null;
  /** Counts the loads, so that one which has been replaced says no more. */
  generation = 0;
  /** Goes on with a load that `preload="none"` has put off. */
  private putOff?: () => void;

  constructor(
    private readonly element: HTMLMediaElement,
    private readonly listener: LoadListener,
  ) {}

  get isEmpty(): boolean {
    return this.networkState === EMPTY;
  }

  /** True if it has run out of source elements, and would try one that is added. */
  get wantsSource(): boolean {
    return this.isEmpty || (this.networkState === NO_SOURCE && !this.element.hasAttribute("src"));
  }

  /** Forgets what it has loaded, and gives the events that say so. */
  reset(): string[] {
    const events = this.isEmpty ? [] : this.networkState === NO_SOURCE ? ["emptied"] : ["abort", "emptied"];
    this.generation++;
    this.readyState = 0;
    this.networkState = EMPTY;
    this.duration = Number.NaN;
    this.error = null;
    this.putOff = undefined;
    return events;
  }

  /** Starts to load what the element names. If it `waits`, nothing is fetched before `resume`. */
  start(waits: boolean): void {
    const [first] = candidatesOf(this.element);
    if (!first) return;
    this.networkState = waits ? IDLE : LOADING;
    this.later("", undefined, () => this.send("loadstart"));
    this.putOff = () => this.attempt(first, "element");
    if (waits) this.later("", undefined, () => this.send("suspend"));
    else this.resume();
  }

  resume(): void {
    const { putOff } = this;
    this.putOff = undefined;
    putOff?.();
  }

  private later(
    url: string,
    ready: Promise<void> | undefined,
    work: () => Work,
    kind: "element" | "decode" = "element",
  ): void {
    const { generation } = this;
    arrive({ kind, name: url, ready, deliver: () => (generation === this.generation ? work() : undefined) });
  }

  private *send(type: string, target: Element = this.element): Work {
    target.dispatchEvent(new Event(type));
    yield;
  }

  private attempt({ url, owner }: Candidate, kind: "element" | "decode"): void {
    this.networkState = LOADING;
    const report = url ? expectAsset(url) : undefined;
    const result = url ? probe(url) : undefined;
    const deliver = (): Work => {
      const isPlayable = result !== undefined && !result.error;
      this.currentSrc = url;
      report?.(isPlayable ? undefined : "it could not be decoded");
      return isPlayable ? this.succeed(result.duration) : this.fail(owner, result?.error);
    };
    this.later(url, result?.ready, deliver, kind);
  }

  private *succeed(duration: number): Work {
    const { generation } = this;
    this.networkState = IDLE;
    for (const [type, readyState] of LOAD_STEPS) {
      if (generation !== this.generation) return;
      const becomesReady = readyState === 4 && this.readyState < 4;
      this.readyState = readyState;
      if (readyState > 0) this.duration = duration;
      if (becomesReady) this.listener.loaded();
      yield* this.send(type);
    }
  }

  private *fail(owner: Element, error: MediaError | null | undefined): Work {
    const candidates = candidatesOf(this.element); // more may have been added meanwhile
    const next = candidates[candidates.findIndex((candidate) => candidate.owner === owner) + 1];
    if (next) this.attempt(next, "decode");
    else this.networkState = NO_SOURCE;
    if (owner === this.element) {
      const message = "MEDIA_ELEMENT_ERROR: Empty src attribute";
      this.error = error ?? instanceWith(MediaError, { code: SOURCE_NOT_SUPPORTED, message });
      this.listener.failed();
    }
    yield* this.send("error", owner);
  }
}
