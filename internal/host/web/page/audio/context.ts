// AudioContext. Under each is an OfflineAudioContext that is never rendered: it makes the nodes,
// checks arguments and decodes, and needs no sound device.

import { arriveCall } from "../core/arrivals";
import { now, origin } from "../core/clock";
import { logEscape } from "../core/events";
import { patch, patchConstructor, patchGetter } from "../core/patch";
import { RealPromise } from "../core/real";
import { shared } from "../core/world";
import { Engine, engines, SAMPLES_PER_BLOCK } from "./engine";

const SAMPLE_RATE = 48000;

const RealOfflineContext = globalThis.OfflineAudioContext;

/** The state that each context will have once the changes that were asked for have arrived. */
const wantedStates = new WeakMap<BaseAudioContext, AudioContextState>();

/** The node through which a media element is heard. */
export const elementNodes = shared("elementNodes", () => new WeakMap<HTMLMediaElement, AudioNode>());

function engineOf(context: BaseAudioContext): Engine {
  const engine = engines.get(context);
  if (!engine) throw new TypeError("Illegal invocation");
  return engine;
}

/** `type` is AudioContext or a subclass of the game's. */
export function createContext(options: AudioContextOptions | undefined, type: NewableFunction): AudioContext {
  const args = [2, SAMPLES_PER_BLOCK, options?.sampleRate ?? SAMPLE_RATE];
  const context: AudioContext = Reflect.construct(RealOfflineContext, args, type);
  engines.set(context, new Engine(context.sampleRate));
  wantedStates.set(context, "running");
  arriveCall("decode", "an AudioContext", () => context.dispatchEvent(new Event("statechange")));
  return context;
}

function changeState(context: AudioContext, state: AudioContextState): Promise<void> {
  const engine = engineOf(context);
  const wanted = wantedStates.get(context);
  if (wanted === "closed")
    return RealPromise.reject(new DOMException("The AudioContext is closed.", "InvalidStateError"));
  if (wanted === state && engine.state === state) return RealPromise.resolve();
  wantedStates.set(context, state);
  return new RealPromise((resolve) => {
    let hasChanged = false;
    arriveCall("decode", "an AudioContext", () => {
      hasChanged = engine.state !== state;
      engine.setState(state);
      resolve();
    });
    arriveCall(
      "decode",
      "an AudioContext",
      () => hasChanged && context.dispatchEvent(new Event("statechange")),
    );
  });
}

/** The browser makes these nodes only in a context that plays. A gain node stands in for each. */
const STAND_INS: Record<string, (options: Record<string, unknown>, node: AudioNode) => object> = {
  MediaElementSource({ mediaElement }, node) {
    if (elementNodes.has(mediaElement as HTMLMediaElement))
      throw new DOMException("The element is already connected to a different node.", "InvalidStateError");
    elementNodes.set(mediaElement as HTMLMediaElement, node);
    return { mediaElement };
  },
  MediaStreamSource: ({ mediaStream }) => ({ mediaStream }),
  MediaStreamDestination() {
    logEscape("MediaStreamAudioDestinationNode", "sound is not rendered, so its stream is empty");
    return { stream: new MediaStream() };
  },
};

function installStandIns(): void {
  for (const [kind, membersOf] of Object.entries(STAND_INS)) {
    const type = `${kind.replace(/Source|Destination/, "Audio$&")}Node`;
    const create = (context: AudioContext, options: Record<string, unknown>): AudioNode => {
      const node = Reflect.construct(GainNode, [context], Reflect.get(window, type));
      return Object.defineProperties(node, Object.getOwnPropertyDescriptors(membersOf(options, node)));
    };
    patchConstructor<AudioNode, Parameters<typeof create>>(window, type, (args) => create(...args));
    patch(AudioContext.prototype, `create${kind}` as "createMediaElementSource", () => {
      return function (this: AudioContext, source: unknown): AudioNode {
        return create(this, { mediaElement: source, mediaStream: source });
      };
    });
  }
}

export function installContext(): void {
  const contexts = AudioContext.prototype;
  const bases = BaseAudioContext.prototype;
  patchGetter(bases, "currentTime", (context, native) => engines.get(context)?.read() ?? native(context));
  patchGetter(bases, "state", (context, native) => engines.get(context)?.state ?? native(context));
  // A sound is heard at the time for which it was started.
  for (const [name, value] of Object.entries({ baseLatency: 0, outputLatency: 0, sinkId: "" }))
    patchGetter(contexts, name as "baseLatency", () => value);
  patch(contexts, "setSinkId" as "resume", () => () => RealPromise.resolve());
  patch(contexts, "getOutputTimestamp", () => {
    return function (this: AudioContext): AudioTimestamp {
      return { contextTime: engineOf(this).time, performanceTime: now() - origin };
    };
  });
  for (const [name, state] of [
    ["resume", "running"],
    ["suspend", "suspended"],
    ["close", "closed"],
  ] as const) {
    patch(contexts, name, () => {
      return function (this: AudioContext): Promise<void> {
        return changeState(this, state);
      };
    });
  }
  installStandIns();
}
