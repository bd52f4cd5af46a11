// The ruler of ticks with its filmstrip and lanes, which is the slider of the timeline.

import { type Child, fill, make, makeSVG, styled } from "../dom";
import { brief, grouped } from "../format";
import { type Cursor, momentAt } from "./cursor";
import type { Span } from "./input";
import { numberOf, partAt, pathText, stateOf } from "./values";

const FRAME_HEIGHT = 44;
const PIXELS_A_LABEL = 80;
/** Marks that would fall on the same one of so many places are drawn once. */
const PLACES = 600;
const INPUT_ROWS = 3;

/** Gives 1, 2 or 5 times a power of ten. */
function roundStep(least: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(least, 1)));
  return ([1, 2, 5].find((factor) => factor * power >= least) ?? 10) * power;
}

export class Strip {
  readonly element: HTMLElement;
  #cursor: Cursor;
  #pictures: string;
  #ruler = make("div.lane.ruler");
  #frames = make("div.lane.frames");
  #plot = make("div.lane.plot", { hidden: true });
  #plotName = make("span.plot", { hidden: true });
  #aspect = 16 / 9;

  constructor(cursor: Cursor, spans: Span[], pictures: string) {
    this.#cursor = cursor;
    this.#pictures = pictures;
    const { end, film } = cursor.timeline;
    const lanes: [string, HTMLElement | false | undefined][] = [
      ["Tick", this.#ruler],
      ["Picture", film?.moments.some((moment) => moment.picture) && this.#frames],
      ["Calls", this.#calls()],
      ["Input", spans.length > 0 && this.#input(spans)],
      ["Events", Boolean(film?.events.length) && this.#events()],
    ];
    const head = make("div.head");
    const scrub = (event: PointerEvent) => {
      if (event.type === "pointerdown") track.setPointerCapture(event.pointerId);
      const { left, width } = track.getBoundingClientRect();
      if (track.hasPointerCapture(event.pointerId)) cursor.toTick(((event.clientX - left) / width) * end);
    };
    const slider = {
      role: "slider",
      tabindex: 0,
      "aria-label": "Tick",
      "aria-valuemin": 0,
      "aria-valuemax": end,
    };
    const shown = lanes.filter(([, lane]) => lane);
    const track = make(
      "div.track",
      { ...slider, onpointerdown: scrub, onpointermove: scrub },
      shown.map(([, lane]) => lane),
      this.#plot,
      make("div.end"),
      head,
    );
    const names = shown.map(([name]) => make("span", {}, name));
    this.element = make(
      "div.strip",
      {},
      make("div.names", { "aria-hidden": true }, names, this.#plotName),
      track,
    );
    styled(this.element, { "--lanes": String(shown.length + 1) });
    new ResizeObserver(() => this.#fit()).observe(this.#ruler);
    cursor.follow(() => {
      track.ariaValueNow = String(cursor.tick);
      styled(fill(head, make("span", {}, grouped(cursor.tick))), { left: this.#place(cursor.tick) });
      head.classList.toggle("failed", cursor.isAtFailure);
    });
  }

  /** Draws a number of the state over all the ticks, and the reference build's behind it. */
  plot(path: string[]): void {
    const { film, reference, end } = this.#cursor.timeline;
    const [own, theirs] = [film, reference].map((source) =>
      (source?.moments ?? [])
        .map((moment) => ({ tick: moment.tick, value: numberOf(partAt(stateOf(moment), path)) }))
        .filter(({ value }) => !Number.isNaN(value)),
    );
    const values = [...own, ...theirs].map(({ value }) => value);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const height = (value: number) => (most > least ? (most - value) / (most - least) : 0.5);
    const line = (name: string, points: typeof own) =>
      makeSVG("polyline", {
        class: name,
        points: points.map(({ tick, value }) => `${tick / (end || 1)},${height(value)}`).join(" "),
      });
    const frame = { viewBox: "0 0 1 1", preserveAspectRatio: "none" };
    const range = [make("span.most", {}, brief(most)), most > least && make("span.least", {}, brief(least))];
    fill(this.#plot, makeSVG("svg", frame, line("reference", theirs), line("own", own)), range).hidden =
      false;
    fill(this.#plotName, pathText(path)).hidden = false;
    this.#plotName.title = pathText(path);
  }

  #place(tick: number): string {
    return `${(100 * tick) / (this.#cursor.timeline.end || 1)}%`;
  }

  /** Makes a bar from one tick to another for each item, but only one for those that coincide. */
  #bars<T>(items: T[], extent: (item: T) => number[], draw: (item: T) => HTMLElement): Child {
    const { end } = this.#cursor.timeline;
    const spot = (item: T) =>
      extent(item).map((tick, part) => (part < 2 ? Math.round((tick / end) * PLACES) : tick));
    const distinct = new Map(items.map((item) => [String(spot(item)), item]));
    return [...distinct.values()].map((item) => {
      const [from, to] = extent(item);
      return styled(draw(item), { left: this.#place(from), width: this.#place(to - from) });
    });
  }

  #calls(): HTMLElement {
    const { calls, end } = this.#cursor.timeline;
    const timed = calls.map((call, index) => ({ ...call, to: calls[index + 1]?.tick ?? end }));
    const bars = this.#bars(
      timed,
      (call) => [call.tick, call.to],
      ({ tick, to, text }) =>
        to > tick ? make("span.bar", { title: text }, text) : make("span.dot", { title: text }),
    );
    return make("div.lane.calls", {}, bars);
  }

  #input(spans: Span[]): HTMLElement {
    const rowEnds: number[] = [];
    const placed = spans.map((span) => {
      const free = rowEnds.findIndex((tick) => tick <= span.from.tick);
      const row = free >= 0 ? free : Math.min(rowEnds.length, INPUT_ROWS - 1);
      rowEnds[row] = Math.max(rowEnds[row] ?? 0, span.to.tick);
      return { ...span, row };
    });
    const bars = this.#bars(
      placed,
      ({ from, to, row }) => [from.tick, to.tick, row],
      ({ label, row }) => styled(make("span.bar", { title: label }, label), { "--row": String(row) }),
    );
    return styled(make("div.lane.input", {}, bars), { "--rows": String(rowEnds.length) });
  }

  #events(): HTMLElement {
    const dots = this.#bars(
      this.#cursor.timeline.film?.events ?? [],
      ({ tick, kind }) => [tick, tick, Number(kind === "error")],
      ({ kind, text }) => make("span.dot", { "data-kind": kind, title: `${kind} ${text}` }),
    );
    return make("div.lane.events", {}, dots);
  }

  /** Draws what depends on the width. */
  #fit(): void {
    const { end, film } = this.#cursor.timeline;
    const width = this.#ruler.clientWidth;
    if (width === 0) return;
    const step = roundStep((end * PIXELS_A_LABEL) / width);
    const ticks = Array.from({ length: Math.floor(end / step) + 1 }, (_, label) => label * step);
    fill(
      this.#ruler,
      ticks.map((tick) => styled(make("span", {}, grouped(tick)), { left: this.#place(tick) })),
    );
    const count = Math.ceil(width / (FRAME_HEIGHT * this.#aspect));
    const frames = Array.from({ length: count }, (_, frame) => {
      const point = { tick: Math.round(((frame + 0.5) / count) * end), calls: Infinity };
      const name = momentAt(film, point, "picture")?.picture;
      return make("img", { src: name && this.#pictures + name, alt: "", draggable: "false" });
    });
    frames[0].onload = () => {
      const aspect = Math.max(frames[0].naturalWidth / frames[0].naturalHeight, 0.5);
      if (aspect === this.#aspect) return;
      this.#aspect = aspect;
      this.#fit();
    };
    fill(this.#frames, frames);
  }
}
