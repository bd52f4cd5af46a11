// The browser's other promises and callbacks that end in real time.

import { arriveCall, land } from "../core/arrivals";
import { patch } from "../core/patch";
import { RealPromise } from "../core/real";

/** The methods, by the path to their owner, whose promises depend on nothing that the game does later. */
const PROMISES: Record<string, string> = {
  "": "createImageBitmap",
  WebAssembly: "compile instantiate",
  "Blob.prototype": "arrayBuffer bytes text",
  "Request.prototype": "arrayBuffer blob bytes formData json text",
  "OffscreenCanvas.prototype": "convertToBlob",
  "ImageDecoder.prototype": "decode",
  "CSSStyleSheet.prototype": "replace",
  "SubtleCrypto.prototype":
    "decrypt deriveBits deriveKey digest encrypt exportKey generateKey importKey sign unwrapKey verify wrapKey",
  "CacheStorage.prototype": "delete has keys match open",
  "Cache.prototype": "add addAll delete keys match matchAll put",
  "CookieStore.prototype": "delete get getAll set",
  "StorageManager.prototype": "estimate getDirectory persist persisted",
  "FileSystemDirectoryHandle.prototype": "getDirectoryHandle getFileHandle removeEntry",
  "FileSystemFileHandle.prototype": "createSyncAccessHandle createWritable getFile",
  "FileSystemWritableFileStream.prototype": "seek truncate write",
  "IDBFactory.prototype": "databases",
  "Permissions.prototype": "query",
  "Clipboard.prototype": "read readText write writeText",
  "MediaDevices.prototype": "enumerateDevices",
  "MediaCapabilities.prototype": "decodingInfo",
  "NavigatorUAData.prototype": "getHighEntropyValues",
  "ScreenOrientation.prototype": "lock",
  "WakeLock.prototype": "request",
  "XRSystem.prototype": "isSessionSupported",
};

/** Makes the promises of these methods of `owner` settle on a fixed tick. */
export function landMethods(owner: object | undefined, names: string): void {
  for (const name of names.split(" ")) {
    patch(owner as Record<string, () => unknown> | undefined, name, (native) => {
      return function (this: unknown, ...args: unknown[]): Promise<unknown> {
        return land(Reflect.apply(native, this, args), `${name}()`);
      };
    });
  }
}

function installStreaming(): void {
  for (const name of ["compileStreaming", "instantiateStreaming"] as const) {
    // The response is itself an arrival, so it must be here before the browser is waited for.
    patch(WebAssembly, name, (native) => async (source, ...args) => {
      return land(Reflect.apply(native, WebAssembly, [await source, ...args]), `${name}()`);
    });
  }
  patch(Blob.prototype, "stream", () => {
    return function (this: Blob): ReadableStream {
      const start = async (controller: ReadableStreamDefaultController): Promise<void> => {
        controller.enqueue(new Uint8Array(await this.arrayBuffer()));
        controller.close();
      };
      return new ReadableStream({ start });
    };
  });
}

function installToBlob(): void {
  patch(globalThis.HTMLCanvasElement?.prototype, "toBlob", (native) => {
    return function (this: HTMLCanvasElement, callback: BlobCallback, ...args: unknown[]): void {
      const { promise: ready, resolve } = RealPromise.withResolvers<void>();
      let result: Blob | null = null;
      const keep = (blob: Blob | null): void => {
        result = blob;
        resolve();
      };
      Reflect.apply(native, this, [keep, ...args]);
      arriveCall("decode", "toBlob()", () => callback(result), ready);
    };
  });
}

export function installDecodes(): void {
  for (const [path, names] of Object.entries(PROMISES)) {
    const keys = path.split(".").filter(Boolean);
    landMethods(
      keys.reduce((owner: object, key) => owner && Reflect.get(owner, key), globalThis),
      names,
    );
  }
  installStreaming();
  installToBlob();
}
