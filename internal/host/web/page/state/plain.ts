// Turns the browser's own objects into data.

const { getPrototypeOf, prototype: objectPrototype } = Object;
const { toString: describeKind } = objectPrototype;
const dateToJson = Date.prototype.toJSON;

function describeNode(node: Node): string {
  const { localName, id } = node as Element;
  return localName ? `<${localName}${id && `#${id}`}>` : `[${node.nodeName}]`;
}

/** Gives `value` itself if it is data, and otherwise the data or the few words that stand for it. */
export function plain(value: object): unknown {
  if (getPrototypeOf(value) === objectPrototype || Array.isArray(value)) return value;
  const kind = describeKind.call(value).slice("[object ".length, -1);
  switch (kind) {
    case "Object":
    case "Module":
    case "Arguments":
    case "Map":
    case "Set":
      return value;
    case "Date":
      return dateToJson.call(value);
    case "Error":
    case "DOMException":
      return { ...value, name: (value as Error).name, message: (value as Error).message };
    case "Number":
    case "String":
    case "Boolean":
      return value.valueOf();
    case "RegExp":
    case "URL":
      return String(value);
    case "ArrayBuffer":
    case "SharedArrayBuffer":
      return new Uint8Array(value as ArrayBuffer);
    case "DataView": {
      const { buffer, byteOffset, byteLength } = value as DataView;
      return new Uint8Array(buffer, byteOffset, byteLength);
    }
    case "Storage":
    case "DOMStringMap":
      return Object.fromEntries(Object.entries(value).sort());
    case "NodeList":
    case "HTMLCollection":
    case "DOMTokenList":
      return [...(value as Iterable<unknown>)];
  }
  if (ArrayBuffer.isView(value)) return value;
  if (/^DOM(Rect|Point|Matrix|Quad)/.test(kind)) return (value as DOMRect).toJSON();
  if (typeof (value as Node).nodeType === "number") return describeNode(value as Node);
  // A class of the game's may name itself too, but only the browser's have no data of their own.
  const isBrowsers = kind in globalThis || Object.keys(value).length === 0;
  return isBrowsers ? `[${kind}]` : value;
}
