// The browser's own members of a class, for use after the agent has replaced them.

export interface Originals<T> {
  get<K extends keyof T>(self: T, name: K): T[K];
  set<K extends keyof T>(self: T, name: K, value: T[K]): void;
  call<R = void>(self: T, name: keyof T, ...args: unknown[]): R;
}

/** Takes the members that `prototype` itself has now. A realm that lacks the class passes undefined. */
export function originalsOf<T extends object>(prototype: T | undefined): Originals<T> {
  const members: Record<PropertyKey, PropertyDescriptor> = Object.getOwnPropertyDescriptors(prototype ?? {});
  return {
    get: (self, name) => members[name].get?.call(self),
    set: (self, name, value) => members[name].set?.call(self, value),
    call: (self, name, ...args) => Reflect.apply(members[name].value, self, args),
  };
}
