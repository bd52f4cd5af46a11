// What the two kinds of observer have in common. The browser's own observers never get a target.

import type { Work } from "../core/hooks";
import { patch, patchConstructor } from "../core/patch";
import { callGame } from "../core/pump";

/** Makes an instance of a class that has no constructor. */
export function instanceWith<T extends object>(type: { prototype: T }, members: Partial<T>): T {
  return Object.setPrototypeOf(members, type.prototype);
}

type Observer = ResizeObserver | IntersectionObserver;

export interface Watch<O extends Observer, State> {
  observer: O;
  callback: (entries: unknown[], observer: O) => void;
  order: number;
  targets: Map<Element, State>;
}

/** The observers of one class. `State` is what is remembered about each target. */
export class Watches<O extends Observer, State> {
  private readonly all = new WeakMap<O, Watch<O, State>>();
  private active: Watch<O, State>[] = [];
  private made = 0;

  get isEmpty(): boolean {
    return this.active.length === 0;
  }

  /** Gathers the entries of all observers, then calls each that has any. */
  *tell(gather: (watch: Watch<O, State>) => Array<{ target: Element }>): Work {
    for (const [watch, gathered] of this.active.map((watch) => [watch, gather(watch)] as const)) {
      const entries = gathered.filter(({ target }) => watch.targets.has(target));
      if (entries.length === 0) continue;
      callGame(() => watch.callback.call(watch.observer, entries, watch.observer));
      yield;
    }
  }

  /** Takes over the class `name`. `observe` gives a target's state, from the one that it may have already. */
  install(name: string, observe: (state: State | undefined, options?: ResizeObserverOptions) => State): void {
    const prototype: Observer = Reflect.get(window, name).prototype;
    const { unobserve } = prototype;
    patchConstructor<O, [Watch<O, State>["callback"]]>(window, name, (args, native) => {
      const observer = native(...args);
      this.all.set(observer, { observer, callback: args[0], order: this.made++, targets: new Map() });
      return observer;
    });
    const change = (observer: O, method: string, target: Element, options?: ResizeObserverOptions): void => {
      if (method !== "disconnect") unobserve.call(observer, target); // throws for what is no element
      const watch = this.all.get(observer) as Watch<O, State>;
      const { targets } = watch;
      if (method === "observe") targets.set(target, observe(targets.get(target), options));
      else if (method === "unobserve") targets.delete(target);
      else targets.clear();
      this.active = this.active.filter((other) => other !== watch);
      if (targets.size > 0) this.active = [...this.active, watch].sort((a, b) => a.order - b.order);
    };
    for (const method of ["observe", "unobserve", "disconnect"] as const) {
      patch(prototype, method, () => {
        return function (this: O, target: Element, options?: ResizeObserverOptions): void {
          change(this, method, target, options);
        };
      });
    }
  }
}
