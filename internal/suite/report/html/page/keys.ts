// The keys that work anywhere on the page, and the dialog that lists them.

import { make } from "./dom";
import { iconButton } from "./icons";

/** The keys that an element uses itself. */
function isTaken(event: KeyboardEvent): boolean {
  const target = event.target as Element;
  if (target.closest("input:not([type=range]), select, dialog")) return true;
  if (event.key === " ") return target.closest("button, summary, video") !== null;
  return /^(Arrow|Home|End)/.test(event.key) && target.closest("input, video, table") !== null;
}

/** Runs an action for each key until signal aborts, unless what has the focus has used the key. */
export function onKeys(actions: Record<string, (event: KeyboardEvent) => void>, signal?: AbortSignal): void {
  const listener = (event: KeyboardEvent) => {
    const isPlain = !event.ctrlKey && !event.metaKey && !event.altKey && !event.defaultPrevented;
    if (!isPlain || !Object.hasOwn(actions, event.key) || isTaken(event)) return;
    event.preventDefault();
    actions[event.key](event);
  };
  document.addEventListener("keydown", listener, { signal });
}

const HELP: [keys: string, action: string][] = [
  ["j k", "next and previous test"],
  ["n", "next failed test"],
  ["/", "search the tests"],
  ["1 2 3", "the tabs of a test"],
  ["← →", "one tick; ten with Shift"],
  ["[ ]", "previous and next call"],
  ["Home End", "tick 0, and the failure"],
  ["Space", "play or pause"],
  ["b", "builds or tests"],
  ["t", "light or dark"],
  ["?", "these keys"],
];

export function keysDialog(): HTMLDialogElement {
  const rows = HELP.map(([keys, action]) => {
    const caps = keys.split(" ").map((key) => make("kbd", {}, key));
    return [make("dt", {}, caps), make("dd", {}, action)];
  });
  const close = iconButton("fail", "Close", () => dialog.close());
  const heading = make("header", {}, make("h2", {}, "Keys"), close);
  const dialog = make("dialog", { "aria-label": "Keys", closedby: "any" }, heading, make("dl", {}, rows));
  return dialog;
}
