// postMessage between windows and through ports. The browser carries each message, and it is held on arrival.

import { arriveCall } from "../core/arrivals";
import type { Work } from "../core/hooks";
import { patch, patchConstructor } from "../core/patch";
import { NEXT_TASK } from "../core/pump";
import { inWorker, realListen } from "../core/real";
import { listenFirst } from "../core/realm";
import { shared } from "../core/world";

const traffic = shared("traffic", () => ({
  /** Counts what has been posted to a port of this thread. */
  posted: 0,
  /** Whether a message may still be on its way. */
  isMoving: false,
  ports: 0,
  held: [] as Array<{ port: number; queue: () => void }>,
}));

export function portMessagesPosted(): number {
  return traffic.posted;
}

/** Notes that another thread has posted to a port, which may be one of this thread's. */
export function notePortMessages(): void {
  traffic.posted++;
  traffic.isMoving = true;
}

/** Lets messages that have been posted to ports come in, and queues them in a fixed order. */
export function* collectPortMessages(): Work {
  for (let quietTasks = 0; traffic.isMoving || quietTasks === 1; ) {
    quietTasks = traffic.isMoving ? 1 : 2;
    traffic.isMoving = false;
    yield NEXT_TASK;
  }
  if (traffic.held.length === 0) return;
  for (const { queue } of traffic.held.splice(0).sort((a, b) => a.port - b.port)) queue();
}

/** Keeps a message from the game, and gives the function that queues it for the next tick. */
export function holdMessage(event: MessageEvent): () => void {
  event.stopImmediatePropagation();
  const { data, origin, source, type } = event;
  const target = event.target as EventTarget;
  const ports = event.ports.map(holdPort);
  return () => {
    arriveCall("message", "a message", () => {
      if (!silenced.has(target))
        target.dispatchEvent(new MessageEvent(type, { data, origin, source, ports }));
    });
  };
}

const silenced = new WeakSet<EventTarget>();

/** Drops the messages that are being held for `target`. */
export function silence(target: EventTarget): void {
  silenced.add(target);
}

function holdPort(port: MessagePort): MessagePort {
  const order = traffic.ports++;
  realListen<MessageEvent>(port, "message", (event) => {
    if (!event.isTrusted) return;
    traffic.held.push({ port: order, queue: holdMessage(event) });
    traffic.isMoving = true;
  });
  return port;
}

export function installMessages(): void {
  patchConstructor<MessageChannel>(globalThis, "MessageChannel", (args, native) => {
    const channel = native(...args);
    holdPort(channel.port1);
    holdPort(channel.port2);
    return channel;
  });
  patch(MessagePort.prototype, "postMessage", (native) => {
    return function (this: MessagePort, ...args: unknown[]): void {
      Reflect.apply(native, this, args);
      notePortMessages();
    };
  });
  if (inWorker) return;
  listenFirst<MessageEvent>(["message"], (event) => {
    if (event.isTrusted) holdMessage(event)();
  });
}
