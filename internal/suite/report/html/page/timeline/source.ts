// The line of the test that the cursor is at.

import type { Details, Place } from "../data";
import { fill, make, panel, placeholder } from "../dom";
import type { Cursor } from "./cursor";
import { highlight } from "./highlight";

/** Of a long file, so many lines on each side of the current one are shown. */
const REACH = 500;

export function sourcePanel(cursor: Cursor, test: Details, sources: Record<string, string>): HTMLElement {
  const { calls } = cursor.timeline;
  const stack = test.stack ?? [];
  const [label, code] = [
    make("code"),
    make("div.code", { tabindex: 0, role: "group", "aria-label": "Source" }),
  ];
  let shown = { file: "", first: 0, lines: [] as HTMLElement[] };

  const open = ({ file, line }: Place) => {
    const first = Math.max(line - REACH, 1);
    const text = Object.hasOwn(sources, file) ? sources[file].replace(/^\ufeff/, "") : "";
    const part = text.split("\n").slice(first - 1, line + REACH);
    const lines = highlight(part.join("\n").trimEnd()).map((pieces, offset) => {
      const isHere = (place: Partial<Place>) => place.file === file && place.line === first + offset;
      const onclick = () => {
        const call = stack.some(isHere) ? calls.length : calls.findIndex(isHere);
        if (call >= 0 && getSelection()?.isCollapsed) cursor.toCall(call);
      };
      return make(
        stack.some(isHere) ? "div.failure" : "div",
        { "data-line": first + offset, onclick },
        pieces,
      );
    });
    shown = { file, first, lines };
    fill(code, text ? lines : placeholder("The source was not kept."));
  };

  const reveal = () => {
    const line = code.querySelector<HTMLElement>("[aria-current]");
    const top = (line?.offsetTop ?? 0) - code.scrollTop;
    if (line && (top < line.offsetHeight || top > code.clientHeight - 2 * line.offsetHeight)) {
      code.scrollTop += top - code.clientHeight * 0.6;
    }
  };

  cursor.follow(() => {
    const place = cursor.isAtFailure ? stack[0] : calls[Math.max(cursor.call, 0)];
    const { file = test.file, line = test.line ?? 1 } = place ?? {};
    if (file !== shown.file || !shown.lines[line - shown.first]) open({ file, line });
    code.querySelector("[aria-current]")?.removeAttribute("aria-current");
    shown.lines[line - shown.first]?.setAttribute("aria-current", "true");
    fill(label, `${file}:${line}`);
    reveal();
  });
  new ResizeObserver(reveal).observe(code);
  return panel("source", "Source", label, code);
}
