// The old names of events, such as mousewheel. The browser falls back to them only for its own events.

import { shared } from "../core/world";
import { type Listener, watchListeners } from "./listeners";

const OLD_NAMES: Record<string, string | undefined> = {
  animationstart: "webkitAnimationStart",
  animationiteration: "webkitAnimationIteration",
  animationend: "webkitAnimationEnd",
  transitionend: "webkitTransitionEnd",
  wheel: "mousewheel",
};

const { standardListeners, guards, served } = shared("aliases", () => ({
  standardListeners: new WeakMap<EventTarget, Record<string, Set<Listener>>>(),
  guards: new WeakMap<Listener, EventListener>(),
  /** For an event with an old name, the targets that have heard the standard one, and so must not hear it. */
  served: new WeakMap<Event, EventTarget[]>(),
}));

function listenersOf(target: EventTarget, type: string): Set<Listener> {
  const byType = standardListeners.get(target) ?? {};
  standardListeners.set(target, byType);
  byType[type] ??= new Set();
  return byType[type];
}

function guard(_target: EventTarget, _type: string, listener: Listener): Listener {
  const guarded =
    guards.get(listener) ??
    function (this: EventTarget, event: Event): void {
      if (served.get(event)?.includes(this)) return;
      if (typeof listener === "function") listener.call(this, event);
      else listener.handleEvent(event);
    };
  guards.set(listener, guarded);
  return guarded;
}

function targetsListening(element: Element, type: string): EventTarget[] {
  const path: EventTarget[] = [element.ownerDocument.defaultView ?? window];
  for (let node: Node | undefined = element; node; node = node.parentNode ?? (node as ShadowRoot).host)
    path.push(node);
  return path.filter(
    (target) => standardListeners.get(target)?.[type]?.size || Reflect.get(target, `on${type}`),
  );
}

/** Dispatches `event` past the `on…` handlers of `targets`, which no guard covers. */
function dispatchPast(targets: EventTarget[], element: Element, event: Event): boolean {
  const property = `on${event.type.toLowerCase()}`;
  const handlers = targets
    .map((target) => ({ target, handler: Reflect.get(target, property) }))
    .filter(({ handler }) => handler);
  served.set(event, targets);
  for (const { target } of handlers) Reflect.set(target, property, null);
  const isAllowed = element.dispatchEvent(event);
  for (const { target, handler } of handlers)
    Reflect.set(target, property, Reflect.get(target, property) ?? handler);
  return isAllowed;
}

/**
 * Dispatches `event`, then its twin with the old name for the targets that listen only for that.
 * It gives false if either was cancelled.
 */
export function dispatchWithAlias(target: Element, event: Event, makeTwin: (type: string) => Event): boolean {
  const oldName = OLD_NAMES[event.type];
  if (!oldName) return target.dispatchEvent(event);
  const listening = targetsListening(target, event.type);
  const isAllowed = target.dispatchEvent(event);
  return dispatchPast(listening, target, makeTwin(oldName)) && isAllowed;
}

export function installAliases(): void {
  watchListeners(Object.values(OLD_NAMES) as string[], { added: guard, removed: guard });
  watchListeners(Object.keys(OLD_NAMES), {
    added: (target, type, listener) => void listenersOf(target, type).add(listener),
    removed: (target, type, listener) => void listenersOf(target, type).delete(listener),
  });
}
