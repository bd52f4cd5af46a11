// The nodes that show samples to the game. Nothing is rendered, so all that they can show is silence.

import { land } from "../core/arrivals";
import { logEscape } from "../core/events";
import type { Work } from "../core/hooks";
import { patch, patchConstructor } from "../core/patch";
import { absoluteUrl } from "../loads/fetch";
import { type Engine, engines, type Process, TOLERANCE } from "./engine";
import { hasInput, routeFrom } from "./graph";
import { adoptParam } from "./params";
import { noteWorklet } from "./release";

const DEFAULT_BLOCK = 2048;

/** Asks a ScriptProcessorNode for each block of samples as the one before it begins to play. */
class Puller implements Process {
  private due: number;
  private readonly inputBuffer: AudioBuffer;
  private readonly outputBuffer: AudioBuffer;

  constructor(
    private readonly node: ScriptProcessorNode,
    engine: Engine,
    [inputs, outputs]: number[],
  ) {
    const make = (channels: number): AudioBuffer =>
      node.context.createBuffer(Math.max(channels, 1), node.bufferSize, engine.sampleRate);
    this.inputBuffer = make(inputs);
    this.outputBuffer = make(outputs);
    this.due = engine.time + this.outputBuffer.duration;
  }

  *advance(time: number): Work {
    const { node, inputBuffer, outputBuffer } = this;
    while (this.due <= time + TOLERANCE) {
      this.due += outputBuffer.duration;
      if (!routeFrom(node)) continue;
      if (hasInput(node)) logEscape("ScriptProcessorNode", "sound is not rendered, so its input is silence");
      node.dispatchEvent(
        new AudioProcessingEvent("audioprocess", { playbackTime: this.due, inputBuffer, outputBuffer }),
      );
      yield;
    }
  }
}

function installScriptProcessor(): void {
  patch(BaseAudioContext.prototype, "createScriptProcessor", (native) => {
    return function (this: BaseAudioContext, size = 0, inputs = 2, outputs = 2): ScriptProcessorNode {
      const node = native.call(this, size || DEFAULT_BLOCK, inputs, outputs);
      const engine = engines.get(this);
      engine?.add(new Puller(node, engine, [inputs, outputs]));
      return node;
    };
  });
}

function installAnalyser(): void {
  for (const name of Object.keys(AnalyserNode.prototype).filter((key) => key.startsWith("get"))) {
    patch(AnalyserNode.prototype, name as "getByteFrequencyData", (native) => {
      return function (this: AnalyserNode, array: Uint8Array<ArrayBuffer>): void {
        if (engines.has(this.context))
          logEscape("AnalyserNode", "sound is not rendered, so it reads silence");
        native.call(this, array);
      };
    });
  }
}

function installWorklet(): void {
  patch(globalThis.Worklet?.prototype, "addModule", (native) => {
    return function (this: Worklet, url: string, options?: WorkletOptions): Promise<void> {
      noteWorklet();
      return land(native.call(this, url, options), absoluteUrl(url), "load");
    };
  });
  patchConstructor<AudioWorkletNode>(window, "AudioWorkletNode", (args, native) => {
    const node = native(...args);
    node.parameters.forEach((param) => void adoptParam(param, node.context));
    if (engines.has(node.context))
      logEscape(
        "AudioWorkletNode",
        "its processor is never asked for sound, and its messages arrive in real time",
      );
    return node;
  });
}

export function installProcessors(): void {
  installScriptProcessor();
  installAnalyser();
  installWorklet();
}
