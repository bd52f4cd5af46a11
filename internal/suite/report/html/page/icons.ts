// Line icons on a grid of 16, and the mark of each verdict.

import type { Verdict } from "./data";
import { make, makeSVG } from "./dom";

const PATHS = {
  pass: "M3.5 8.5l3 3 6-7",
  fail: "M4 4l8 8M12 4l-8 8",
  inconclusive: "M5.6 5.8a2.4 2.4 0 1 1 3.6 2.1c-.8.5-1.2.9-1.2 1.8M8 12.5v.1",
  skipped: "M4 8h8",
  search: "M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0zM10.5 10.5l3 3",
  play: "M5 3.5v9l7.5-4.5z",
  pause: "M5.5 3.5v9M10.5 3.5v9",
  first: "M4 4v8M12 4L8 8l4 4",
  last: "M12 4v8M4 4l4 4-4 4",
  back: "M10 4L6 8l4 4",
  forward: "M6 4l4 4-4 4",
  down: "M4 6l4 4 4-4",
  theme: "M13.5 9.5A5.7 5.7 0 0 1 6.5 2.5a5.7 5.7 0 1 0 7 7z",
  keys: "M1.5 4h13v8h-13zM4 6.5h.1M6.7 6.5h.1M9.3 6.5h.1M12 6.5h.1M5 9.5h6",
  copy: "M5.5 5.5h8v8h-8zM2.5 10.5v-8h8",
  warning: "M8 2.5l6 11H2zM8 7v3M8 11.8v.1",
  plot: "M2 11l3.5-5 4 4L14 4",
  logo: "M4 4l5 4-5 4zM11.5 4v8",
};

export function icon(name: keyof typeof PATHS): Element {
  const attributes = { class: `icon ${name}-icon`, viewBox: "0 0 16 16", "aria-hidden": true };
  return makeSVG("svg", attributes, makeSVG("path", { d: PATHS[name] }));
}

export const WORDS: Record<Verdict, string> = {
  fail: "failed",
  inconclusive: "inconclusive",
  pass: "passed",
  skipped: "skipped",
};

export function mark(verdict: Verdict): HTMLElement {
  return make(`span.mark.${verdict}`, { role: "img", "aria-label": WORDS[verdict] }, icon(verdict));
}

export function iconButton(name: keyof typeof PATHS, label: string, onclick: () => void): HTMLElement {
  return make("button.plain", { "aria-label": label, title: label, onclick }, icon(name));
}
