// What the realms of one thread share: a page and its same-origin frames, or one worker.

import type { hooks } from "./hooks";
import { inWorker, parse } from "./real";

/** How the game starts. The host writes it. */
export interface Config {
  /** The seed, and the place of this page or worker among the game's random streams. */
  stream: string;
  seed: number;
  hz: number;
  /** The test has left the rate to the game. */
  isRateOpen: boolean;
  deltas: number[];
  epoch: number;
  /** The tick at which this page or worker starts. */
  tick: number;
  draw: "observed" | "all";
  stopOnError: boolean;
  headed: boolean;
  state: string;
  expose: string;
  storage: Record<string, string>;
  /** For a worker: the game time at which it was made, and the name that the game gave it. */
  time?: number;
  name?: string;
}

export interface Realm {
  global: typeof globalThis;
  /** Names the realm's random stream, and orders it among the others however fast each loads. */
  key: string;
  hooks: typeof hooks;
}

export interface World {
  config: Config;
  /** The tick that is running, or the last one that ran. */
  tick: number;
  /** Sorted by key. A realm that comes or goes replaces the array, so a loop over it is safe. */
  realms: Realm[];
  shared: Map<string, unknown>;
}

const WORLD = Symbol.for("framestep.world");

/** Starts the name of a worker, which is how its config reaches it before its script runs. */
export const WORKER_NAME_PREFIX = "framestep:";

/** The host wraps the agent in a function of this. */
declare const PAGE_CONFIG: Config;

function findWorld(): World | undefined {
  const create = (config: Config): World => ({ config, tick: config.tick, realms: [], shared: new Map() });
  if (inWorker) {
    const isOurs = self.name?.startsWith(WORKER_NAME_PREFIX);
    return isOurs ? create(parse(self.name.slice(WORKER_NAME_PREFIX.length))) : undefined;
  }
  if (parent === window) return create(PAGE_CONFIG);
  return frameElement ? Reflect.get(parent, WORLD) : undefined;
}

/** A frame keeps its global object when its first page replaces the blank one, agent included. */
export const isInstalled = WORLD in globalThis;

const found: World | undefined = isInstalled ? Reflect.get(globalThis, WORLD) : findWorld();
if (found && !isInstalled) Object.defineProperty(globalThis, WORLD, { value: found });

/** False in a frame of another origin, which stays on real time. */
export const isStepped = found !== undefined;
export const isRoot = inWorker || parent === window;
export const world: World = found ?? { config: PAGE_CONFIG, tick: 0, realms: [], shared: new Map() };

/** Gives the one value that all realms of this thread have under `name`. */
export function shared<T>(name: string, create: () => T): T {
  if (!world.shared.has(name)) world.shared.set(name, create());
  return world.shared.get(name) as T;
}
