// fetch. A response arrives whole, so that neither its pieces nor their timing depend on the disk.

import { traceFile } from "../audio/files";
import { arriveCall, land } from "../core/arrivals";
import { expectAsset } from "../core/events";
import { patch, patchConstructor } from "../core/patch";
import { inWorker, RealPromise } from "../core/real";

const RealResponse = Response;
const { arrayBuffer, clone } = Response.prototype;

export function absoluteUrl(url: unknown): string {
  return URL.parse(String(url), inWorker ? location.href : document.baseURI)?.href ?? String(url);
}

/** Gives `copy` the facts about `original` that a constructor cannot set. */
function inheritOrigin(copy: Response, original: Response): Response {
  const fact = (value: unknown): PropertyDescriptor => ({ value, configurable: true });
  return Object.defineProperties(copy, {
    url: fact(original.url),
    type: fact(original.type),
    redirected: fact(original.redirected),
    clone: fact(() => inheritOrigin(clone.call(copy), original)),
  });
}

async function buffered(response: Response, see: (bytes: Uint8Array) => void): Promise<Response> {
  if (!response.body) return response;
  const bytes = new Uint8Array(await arrayBuffer.call(response));
  see(bytes);
  const body = new ReadableStream({
    type: "bytes",
    start(controller) {
      if (bytes.length > 0) controller.enqueue(bytes);
      controller.close();
    },
  });
  return inheritOrigin(new RealResponse(body, response), response);
}

function fetchOnTick(native: typeof fetch, input: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const isRequest = typeof input === "object" && input !== null && "url" in input;
  const url = absoluteUrl(isRequest ? input.url : input);
  const signal = init?.signal ?? (isRequest ? input.signal : undefined);
  if (signal?.aborted) return RealPromise.reject(signal.reason);
  const report = expectAsset(url);
  return new RealPromise((resolve, reject) => {
    let response: Response | undefined;
    let failure: unknown;
    let noteFile: (() => void) | undefined;
    const trace = (bytes: Uint8Array): void => {
      noteFile = traceFile(url, bytes);
    };
    const ready = native(input, init)
      .then((first) => buffered(first, trace))
      .then(
        (whole) => {
          response = whole;
        },
        (error) => {
          failure = error;
        },
      );
    const deliver = (): void => {
      if (signal?.aborted) {
        reject(signal.reason);
      } else if (response) {
        report(response.ok || response.status === 0 ? undefined : `HTTP ${response.status}`);
        noteFile?.();
        resolve(response);
      } else {
        report(String(failure));
        reject(failure);
      }
    };
    arriveCall("load", url, deliver, ready);
  });
}

/** Reads a stream to its end. One that the game feeds may take ticks, so the browser is not waited for. */
async function drain(stream: ReadableStream<Uint8Array>): Promise<Uint8Array<ArrayBuffer>> {
  const pieces = [];
  const reader = stream.getReader();
  for (let next = await reader.read(); !next.done; next = await reader.read()) pieces.push(next.value);
  const bytes = new Uint8Array(pieces.reduce((length, piece) => length + piece.length, 0));
  let filled = 0;
  for (const piece of pieces) {
    bytes.set(piece, filled);
    filled += piece.length;
  }
  return bytes;
}

/** The bodies that the game feeds: the browser reads any other by itself. */
const fedByGame = new WeakSet<ReadableStream>();

export function installFetch(): void {
  patch(globalThis, "fetch", (native) => (input, init) => fetchOnTick(native.bind(globalThis), input, init));
  patchConstructor<Response>(globalThis, "Response", (args, native) => {
    if (args[0] instanceof ReadableStream) fedByGame.add(args[0]);
    return native(...args);
  });
  for (const name of ["arrayBuffer", "blob", "bytes", "formData", "json", "text"] as const) {
    patch(Response.prototype, name, (native) => {
      return async function (this: Response): Promise<unknown> {
        const { body, headers } = this;
        const isFed = body && fedByGame.has(body) && !body.locked && !this.bodyUsed;
        const whole = isFed ? new RealResponse(await drain(body), { headers }) : this;
        return land(Reflect.apply(native, whole, []), `the body of ${this.url || "a response"}`);
      };
    });
  }
}
