// Writes values for people to read.

import { type Fields, isObject, kindOf, Pattern } from "./kinds";

/** Writes a value on one line, cut short with an ellipsis past `most` characters. */
export function format(value: unknown, most = 80): string {
  const writer = new Writer(most);
  try {
    writer.write(value);
  } catch {
    writer.text += "…"; // a getter threw, or a state is too large to list
  }
  return writer.text.length > most ? `${writer.text.slice(0, most)}…` : writer.text;
}

/** Writes the step from an object to one of its parts, as in source code. */
export function formatStep(key: string): string {
  if (/^\d+$/.test(key)) return `[${key}]`;
  return isIdentifier(key) ? `.${key}` : `[${JSON.stringify(key)}]`;
}

/** Fills the %s, %d, %i, %f, %j, %o and %O of a template, and takes the values it uses off the list. */
export function fill(template: string, values: unknown[], show: (value: unknown) => string): string {
  return template.replace(/%[sdifjoO%]/g, (mark) => {
    if (mark === "%%") return "%";
    if (values.length === 0) return mark;
    const value = values.shift();
    if (mark === "%j") return JSON.stringify(value);
    if (mark === "%s" && typeof value === "string") return value;
    if (!"dif".includes(mark[1]) || typeof value === "bigint") return show(value);
    return show(mark === "%i" ? Math.trunc(Number(value)) : Number(value));
  });
}

function isIdentifier(key: string): boolean {
  return /^[A-Za-z_$][\w$]*$/.test(key);
}

function formatScalar(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value);
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return `[Function ${value.name || "anonymous"}]`;
  return Object.is(value, -0) ? "-0" : String(value);
}

/** Stops when it has enough, so that it never reads all of a large state. */
class Writer {
  text = "";
  private readonly inside = new Set<unknown>();

  constructor(private readonly most: number) {}

  write(value: unknown): void {
    if (!isObject(value)) this.text += formatScalar(value);
    else if (native.isGame(value)) this.text += "[Game]";
    else if (value instanceof Pattern) this.text += value.label();
    else if (value instanceof Date) this.text += value.toJSON() ?? "Invalid Date";
    else if (value instanceof RegExp) this.text += String(value);
    else if (value instanceof Error) this.text += `[${value}]`;
    else if (this.inside.has(value)) this.text += "[Circular]";
    else {
      this.inside.add(value);
      this.writeContainer(value);
      this.inside.delete(value);
    }
  }

  private writeContainer(value: Fields): void {
    const writeItem = (item: unknown) => this.write(item);
    if (Array.isArray(value)) {
      this.writeList("[", value, writeItem, "]");
    } else if (value instanceof Set || (ArrayBuffer.isView(value) && Symbol.iterator in value)) {
      this.writeList(`${kindOf(value)} [`, value as Iterable<unknown>, writeItem, "]");
    } else if (value instanceof Map) {
      const writeEntry = ([key, item]: [unknown, unknown]) => {
        this.write(key);
        this.text += " => ";
        this.write(item);
      };
      this.writeList("Map {", value, writeEntry, "}");
    } else {
      const name = Object.getPrototypeOf(value)?.constructor?.name ?? "Object";
      const writeField = (key: string) => {
        this.text += `${isIdentifier(key) ? key : JSON.stringify(key)}: `;
        this.write(value[key]);
      };
      this.writeList(name === "Object" ? "{" : `${name} {`, Object.keys(value), writeField, "}");
    }
  }

  private writeList<T>(opening: string, items: Iterable<T>, writeItem: (item: T) => void, closing: string) {
    this.text += opening;
    let separator = "";
    for (const item of items) {
      if (this.text.length > this.most) return;
      this.text += separator;
      separator = ", ";
      writeItem(item);
    }
    this.text += closing;
  }
}
