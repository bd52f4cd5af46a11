// Traces sounds to the files that they came from.

import { patch, patchGetter } from "../core/patch";
import { shared } from "../core/world";

const SAMPLED_BYTES = 256;
const MOST_FILES = 4096;

const files = shared("soundFiles", () => ({
  byBuffer: new WeakMap<object, string>(),
  /** Games copy the bytes before they decode them. Equal files are taken in the order in which they came. */
  byContent: new Map<string, string[]>(),
}));

function fingerprint(bytes: Uint8Array): string {
  const stride = Math.floor(bytes.length / SAMPLED_BYTES) | 1;
  let hash = 0;
  for (let index = 0; index < bytes.length; index += stride) hash = (Math.imul(hash, 31) + bytes[index]) | 0;
  return `${bytes.length} ${hash}`;
}

/** Gives the function to call once the game has `bytes`, the content of `url`. They may be gone by then. */
export function traceFile(url: string, bytes: Uint8Array): () => void {
  const key = fingerprint(bytes);
  return () => noteFile(url, key);
}

function noteFile(url: string, key: string): void {
  if (!/^https?:/.test(url)) return;
  if (files.byContent.size === MOST_FILES) files.byContent.clear();
  const urls = files.byContent.get(key) ?? [];
  if (!urls.includes(url) && urls.length < MOST_FILES) files.byContent.set(key, [...urls, url]);
}

/** The URL that `buffer`, which is about to be decoded, was loaded from. */
export function urlOfBytes(buffer: ArrayBuffer): string | undefined {
  if (!buffer?.byteLength) return undefined;
  const urls = files.byContent.get(fingerprint(new Uint8Array(buffer))) ?? [];
  const url = files.byBuffer.get(buffer) ?? urls[0];
  if (urls.includes(url)) urls.push(...urls.splice(urls.indexOf(url), 1));
  return url;
}

/** A sound's name: a file of the page's own has its path, as in asset events. */
export function nameOfUrl(url: string): string {
  const parsed = URL.parse(url);
  if (!parsed || !/^https?:/.test(url)) return url.slice(0, url.indexOf(":") + 1);
  if (parsed.origin !== origin) return url;
  try {
    return decodeURIComponent(parsed.pathname.slice(1));
  } catch {
    return parsed.pathname.slice(1);
  }
}

export function installFiles(): void {
  patchGetter(XMLHttpRequest.prototype, "response", (request, native) => {
    const body = native(request);
    if (body instanceof ArrayBuffer && !files.byBuffer.has(body) && /^https?:/.test(request.responseURL)) {
      files.byBuffer.set(body, request.responseURL);
      noteFile(request.responseURL, fingerprint(new Uint8Array(body)));
    }
    return body;
  });
  patch(Response.prototype, "arrayBuffer", (native) => {
    return async function (this: Response): Promise<ArrayBuffer> {
      const body = await native.call(this);
      if (/^https?:/.test(this.url)) files.byBuffer.set(body, this.url);
      return body;
    };
  });
}
