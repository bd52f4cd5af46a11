// The work that the browser really does, decoding and offline rendering, which ends on a fixed tick.

import { arriveCall, land } from "../core/arrivals";
import { expectAsset, logEscape } from "../core/events";
import { patch } from "../core/patch";
import { callGame } from "../core/pump";
import { realListen } from "../core/real";
import { hideTrusted } from "../observers/listeners";
import { nameOfUrl, urlOfBytes } from "./files";
import { bufferNames } from "./sources";

/** These wait for the game part of the way, so the game cannot wait for them. */
const interrupted = new WeakSet<BaseAudioContext>();

/** Call this for a new context: it calls its listeners in the order in which they were added. */
export function hideRendering<C extends BaseAudioContext>(context: C): C {
  for (const type of ["complete", "statechange"])
    realListen(context, type, (event) => interrupted.has(context) || hideTrusted(event));
  return context;
}

function installDecode(): void {
  patch(BaseAudioContext.prototype, "decodeAudioData", (native) => {
    return async function (
      this: BaseAudioContext,
      bytes: ArrayBuffer,
      onSuccess?: DecodeSuccessCallback,
      onError?: DecodeErrorCallback,
    ): Promise<AudioBuffer> {
      const url = urlOfBytes(bytes);
      try {
        const buffer = await land(native.call(this, bytes), url ?? "decodeAudioData()");
        if (url) bufferNames.set(buffer, nameOfUrl(url));
        callGame(() => onSuccess?.(buffer));
        return buffer;
      } catch (error) {
        if (url) expectAsset(url)("it could not be decoded");
        callGame(() => onError?.(error as DOMException));
        throw error;
      }
    };
  });
}

function installRendering(): void {
  const contexts = OfflineAudioContext.prototype;
  patch(contexts, "suspend", (native) => {
    return function (this: OfflineAudioContext, time: number): Promise<void> {
      logEscape("OfflineAudioContext.suspend", "rendering stops and goes on in real time");
      interrupted.add(this);
      return native.call(this, time);
    };
  });
  patch(contexts, "startRendering", (native) => {
    return function (this: OfflineAudioContext): Promise<AudioBuffer> {
      const rendering = native.call(this);
      if (interrupted.has(this)) return rendering;
      const landed = land(rendering, "startRendering()");
      const tell = (renderedBuffer: AudioBuffer): void =>
        arriveCall("decode", "startRendering()", () => {
          this.dispatchEvent(new Event("statechange"));
          this.dispatchEvent(new OfflineAudioCompletionEvent("complete", { renderedBuffer }));
        });
      landed.then(tell, () => {});
      return landed;
    };
  });
}

export function installDecoding(): void {
  installDecode();
  installRendering();
}
