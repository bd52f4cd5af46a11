// Shows the game's own data, and what it holds of the browser's and its libraries' in short or not at all.

import { engineView } from "../scene";
import { isObject, ownData, put } from "./data";
import type { View } from "./encode";
import { plain } from "./plain";
import { isWholeMemory } from "./wasm";

const { keys, getPrototypeOf } = Object;
const lookUpGetter = Reflect.get(Object.prototype, "__lookupGetter__") as (key: string) => unknown;

/** How many classes make an object a library, with and without a version number beside them. */
const CLASSES_OF_VERSIONED_LIBRARY = 12;
const CLASSES_OF_LIBRARY = 40;
const CLASS_NAME = /^(b2)?[A-Z]\w*[a-z]/;

function isLibrary(value: object, names: string[]): boolean {
  if (names.length < CLASSES_OF_VERSIONED_LIBRARY) return false;
  const members = names.filter((name) => CLASS_NAME.test(name)).map((name) => ownData(value, name));
  const classes = members.filter((member) => typeof member === "function").length;
  if (classes >= CLASSES_OF_LIBRARY) return true;
  const hasVersion = names.some((name) => /^(VERSION|REVISION|version)$/.test(name));
  const groups = members.filter(isObject).length;
  return hasVersion && classes > 0 && classes + groups >= CLASSES_OF_VERSIONED_LIBRARY;
}

/** The object that Emscripten makes for a module. */
function isWasmRuntime(value: object): boolean {
  return Object.hasOwn(value, "HEAPU8") || Object.hasOwn(value, "calledRun");
}

/** Gives `value`, or a copy without the getters that could change it. */
function withoutGetters(value: object, names: string[]): object {
  if (!names.some((name) => lookUpGetter.call(value, name))) return value;
  const copy = {};
  for (const name of names) {
    const item = ownData(value, name);
    if (item !== undefined) put(copy, name, item);
  }
  return copy;
}

function showData(value: object): unknown {
  const shown = plain(value);
  if (!isObject(shown) || Array.isArray(shown)) return shown;
  if (ArrayBuffer.isView(shown)) return isWholeMemory(shown) ? undefined : shown;
  if (typeof ownData(getPrototypeOf(shown) ?? {}, "jquery") === "string") return Array.from(shown as Node[]);
  const names = keys(shown);
  return isWasmRuntime(shown) || isLibrary(shown, names) ? undefined : withoutGetters(shown, names);
}

/** Makes the view of what is found without help. It holds until the game next runs. */
export function ownView(): View {
  const showEngines = engineView();
  return (value) => {
    const shown = showEngines(value);
    return shown === value ? showData(value) : shown;
  };
}

/**
 * Makes the view of a value that a test or a game has chosen. Only an engine's objects are short,
 * since each leads to all of the engine. Its machinery is named, unless it is `root` itself.
 */
export function chosenView(root: unknown): View {
  let showEngines: View | undefined;
  return (value) => {
    showEngines ??= engineView();
    const shown = showEngines(value);
    if (shown === value || (shown === undefined && value === root)) return plain(value);
    return shown ?? `[${value.constructor.name}]`;
  };
}
