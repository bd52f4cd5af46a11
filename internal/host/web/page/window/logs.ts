// What the game prints, throws or shows in a dialog.

import { emit, emitForHost } from "../core/events";
import { patch } from "../core/patch";
import { listenFirst } from "../core/realm";
import { world } from "../core/world";
import { encode } from "../state/encode";

const LONGEST_MESSAGE = 10_000;
const OBJECT_BUDGET = 300;

function isError(value: unknown): value is Error {
  return /Error|DOMException/.test(Object.prototype.toString.call(value));
}

export function describe(value: unknown): string {
  if (typeof value !== "object" || value === null || isError(value)) return String(value);
  return encode(value, OBJECT_BUDGET) ?? Object.prototype.toString.call(value);
}

/** Joins the arguments of a console call, with its % directives filled in. */
function format([first, ...rest]: unknown[]): string {
  const fill = (directive: string): string => {
    if (directive === "%%" || rest.length === 0) return directive === "%%" ? "%" : directive;
    const text = describe(rest.shift());
    return directive === "%c" ? "" : text;
  };
  const start =
    typeof first === "string" && rest.length > 0 ? first.replace(/%[sdifoOc%]/g, fill) : describe(first);
  return [start, ...rest.map(describe)].join(" ").slice(0, LONGEST_MESSAGE);
}

export function log(level: string, message: string): void {
  emit("log", { level, message });
}

/** What the host needs to show an error and name its source line. */
export function describeThrown(thrown: unknown): { message: string; stack: string } {
  return {
    message: describe(thrown).slice(0, LONGEST_MESSAGE),
    stack: isError(thrown) ? String(thrown.stack ?? "").slice(-2 * LONGEST_MESSAGE) : "",
  };
}

function installConsole(): void {
  for (const level of ["log", "info", "debug", "warn", "error"] as const) {
    patch(console, level, (native) => (...args) => {
      log(level, args.length > 0 ? format(args) : "");
      if (world.config.headed) native(...args);
    });
  }
  patch(console, "assert", () => (holds, ...args) => {
    if (!holds) log("error", `Assertion failed: ${args.length > 0 ? format(args) : "console.assert"}`);
  });
}

function installErrors(): void {
  listenFirst<ErrorEvent>(["error"], (event) => {
    if (!event.isTrusted || !("lineno" in event)) return;
    const { message, stack } = describeThrown(event.error ?? event.message.replace(/^Uncaught /, ""));
    const place = `    at ${event.filename}:${event.lineno}:${event.colno}`;
    emitForHost("error", { message, stack: /\n\s+at /.test(stack) ? stack : place });
  });
  listenFirst<PromiseRejectionEvent>(["unhandledrejection"], (event) => {
    if (event.isTrusted) emitForHost("error", describeThrown(event.reason));
  });
}

function installDialogs(): void {
  const show = (name: string, message: unknown = ""): void => log("dialog", `${name}: ${message}`);
  patch(globalThis, "alert", () => (message) => show("alert", message));
  patch(globalThis, "confirm", () => (message) => {
    show("confirm", message);
    return true;
  });
  patch(globalThis, "prompt", () => (message, preset = "") => {
    show("prompt", message);
    return String(preset);
  });
  patch(globalThis, "print", () => () => show("print"));
  patch(globalThis, "open", (native) => (url, target, features) => {
    if (/^_(self|top|parent)$/i.test(target)) return native.call(globalThis, url, target, features);
    show("blocked pop-up", url);
    return null;
  });
}

export function installLogs(): void {
  installConsole();
  installErrors();
  installDialogs();
}
