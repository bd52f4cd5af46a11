// WebGPU. Its promises land on fixed ticks, and the game never runs far ahead of the GPU.

import { arriveCall, land } from "../core/arrivals";
import { hooks } from "../core/hooks";
import { originalsOf } from "../core/originals";
import { patch, patchGetter } from "../core/patch";
import { waitFor } from "../core/pump";
import { RealPromise, realListen } from "../core/real";
import { landMethods } from "../loads/decodes";
import { installCanvas } from "./canvas";

/** After so many ticks with work for the GPU, the game waits until all of it is done. */
const MOST_TICKS_QUEUED = 8;

const PROMISES = {
  GPUDevice: "createComputePipelineAsync createRenderPipelineAsync popErrorScope",
  GPUBuffer: "mapAsync",
  GPUQueue: "onSubmittedWorkDone",
  GPUShaderModule: "getCompilationInfo",
};

const queues = originalsOf(globalThis.GPUQueue?.prototype);
const working = new Set<GPUQueue>();
let ticksQueued = 0;
let hasDrained = false;
/** The browser reports errors in real time. All that the work so far has caused are here once it is done. */
const errors: Array<[GPUDevice, GPUError]> = [];

function drain(): void {
  if (working.size === 0 || ++ticksQueued < MOST_TICKS_QUEUED) return;
  const done = RealPromise.all([...working].map((queue) => queues.call(queue, "onSubmittedWorkDone")));
  working.clear();
  ticksQueued = 0;
  waitFor(done, "the GPU");
  hasDrained = true;
}

function tellErrors(): void {
  if (!hasDrained) return;
  hasDrained = false;
  for (const [device, error] of errors.splice(0)) {
    const event = new GPUUncapturedErrorEvent("uncapturederror", { error });
    arriveCall("load", "a GPU error", () => device.dispatchEvent(event));
  }
}

function adoptDevice(device: GPUDevice): GPUDevice {
  realListen<GPUUncapturedErrorEvent>(device, "uncapturederror", (event) => {
    if (!event.isTrusted) return;
    event.stopImmediatePropagation();
    errors.push([device, event.error]);
  });
  return device;
}

/** A device that the game destroys is lost in the next tick. */
function installLoss(): void {
  const destructions = new WeakMap<GPUDevice, Promise<GPUDeviceLostInfo>>();
  const losses = new WeakMap<GPUDevice, Promise<GPUDeviceLostInfo>>();
  const devices = originalsOf(GPUDevice.prototype);
  patch(GPUDevice.prototype, "destroy", (native) => {
    return function (this: GPUDevice): void {
      native.call(this);
      destructions.set(this, land(devices.get(this, "lost"), "destroy()"));
    };
  });
  patchGetter(GPUDevice.prototype, "lost", (device, native) => {
    const loss = losses.get(device) ?? native(device).then((info) => destructions.get(device) ?? info);
    losses.set(device, loss);
    return loss;
  });
}

let isInUse = false;

function installOnFirstUse(): void {
  if (isInUse) return;
  isInUse = true;
  for (const [type, names] of Object.entries(PROMISES))
    landMethods(Reflect.get(globalThis, type).prototype, names);
  patch(GPUAdapter.prototype, "requestDevice", (native) => {
    return function (this: GPUAdapter, descriptor?: GPUDeviceDescriptor): Promise<GPUDevice> {
      return land(native.call(this, descriptor).then(adoptDevice), "requestDevice()");
    };
  });
  patch(GPUQueue.prototype, "submit", (native) => {
    return function (this: GPUQueue, commands: GPUCommandBuffer[]): void {
      native.call(this, commands);
      working.add(this);
    };
  });
  installLoss();
  hooks.tickStart.push(tellErrors);
  hooks.tickEnd.push(drain);
}

export function installGpu(): void {
  if (!("gpu" in navigator)) return;
  installCanvas();
  patch(GPU.prototype, "requestAdapter", (native) => {
    return function (this: GPU, options?: GPURequestAdapterOptions): Promise<GPUAdapter | null> {
      installOnFirstUse();
      return land(native.call(this, options), "requestAdapter()");
    };
  });
}
