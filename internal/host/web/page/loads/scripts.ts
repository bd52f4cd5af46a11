// Scripts and modules that the game loads later. They run as they arrive, so their loading itself waits for a tick.

import { arrive, nextRequest } from "../core/arrivals";
import { expectAsset } from "../core/events";
import type { Work } from "../core/hooks";
import { patch, patchGetter, patchSetter } from "../core/patch";
import { RealPromise, realListen } from "../core/real";
import { isStepped } from "../core/world";
import { absoluteUrl } from "./fetch";
import { expectUnseenRequests } from "./signals";
import { onElement } from "./watcher";

type Import = (specifier: unknown, options: unknown) => Promise<unknown>;

/** The server turns `import(x)` into `__framestepImport((s, o) => import(s, o))(x)`. */
function importOnTick(nativeImport: Import): Import {
  return (specifier, options) => {
    return new RealPromise((resolve, reject) => {
      function* deliver(): Work {
        const module = nativeImport(specifier, options);
        module.then(resolve, reject);
        // A module that awaits a frame or a load at its top level has run as far as it can.
        yield RealPromise.race([module, nextRequest()]);
        expectUnseenRequests();
      }
      arrive({ kind: "load", name: String(specifier), deliver });
    });
  };
}

/** The src that the game has given a script and the browser has not seen yet. */
const withheld = new WeakMap<Element, string>();
const started = new WeakSet<Element>();
const { setAttribute, getAttribute } = globalThis.Element?.prototype ?? {};

function willRun(script: HTMLScriptElement): boolean {
  const type = script.type.trim();
  return (
    /^module$/i.test(type) ||
    (!script.noModule && /^$|^(text|application)\/(x-)?(java|ecma)script$/i.test(type))
  );
}

function* run(script: HTMLScriptElement): Work {
  const source = withheld.get(script);
  if (source === undefined) return;
  // A script that is taken out again as soon as it is added still runs.
  const wasRemoved = !script.isConnected;
  if (wasRemoved) document.documentElement.append(script);
  const report = expectAsset(absoluteUrl(source));
  const ended = new RealPromise<void>((resolve) => {
    for (const type of ["load", "error"]) {
      realListen(script, type, () => {
        report(type === "load" ? undefined : "it could not be loaded");
        resolve();
      });
    }
  });
  withheld.delete(script);
  setAttribute.call(script, "src", source);
  if (wasRemoved) script.remove();
  if (willRun(script) && source) yield ended;
  expectUnseenRequests();
}

function queue(script: HTMLScriptElement): void {
  if (!withheld.has(script) || started.has(script)) return;
  started.add(script);
  arrive({ kind: "element", name: script.src, deliver: () => run(script) });
}

function setSource(script: HTMLScriptElement, source: string): void {
  const hasRun = script.hasAttribute("src") || script.text !== "";
  if (hasRun) {
    setAttribute.call(script, "src", source);
    return;
  }
  withheld.set(script, String(source));
  if (script.isConnected) queue(script);
}

export function installImport(): void {
  const value = isStepped ? importOnTick : (nativeImport: Import): Import => nativeImport;
  Object.defineProperty(globalThis, "__framestepImport", { value, configurable: true });
}

export function installScripts(): void {
  const scripts = HTMLScriptElement.prototype;
  patchSetter(scripts, "src", setSource);
  patchGetter(scripts, "src", (script, native) =>
    withheld.has(script) ? absoluteUrl(withheld.get(script)) : native(script),
  );
  for (const [name, value] of Object.entries({ setAttribute, getAttribute })) {
    Object.defineProperty(scripts, name, { value, writable: true, configurable: true });
  }
  patch(scripts, "setAttribute", (native) => {
    return function (this: HTMLScriptElement, name: string, value: string): void {
      if (/^src$/i.test(name)) setSource(this, value);
      else native.call(this, name, value);
    };
  });
  patch(scripts, "getAttribute", (native) => {
    return function (this: HTMLScriptElement, name: string): string | null {
      return (/^src$/i.test(name) ? withheld.get(this) : undefined) ?? native.call(this, name);
    };
  });
  onElement("script", { added: queue, removed: queue });
}
