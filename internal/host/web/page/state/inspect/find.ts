// framestep.find(): the instances of a class.

import type { Work } from "../../core/hooks";
import { Refusal, UnknownName } from "../../core/lookup";
import { isClass, isObject, ownData, ownValues, sourceOf } from "../data";
import { encode } from "../encode";
import { gameGlobals } from "../globals";
import { ownView } from "../own";
import { ask, retryAfter } from "./ask";
import { gameClosures } from "./closures";
import { isAgents } from "./entries";

const { getPrototypeOf } = Object;
/** How much of an instance is compared, to place one that no variable leads to. */
const SORT_BUDGET = 2000;

/** What a bundler adds to a name that two modules use. */
const CLASH_SUFFIX = /\$?\d$/;

/** All that is alive. It holds only until the game next runs. */
interface Census {
  objects: object[];
  /** Where the game's variables are. */
  roots: unknown[];
}

let census: Census | undefined;
const found = new Map<string, object[]>();

export function* takeCensus(): Work {
  if (census) return;
  const lists = yield* ask<[object[]]>("objects");
  const closures = yield* gameClosures();
  const roots = [gameGlobals(), ...closures.flatMap(({ self, scopes }) => [self, ...scopes])];
  census = { objects: lists.flatMap(([list]) => list), roots };
}

export function dropCensus(): void {
  census = undefined;
}

export function isFound(name: string): boolean {
  return found.has(name);
}

/** Bundlers put an underscore before the name of a class that refers to itself. */
function nameOf(type: object): string {
  return String(ownData(type, "name") ?? "").replace(/^_(?=[A-Z])/, "");
}

function isGames(type: object): boolean {
  return !sourceOf(type).endsWith("{ [native code] }") && !isAgents(type);
}

function classesIn(objects: object[], hasName: (name: string) => boolean): object[] {
  return objects.filter((type) => {
    return typeof type === "function" && hasName(nameOf(type)) && isObject(ownData(type, "prototype"));
  });
}

function instancesOf(types: object[], objects: object[]): object[] {
  const prototypes = types.map((type) => ownData(type, "prototype"));
  const heirs = objects.filter((object) =>
    prototypes.some((prototype) => Object.prototype.isPrototypeOf.call(prototype, object)),
  );
  const parents = new Set(heirs.map(getPrototypeOf));
  return heirs.filter((heir) => !parents.has(heir) && !Object.hasOwn(heir, "constructor"));
}

function partsOf(holder: object): unknown[] {
  if (ArrayBuffer.isView(holder)) return [];
  const tag = Object.prototype.toString.call(holder);
  if (tag === "[object Window]") return [];
  if (tag === "[object Map]") return [...Map.prototype.entries.call(holder)].flat();
  return tag === "[object Set]" ? [...Set.prototype.values.call(holder)] : ownValues(holder);
}

/**
 * The heap has no order that repeats, so instances go by how near the game's variables they are. Those
 * that no variable leads to, as in a private field, follow in the order of their contents.
 */
function inOrder(instances: object[], roots: unknown[]): object[] {
  if (instances.length < 2) return instances;
  const unplaced = new Set(instances);
  const ordered: object[] = [];
  const reached = new Set(roots.filter(isObject));
  for (const holder of reached) {
    if (unplaced.delete(holder)) ordered.push(holder);
    if (unplaced.size === 0) break;
    for (const part of partsOf(holder)) if (isObject(part)) reached.add(part);
  }
  const view = ownView();
  const rest = [...unplaced].map((instance) => {
    const fields = ownValues(instance).filter((value) => !isObject(value));
    return { instance, key: `${encode(fields, SORT_BUDGET)} ${encode(instance, SORT_BUDGET, view)}` };
  });
  rest.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
  return [...ordered, ...rest.map(({ instance }) => instance)];
}

function unknownClass(name: string, objects: object[]): Error {
  const inUse = new Set(objects.map(getPrototypeOf));
  const types = classesIn(objects, (other) => other !== "").filter((type) => {
    return inUse.has(ownData(type, "prototype")) && isGames(type);
  });
  const advice = "A minifier renames classes: use framestep.scope() or the scene there.";
  // Libraries tend to write their classes as functions, and only the first names are shown.
  const names = [...new Set([...types.filter(isClass).map(nameOf).sort(), ...types.map(nameOf).sort()])];
  return new UnknownName(
    `framestep.find: the game has no class ${JSON.stringify(name)}. ${advice}`,
    name,
    names,
  );
}

function search(name: string): object[] {
  if (!census) {
    retryAfter(takeCensus);
    throw new Refusal(
      "framestep.find() works in the state and expose options and in eval, where their own source names it",
    );
  }
  const { objects } = census;
  const named = (isIt: (other: string) => boolean): object[] => classesIn(objects, isIt).filter(isGames);
  const exact = named((other) => other === name);
  const types = exact.length > 0 ? exact : named((other) => other.replace(CLASH_SUFFIX, "") === name);
  if (types.length === 0) throw unknownClass(name, census.objects);
  return inOrder(instancesOf(types, census.objects), census.roots);
}

/** Gives the instances, those of subclasses too, that there were when it first found any. */
export function find(name: string): object[] {
  if (typeof name !== "string")
    throw new Refusal('framestep.find takes the name of a class, like find("Player")');
  const instances = found.get(name) ?? search(name);
  if (instances.length > 0) found.set(name, instances);
  return [...instances];
}
