// Reads arguments, which come in the value encoding of docs/values.md.

type Json = null | boolean | number | string | Json[] | { [key: string]: Json };

export function decode(root: unknown): unknown {
  // The host writes a container before any reference to it.
  const containers = new Map<string, unknown>();

  function read(json: Json, path: string): unknown {
    if (typeof json !== "object" || json === null) return json;
    const child = (item: Json, key: string | number): unknown => read(item, `${path}\0${key}`);
    const start = <T>(container: T): T => {
      containers.set(path, container);
      return container;
    };
    if (Array.isArray(json)) {
      const array = start<unknown[]>([]);
      for (const [index, item] of json.entries()) array.push(child(item, index));
      return array;
    }
    const items = json.v as Json[];
    switch (json.$) {
      case undefined: {
        const object = start({});
        for (const [escaped, item] of Object.entries(json)) {
          const key = escaped.replace(/^\$/, "");
          Object.defineProperty(object, key, {
            value: child(item, key),
            enumerable: true,
            writable: true,
            configurable: true,
          });
        }
        return object;
      }
      case "map": {
        const map = start(new Map());
        for (let i = 0; i < items.length; i += 2) map.set(child(items[i], i), child(items[i + 1], i + 1));
        return map;
      }
      case "set": {
        const set = start(new Set());
        for (const [index, item] of items.entries()) set.add(child(item, index));
        return set;
      }
      case "ref":
        return containers.get(items.map((key) => `\0${key}`).join(""));
      case "int":
        return BigInt(json.v as string);
      case "undefined":
        return undefined;
      default:
        return Number(json.$);
    }
  }

  return read(root as Json, "");
}
