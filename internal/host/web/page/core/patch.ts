// Replaces parts of the browser's API so that a game cannot tell by name, length or source text.

// biome-ignore lint/suspicious/noExplicitAny: the type that every function is assignable to
export type AnyFunction = (this: any, ...args: any[]) => any;

const natives = new WeakMap<object, AnyFunction>();

/** Makes `replacement` print as `native` does. */
export function disguise<F extends AnyFunction>(replacement: F, native: AnyFunction): F {
  natives.set(replacement, native);
  return replacement;
}

/** Replaces a method or function. Does nothing where this realm lacks it. */
export function patch<T extends object, K extends keyof T>(
  owner: T | undefined,
  name: K,
  make: (native: Extract<T[K], AnyFunction>) => AnyFunction,
): void {
  const native = owner?.[name] as Extract<T[K], AnyFunction> | undefined;
  if (!owner || !native) return;
  const replacement = disguise(make(native), native);
  Object.defineProperty(replacement, "name", { value: native.name });
  if (replacement.length !== native.length)
    Object.defineProperty(replacement, "length", { value: native.length });
  owner[name] = replacement as T[K];
}

/** Replaces a property's getter. `native` reads the real value. Does nothing where this realm lacks it. */
export function patchGetter<T extends object, K extends keyof T>(
  owner: T | undefined,
  name: K,
  get: (self: T, native: (self: T) => T[K]) => unknown,
): void {
  const original = owner && Object.getOwnPropertyDescriptor(owner, name)?.get;
  if (!original) return;
  const native = (self: T): T[K] => original.call(self);
  function getter(this: T): unknown {
    return get(this, native);
  }
  Object.defineProperty(owner, name, { get: disguise(getter, original) });
}

/** Replaces a property's setter. `native` sets the real value. Does nothing where this realm lacks it. */
export function patchSetter<T extends object, K extends keyof T>(
  owner: T | undefined,
  name: K,
  set: (self: T, value: T[K], native: (self: T, value: T[K]) => void) => void,
): void {
  const original = owner && Object.getOwnPropertyDescriptor(owner, name)?.set;
  if (!original) return;
  const native = (self: T, value: T[K]): void => original.call(self, value);
  function setter(this: T, value: T[K]): void {
    set(this, value, native);
  }
  Object.defineProperty(owner, name, { set: disguise(setter, original) });
}

/** Takes over `new Name(…)`, subclasses included. Does nothing where this realm lacks the class. */
export function patchConstructor<T extends object, A extends unknown[] = unknown[]>(
  owner: object,
  name: string,
  construct: (args: A, native: (...args: A) => T) => T,
): void {
  const original = Reflect.get(owner, name);
  if (!original) return;
  const replacement = new Proxy(original, {
    construct: (_, args, target) =>
      construct(args as A, (...given) => Reflect.construct(original, given, target)),
  });
  Reflect.set(owner, name, disguise(replacement, original));
  if (original.prototype.constructor === original) {
    Object.defineProperty(original.prototype, "constructor", { value: replacement });
  }
}

export function installDisguises(): void {
  patch(Function.prototype, "toString", (native) => {
    return function (this: object): string {
      let original = this;
      while (natives.has(original)) original = natives.get(original) as object;
      return native.call(original);
    };
  });
}
