// The playing of one audio element, on game time. The browser's own element loads and plays nothing.

import { elementNodes } from "../audio/context";
import { nameOfUrl } from "../audio/files";
import { routeFrom, tidy } from "../audio/graph";
import { announceSounds, noteSound } from "../audio/sounds";
import { arriveCall } from "../core/arrivals";
import { now } from "../core/clock";
import type { Work } from "../core/hooks";
import { RealPromise } from "../core/real";
import { Loader, type LoadListener } from "./loader";

const MS_PER_TIMEUPDATE = 250;
/** Durations are whole microseconds. */
const TOLERANCE = 1e-6;

/** Those whose position is moving. */
const playing = new Set<Player>();

export class Player implements LoadListener {
  readonly loader: Loader;
  paused = true;
  seeking = false;
  /** The position in seconds, at the game time `since`. */
  private position = 0;
  private since = 0;
  private lastUpdate = 0;
  private mayAutoplay = true;
  /** From a start until the sound has been logged. */
  private isUnannounced = false;
  private promises: PromiseWithResolvers<void>[] = [];

  constructor(
    private readonly element: HTMLMediaElement,
    /** What the game has set. The browser's own is "none". */
    public preload: string,
  ) {
    this.loader = new Loader(element, this);
  }

  get currentTime(): number {
    if (!playing.has(this)) return this.position;
    const { duration } = this.loader;
    const time = this.position + ((now() - this.since) / 1000) * this.element.playbackRate;
    if (time < duration - TOLERANCE) return time;
    return this.element.loop ? Math.max(time - duration, 0) % duration || 0 : duration;
  }

  get ended(): boolean {
    return this.currentTime >= this.loader.duration && !this.element.loop;
  }

  /** Starts afresh. A load that the game calls for by name is not put off. */
  load(isCalledFor: boolean): void {
    const events = this.loader.reset();
    if (events.length > 0) {
      this.halt();
      this.paused = true;
      this.seeking = false;
      this.position = 0;
      this.reject("AbortError", "The play() request was interrupted by a new load request.");
    }
    this.mayAutoplay = true;
    this.queue(...events);
    this.select(isCalledFor);
  }

  select(isCalledFor = false): void {
    this.loader.start(!isCalledFor && this.preload === "none" && this.paused && !this.element.autoplay);
  }

  loaded(): void {
    this.position = Math.min(this.position, this.loader.duration);
    if (!this.paused) this.begin();
    else if (this.mayAutoplay && this.element.autoplay) this.play().catch(() => {});
  }

  failed(): void {
    this.reject("NotSupportedError", "Failed to load because no supported source was found.");
  }

  play(): Promise<void> {
    const { loader } = this;
    if (loader.error)
      return RealPromise.reject(
        new DOMException("The element has no supported sources.", "NotSupportedError"),
      );
    const request = RealPromise.withResolvers<void>();
    this.promises.push(request);
    if (loader.isEmpty) this.select(true);
    loader.resume();
    if (this.ended) this.seek(0);
    this.mayAutoplay = false;
    const isReady = loader.readyState > 2;
    if (this.paused) {
      this.paused = false;
      this.queue(...(isReady ? ["play"] : ["play", "waiting"]));
      if (isReady) this.begin();
    } else if (isReady) {
      this.resolve();
    }
    return request.promise;
  }

  pause(): void {
    this.mayAutoplay = false;
    if (this.paused) return;
    this.halt();
    this.paused = true;
    this.queue("timeupdate", "pause");
    this.reject("AbortError", "The play() request was interrupted by a call to pause().");
  }

  seek(time: number): void {
    this.settle();
    const { duration, readyState } = this.loader;
    this.position = Math.max(readyState > 0 ? Math.min(time, duration) : time, 0);
    if (readyState === 0) return;
    // Going back to the start is how a game plays a sound again before it has ended.
    if (playing.has(this) && this.position === 0) this.announce();
    this.seeking = true;
    this.queue("seeking");
    arriveCall("load", "a seek", () => {
      this.seeking = false;
    });
    this.queue("timeupdate", "seeked");
  }

  /** Call this before the rate changes. */
  settle(): void {
    this.position = this.currentTime;
    this.since = now();
  }

  /** Sends events in the next tick, unless another load has begun by then. */
  queue(...types: string[]): void {
    const { loader, element } = this;
    const { generation } = loader;
    for (const type of types) {
      arriveCall("load", "an audio element", () => {
        if (generation === loader.generation) element.dispatchEvent(new Event(type));
      });
    }
  }

  *advance(): Work {
    const before = this.position;
    this.settle();
    let types: string[] = [];
    if (this.ended) {
      this.halt();
      this.paused = true;
      types = ["timeupdate", "pause", "ended"];
    } else if (this.position < before) {
      types = ["seeking", "timeupdate", "seeked"];
    } else if (now() - this.lastUpdate >= MS_PER_TIMEUPDATE) {
      types = ["timeupdate"];
    }
    for (const type of types) {
      this.lastUpdate = now();
      this.element.dispatchEvent(new Event(type));
      yield;
    }
  }

  private begin(): void {
    this.since = now();
    this.lastUpdate = now();
    playing.add(this);
    this.announce();
    this.queue("playing");
    this.resolve();
  }

  private halt(): void {
    if (this.isUnannounced) announceSounds();
    this.settle();
    playing.delete(this);
  }

  private announce(): void {
    if (this.isUnannounced) return;
    this.isUnannounced = true;
    const { element } = this;
    const name = nameOfUrl(this.loader.currentSrc);
    noteSound(() => {
      this.isUnannounced = false;
      const node = elementNodes.get(element);
      const route = node ? routeFrom(node) : { gain: 1, at: null };
      return route && { name, gain: element.muted ? 0 : tidy(element.volume * route.gain), at: route.at };
    });
  }

  private resolve(): void {
    for (const { resolve } of this.promises.splice(0)) arriveCall("load", "play()", resolve);
  }

  private reject(name: string, message: string): void {
    for (const { reject } of this.promises.splice(0))
      arriveCall("decode", "play()", () => reject(new DOMException(message, name)));
  }
}

export function* advancePlayers(): Work {
  if (playing.size === 0) return;
  for (const player of [...playing]) if (playing.has(player)) yield* player.advance();
}
