// Listeners such as webkitAnimationEnd, which the browser calls only for its own events.

import { type Listener, watchListeners } from "../observers/listeners";

const PREFIXED: Record<string, string | undefined> = {
  animationstart: "webkitAnimationStart",
  animationiteration: "webkitAnimationIteration",
  animationend: "webkitAnimationEnd",
  transitionend: "webkitTransitionEnd",
};

const standardListeners = new WeakMap<EventTarget, Record<string, Set<Listener>>>();
const guards = new WeakMap<Listener, EventListener>();
/** For a prefixed event, the targets that have heard the standard one, and so must not hear it. */
const served = new WeakMap<Event, EventTarget[]>();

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
  const path: EventTarget[] = [window];
  for (let node: Node | null = element; node; node = node.parentNode) path.push(node);
  return path.filter(
    (target) => standardListeners.get(target)?.[type]?.size || Reflect.get(target, `on${type}`),
  );
}

/** Dispatches `event`, then its prefixed twin for the targets that listen only for that. */
export function dispatchWithPrefixed(target: Element, event: Event, makeTwin: (type: string) => Event): void {
  const prefixed = PREFIXED[event.type];
  const listening = prefixed ? targetsListening(target, event.type) : [];
  target.dispatchEvent(event);
  if (!prefixed) return;
  const twin = makeTwin(prefixed);
  served.set(twin, listening);
  target.dispatchEvent(twin);
}

export function installPrefixed(): void {
  watchListeners(Object.values(PREFIXED) as string[], { added: guard, removed: guard });
  watchListeners(Object.keys(PREFIXED), {
    added: (target, type, listener) => void listenersOf(target, type).add(listener),
    removed: (target, type, listener) => void listenersOf(target, type).delete(listener),
  });
}
