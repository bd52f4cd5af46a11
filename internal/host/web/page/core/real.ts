// The browser's own functions, taken before the agent or the game replaces them.

export const realNow = performance.now.bind(performance);
export const realDateNow = Date.now;
export const realTimeout = setTimeout.bind(globalThis);
export const realFrame = globalThis.requestAnimationFrame?.bind(globalThis);
export const realReportError = reportError.bind(globalThis);
export const RealPromise = Promise;
export const { stringify, parse } = JSON;

const { addEventListener } = EventTarget.prototype;

/** Adds a capturing listener, which the game's patches of `addEventListener` never see. */
export function realListen<E extends Event>(
  target: EventTarget,
  type: string,
  listener: (event: E) => void,
): void {
  addEventListener.call(target, type, listener as EventListener, { capture: true, passive: false });
}

export const inWorker = typeof document === "undefined";
