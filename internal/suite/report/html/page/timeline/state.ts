// The state at the cursor as a tree, with what has changed.

import type { Film } from "../data";
import { type Child, choice, fill, make, panel, placeholder, styled } from "../dom";
import { brief, grouped } from "../format";
import { icon } from "../icons";
import { Rows } from "../rows";
import { type Cursor, momentAt } from "./cursor";
import { describe, isSame, numberOf, partsOf, stateOf } from "./values";

/** A container starts open if it has at most so many parts and is at most so deep. */
const OPEN = { parts: 8, depth: 2 };
/** So many moments are looked at to tell the parts of the state that change from its constants. */
const SAMPLES = 40;

interface Line {
  path: string[];
  value: unknown;
  before: unknown;
  isChanged: boolean;
  isOpen?: boolean;
}

/** Shows few digits, unless the change lies in the others. */
function valueText(value: unknown, other: unknown): string {
  if (typeof value !== "number") return describe(value);
  return typeof other === "number" && other !== value && brief(other) === brief(value)
    ? String(value)
    : brief(value);
}

function valueSpan(value: unknown, other: unknown): Child {
  const text = valueText(value, other);
  const isColor = typeof value === "string" && /^#[\da-f]{6}$/i.test(value);
  const swatch = isColor && styled(make("span.swatch"), { background: value });
  return make(
    `span.value.${partsOf(value) ? "container" : typeof value}`,
    { title: describe(value) },
    swatch,
    text,
  );
}

/** Gives the names of the top parts of the state that change in the course of a film. */
function changingIn(film?: Film): Set<string> {
  const moments = film?.moments.filter((moment) => moment.state !== undefined) ?? [];
  const stride = Math.ceil(moments.length / SAMPLES);
  const last = partsOf(stateOf(moments.at(-1)));
  const samples = moments
    .filter((_, index) => index % stride === 0)
    .map((moment) => partsOf(stateOf(moment)));
  const keys = samples.flatMap((parts) => [...(parts?.keys() ?? [])]);
  const changes = (key: string) => samples.some((parts) => !isSame(parts?.get(key), last?.get(key)));
  return new Set([...new Set(keys)].filter(changes));
}

export class StatePanel {
  readonly element: HTMLElement;
  #cursor: Cursor;
  #plot: (path: string[]) => void;
  #lines: Line[] = [];
  #opened = new Map<string, boolean>();
  #changing: Set<string>;
  #onlyChanges = false;
  #againstReference = false;
  #caption = make("footer");
  #rows = new Rows({
    label: "State",
    height: 22,
    draw: (line) => this.#draw(this.#lines[line]),
    activate: (line) => this.#activate(this.#lines[line]),
  });

  constructor(cursor: Cursor, plot: (path: string[]) => void) {
    this.#cursor = cursor;
    this.#plot = plot;
    this.#changing = changingIn(cursor.timeline.film);
    const views = ["All", "Changes", ...(cursor.timeline.reference ? ["Reference"] : [])];
    const controls = choice("Show", views, 0, (view) => {
      this.#onlyChanges = view === 1;
      this.#againstReference = view === 2;
      this.#update();
    });
    const hasStates = cursor.timeline.film?.moments.some((moment) => moment.state !== undefined);
    const absence = cursor.timeline.film ? "No state could be read." : "The state comes from a replay.";
    this.element = hasStates
      ? panel("state", "State", controls, this.#rows.element, this.#caption)
      : panel("state", "State", undefined, placeholder(absence));
    cursor.follow(() => this.#update());
  }

  #update(): void {
    const cursor = this.#cursor;
    const { film, reference } = cursor.timeline;
    const now = momentAt(film, cursor, "state");
    const then = this.#againstReference
      ? momentAt(reference, now ?? cursor, "state")
      : momentAt(
          film,
          now && now.tick < cursor.tick ? { ...now, tick: now.tick - 1 } : cursor.since,
          "state",
        );
    const [value, before] = [stateOf(now), stateOf(then ?? now)];
    this.#lines = [];
    if (partsOf(value)) this.#addParts([], value, before);
    else if (now) this.#lines.push({ path: [], value, before, isChanged: !isSame(value, before) });
    this.#rows.show(this.#lines.length, Math.min(this.#rows.chosen, this.#lines.length - 1), false);

    const since = cursor.isByCall ? "by this call" : `since tick ${grouped(then?.tick ?? 0)}`;
    const against = isSame(value, before)
      ? "The same as on the reference"
      : "The reference's values are struck out";
    const changes = `${isSame(value, before) ? "No changes" : "Changes"} ${since}`;
    const nearest = now && now.tick !== cursor.tick && `At tick ${grouped(now.tick)}, the last that was kept`;
    fill(this.#caption, [nearest, this.#againstReference ? against : changes].filter(Boolean).join(" · "));
  }

  #addParts(parent: string[], container: unknown, earlier: unknown): void {
    const [parts, former] = [partsOf(container), partsOf(earlier)];
    const keys = [...new Set([...(parts?.keys() ?? []), ...(former?.keys() ?? [])])];
    if (parent.length === 0)
      keys.sort((a, b) => Number(this.#changing.has(b)) - Number(this.#changing.has(a)));
    for (const key of keys) {
      const [path, value, before] = [[...parent, key], parts?.get(key), former?.get(key)];
      const line: Line = { path, value, before, isChanged: !isSame(value, before) };
      if (this.#onlyChanges && !line.isChanged) continue;
      this.#lines.push(line);
      const size = partsOf(value)?.size;
      if (!size) continue;
      const startsOpen = this.#onlyChanges || (size <= OPEN.parts && path.length <= OPEN.depth);
      line.isOpen = this.#opened.get(JSON.stringify(path)) ?? startsOpen;
      if (line.isOpen) this.#addParts(path, value, before);
    }
  }

  #activate({ path, value, isOpen }: Line): void {
    if (isOpen !== undefined) this.#opened.set(JSON.stringify(path), !isOpen);
    else if (!Number.isNaN(numberOf(value))) this.#plot(path);
    this.#update();
  }

  #draw({ path, value, before, isChanged, isOpen }: Line): HTMLElement {
    const differsItself = isChanged && describe(value) !== describe(before);
    const isMarked = differsItself || (isChanged && !isOpen);
    const row = make(
      isMarked ? "div.changed" : "div",
      { "aria-expanded": isOpen },
      make("span.twist", {}, isOpen !== undefined && icon(isOpen ? "down" : "forward")),
      make("span.key", {}, path.at(-1) ?? "state"),
      differsItself && before !== undefined && make("del", {}, valueText(before, value)),
      value === undefined ? make("span.tag", {}, "gone") : valueSpan(value, before),
      before === undefined && make("span.tag", {}, "new"),
      !Number.isNaN(numberOf(value)) && make("span.hint", { title: "Plot it" }, icon("plot")),
    );
    return styled(row, { "--depth": String(path.length - 1) });
  }
}
