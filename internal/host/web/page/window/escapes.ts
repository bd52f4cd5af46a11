// What can still let real time or chance in. Each is logged once, when the game first uses it.

import { logEscape } from "../core/events";
import { patch, patchConstructor, patchGetter } from "../core/patch";
import { inWorker } from "../core/real";
import { onElement } from "../loads/watcher";

const CONSTRUCTORS: Record<string, string> = {
  EventSource: "a server's events arrive in real time",
  WebTransport: "a connection runs in real time",
  RTCPeerConnection: "a peer connection runs in real time",
  SharedWorker: "a shared worker runs on the real clock, with real chance",
  MediaRecorder: "a recording is made in real time",
  VideoDecoder: "decoded frames arrive in real time",
  AudioDecoder: "decoded sound arrives in real time",
};

const METHODS: Array<[owner: string, method: string, message: string]> = [
  ["ServiceWorkerContainer", "register", "a service worker runs on the real clock, with real chance"],
  ["BroadcastChannel", "postMessage", "a broadcast arrives in real time"],
  ...["back", "forward", "go"].map((move): [string, string, string] => [
    "History",
    move,
    "the browser goes there in real time",
  ]),
  ["HTMLCanvasElement", "captureStream", "a stream takes its frames in real time"],
  ["LockManager", "request", "a lock is granted in real time"],
  ["SubtleCrypto", "generateKey", "a key is made from real chance"],
  ["MediaDevices", "getUserMedia", "a camera or a microphone runs in real time"],
  ["Geolocation", "getCurrentPosition", "a position arrives in real time"],
  ["Geolocation", "watchPosition", "a position arrives in real time"],
];

function watchSockets(): void {
  patchConstructor<WebSocket>(globalThis, "WebSocket", (args, native) => {
    const socket = native(...args);
    logEscape("WebSocket", `messages from ${socket.url} arrive in real time`, socket.url);
    return socket;
  });
}

function watchFrame(frame: HTMLIFrameElement): void {
  const isSandboxed = frame.hasAttribute("sandbox") && !frame.sandbox.contains("allow-same-origin");
  const isForeign = /^(https?|data):/.test(frame.src) && URL.parse(frame.src)?.origin !== location.origin;
  if (isSandboxed || isForeign)
    logEscape("cross-origin frame", `${frame.src.slice(0, 200)} runs on the real clock`, frame.src);
}

function watchRefresh({ httpEquiv, content }: HTMLMetaElement): void {
  if (/^refresh$/i.test(httpEquiv)) logEscape("meta refresh", `"${content}" is timed by the real clock`);
}

/** Gives every machine the same answers. */
function fixMachine(): void {
  const navigators = Object.getPrototypeOf(navigator);
  patchGetter(navigators, "hardwareConcurrency", () => 4);
  patchGetter(navigators, "deviceMemory", () => 8);
  patchGetter(navigators, "onLine", () => true);
}

export function installEscapes(): void {
  for (const [name, message] of Object.entries(CONSTRUCTORS)) {
    patchConstructor(globalThis, name, (args, native) => {
      logEscape(name, message);
      return native(...args);
    });
  }
  for (const [owner, method, message] of METHODS) {
    patch(Reflect.get(globalThis, owner)?.prototype, method, (native) => {
      return function (this: unknown, ...args: unknown[]): unknown {
        logEscape(`${owner}.${method}`, message);
        return Reflect.apply(native, this, args);
      };
    });
  }
  patch(Atomics, "waitAsync", (native) => (...args) => {
    logEscape("Atomics.waitAsync", "the wait ends in real time");
    return Reflect.apply(native, Atomics, args);
  });
  patch(WeakRef.prototype, "deref", (native) => {
    return function (this: WeakRef<object>): unknown {
      const target = native.call(this);
      if (!target) logEscape("WeakRef", "an object was collected at a moment that depends on the machine");
      return target;
    };
  });
  watchSockets();
  fixMachine();
  if (inWorker) return;
  onElement("iframe", { added: watchFrame, changed: watchFrame });
  onElement("meta", { added: watchRefresh });
}
