// The events that the host takes with each reply.

import { encode } from "../state/encode";
import { stringify } from "./real";
import { shared, world } from "./world";

// The limits of package eventlog. The event that passes one is sent too, so that the host knows.
const MOST_BYTES_PER_KIND = 8 << 20;
const MOST_OWN_EVENTS_PER_KIND = 50_001;
const MOST_OWN_KINDS = 1001;
const MOST_OWN_BYTES = 33 << 20;
const OVERHEAD = 64;
const EVENT_BUDGET = 1 << 21;
/** The host shortens or replaces some of these, so it may count less than is sent. */
const BUILTIN_KINDS = new Set(["sound", "asset", "log", "error", "escape"]);
const BUILTIN_SLACK = 1 << 20;

export interface Outbox {
  /** Each is the JSON of one event. */
  events: string[];
  /** The URLs that have been asked for and will get an asset event from the agent. */
  claimed: string[];
  hasError: boolean;
}

const log = shared("events", () => ({
  outbox: { events: [], claimed: [], hasError: false } as Outbox,
  usage: new Map<string, { events: number; bytes: number }>(),
  own: { kinds: 0, bytes: 0 },
  escapes: new Set<string>(),
  gameEmitsSounds: false,
}));

function isFull(kind: string): boolean {
  const { events, bytes } = log.usage.get(kind) ?? { events: 0, bytes: 0 };
  // An error can fail a call, so each reply may have one.
  if (BUILTIN_KINDS.has(kind))
    return bytes > MOST_BYTES_PER_KIND + BUILTIN_SLACK && (kind !== "error" || log.outbox.hasError);
  const { own } = log;
  return (
    events >= MOST_OWN_EVENTS_PER_KIND ||
    bytes > MOST_BYTES_PER_KIND ||
    own.kinds >= MOST_OWN_KINDS ||
    own.bytes > MOST_OWN_BYTES
  );
}

function count(kind: string, text: string | undefined): void {
  const used = log.usage.get(kind) ?? { events: 0, bytes: 0 };
  if (!BUILTIN_KINDS.has(kind)) {
    if (used.events === 0) log.own.kinds++;
    log.own.bytes += kind.length + Math.min(text?.length ?? 0, MOST_BYTES_PER_KIND) + OVERHEAD;
  }
  used.events++;
  used.bytes += text?.length ?? Number.POSITIVE_INFINITY;
  log.usage.set(kind, used);
}

export function emit(kind: string, data: object): void {
  if (isFull(kind)) return;
  const encoded = encode(data, EVENT_BUDGET);
  count(kind, encoded);
  const text = encoded ?? '{"$":"large"}';
  log.outbox.events.push(`{"kind":${stringify(kind)},"tick":${world.tick},"data":${text}}`);
  if (kind === "error") log.outbox.hasError = true;
}

/** Emits an event whose URL and stack the host puts in terms of the game's own files. */
export function emitForHost(kind: "asset" | "error" | "escape", data: object): void {
  emit(kind, { ...data, fromAgent: true });
}

/** Emits an event for the game, which from its first sound on names its sounds itself. */
export function emitOwn(kind: string, data: object): void {
  if (kind === "sound" && !log.gameEmitsSounds) {
    log.gameEmitsSounds = true;
    const ours = `{"kind":"sound","tick":${world.tick},`;
    log.outbox.events = log.outbox.events.filter((event) => !event.startsWith(ours));
  }
  if (kind === "asset" && "url" in data && data.url) {
    // The game's account of a load that has just ended replaces the agent's.
    const url = URL.parse(String(data.url), location.href)?.href;
    const ours = `{"kind":"asset","tick":${world.tick},"data":{"url":${stringify(url)},`;
    log.outbox.events = log.outbox.events.filter((event) => !event.startsWith(ours));
  }
  emit(kind, data);
}

/** Logs a sound that starts, unless the game names its sounds itself. */
export function emitSound(sound: { name: string; gain: number; at: object | null }): void {
  if (!log.gameEmitsSounds) emit("sound", sound);
}

/** Logs, once for each name, something that lets real time or chance into the game. `url` is what it reaches. */
export function logEscape(name: string, message: string, url = ""): void {
  if (log.escapes.has(name)) return;
  log.escapes.add(name);
  emitForHost("escape", { name, message, url, stack: new Error().stack });
}

/** Announces a load, and gives the function to call when it arrives: with no reason if all went well. */
export function expectAsset(url: string): (reason?: string) => void {
  const isFile = /^https?:/.test(url);
  if (isFile) log.outbox.claimed.push(url);
  return (reason) => {
    if (isFile || reason)
      emitForHost("asset", { url: isFile ? url : url.slice(0, url.indexOf(":") + 1), reason: reason ?? "" });
  };
}

export function hasError(): boolean {
  return log.outbox.hasError;
}

export function hasEscapes(): boolean {
  return log.escapes.size > 0;
}

export function takeOutbox(): Outbox {
  const { outbox } = log;
  log.outbox = { events: [], claimed: [], hasError: false };
  return outbox;
}

/** Adds what a worker has logged. */
export function mergeOutbox(other: Outbox): void {
  for (const event of other.events) log.outbox.events.push(event);
  log.outbox.hasError ||= other.hasError;
}
