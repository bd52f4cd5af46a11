// The state of a game that names none: its globals, its scene and its WebAssembly memory.

import { currentRoots } from "../scene";
import { encodeOrLarge, partAt, type View } from "./encode";
import { gameGlobals } from "./globals";
import { retryAfter } from "./inspect/ask";
import { areGlobalsStale, refreshGlobals } from "./inspect/realms";
import { ownView } from "./own";
import type { State } from "./state";
import { digest, memories } from "./wasm";

const LARGE = '{"$":"large"}';
/** In a state too large to send, arrays longer than this are shortened. The first that is enough counts. */
const LONGEST_SENT = [4096, 16];
const BLOB_URL = /blob:[^"\\\s]*?[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;

/** The browser names a blob by chance, so each gets a number instead. */
function numberBlobs(text: string): string {
  const numbers = new Map([...new Set(text.match(BLOB_URL))].map((url, index) => [url, index + 1]));
  return text.replace(BLOB_URL, (url) => `blob:${numbers.get(url)}`);
}

/** Gives a long array of numbers as its digest, and a sparse one as the items that it has. */
function shortened(list: unknown[] | ArrayBufferView): object {
  const { length } = list as unknown[];
  if (ArrayBuffer.isView(list))
    return { length, digest: digest(new Uint8Array(list.buffer, list.byteOffset, list.byteLength)) };
  let present = 0;
  const isNumbers = list.every((item) => ++present && typeof item === "number");
  if (isNumbers && present === length) return shortened(Float64Array.from(list as number[]));
  return Object.keys(list).length < length / 2 ? { length, ...(list as object) } : list;
}

function shortening(view: View, longest: number): View {
  return (value) => {
    const shown = view(value);
    const isList = Array.isArray(shown) || ArrayBuffer.isView(shown);
    return isList && (shown as unknown[]).length > longest ? shortened(shown) : shown;
  };
}

function findRoot(): Record<string, unknown> {
  if (areGlobalsStale()) retryAfter(refreshGlobals);
  const root = gameGlobals();
  const [scene, ...others] = currentRoots().map(({ node }) => node);
  if (scene) root[(root.scene ?? scene) === scene ? "scene" : "sceneGraph"] = scene;
  if (others.length > 0) root.otherScenes = others;
  return root;
}

export function foundState(): State {
  const root = findRoot();
  const own = ownView();
  const view: View = (value) => (value === root ? root : own(value));
  if (memories.size > 0) {
    const get = (): string => [...memories].map(({ buffer }) => digest(new Uint8Array(buffer))).join(" ");
    Object.defineProperty(root, "wasmDigest", { get, enumerable: true });
  }
  return (path, budget, limit) => {
    // Called large, the state is read by path, and memory is digested only for one who asks for all of it.
    if (memories.size > 0 && path.length === 0 && budget < limit) return LARGE;
    const part = partAt(root, path, view);
    let text = encodeOrLarge(part, budget, limit, view);
    for (const longest of budget === limit && path.length === 0 ? LONGEST_SENT : []) {
      if (text === LARGE) text = encodeOrLarge(part, budget, limit, shortening(view, longest));
    }
    return text.includes("blob:") ? numberBlobs(text) : text;
  };
}
