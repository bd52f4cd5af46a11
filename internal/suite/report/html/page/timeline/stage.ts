// The picture at the cursor, with the input and the buttons that move through time.

import type { Film } from "../data";
import { type Child, fill, make, makeSVG, placeholder } from "../dom";
import { grouped } from "../format";
import { icon, iconButton } from "../icons";
import { onKeys } from "../keys";
import { type Cursor, momentAt } from "./cursor";
import { isDuring, type Span } from "./input";

const USUAL_TICK_MS = 1000 / 60;
const LONG_MOVE = 10;

/** The URLs of the folder of a film's pictures, and of the picture that the run itself took at the failure. */
export interface Pictures {
  folder: string;
  failure?: string;
}

export function stage(cursor: Cursor, spans: Span[], pictures: Pictures, signal: AbortSignal): HTMLElement {
  const { film, reference } = cursor.timeline;
  const screens = make(
    "div.screens",
    {},
    screen(cursor, film, spans, pictures, reference && "This build"),
    reference && screen(cursor, reference, spans, { folder: pictures.folder }, "Reference"),
  );
  const input = make("div.held", { role: "group", "aria-label": "Input" });
  cursor.follow(() => {
    const held = spans.filter((span) => isDuring(span, cursor)).map(({ label }) => make("kbd", {}, label));
    fill(input, held.length > 0 ? held : "no input");
  });
  return make("section.panel.stage", {}, screens, make("footer", {}, transport(cursor, signal), input));
}

function screen(
  cursor: Cursor,
  film: Film | undefined,
  spans: Span[],
  pictures: Pictures,
  name?: string,
): Child {
  const image = make("img", { draggable: "false" });
  const overlay = makeSVG("svg", { class: "pointers", "aria-hidden": true });
  const caption = make("figcaption");
  const absence = placeholder("There is no picture of this tick.");
  image.onload = () => overlay.setAttribute("viewBox", `0 0 ${image.naturalWidth} ${image.naturalHeight}`);
  cursor.follow(() => {
    const moment = momentAt(film, cursor, "picture");
    const isOfRun = cursor.isAtFailure && pictures.failure !== undefined;
    const source = isOfRun ? pictures.failure : moment && pictures.folder + moment.picture;
    const tick = isOfRun ? cursor.tick : moment?.tick;
    if (source) image.src = source;
    image.alt = `The game at tick ${tick}`;
    image.hidden = !source;
    absence.hidden = Boolean(source);
    const nearest = tick !== undefined && tick !== cursor.tick && `picture of tick ${grouped(tick)}`;
    fill(caption, [name, nearest].filter(Boolean).join(" · ") || undefined);
    fill(overlay, pointers(cursor, film, spans));
  });
  return make("figure", {}, image, overlay, absence, caption);
}

function pointers(cursor: Cursor, film: Film | undefined, spans: Span[]): Child {
  if (!film?.viewport) return undefined;
  const { scale, offsetX, offsetY } = film.viewport;
  return spans.map(
    (span) =>
      span.position &&
      isDuring(span, cursor) &&
      makeSVG("path", { d: `M${offsetX + span.position.x * scale} ${offsetY + span.position.y * scale}h0` }),
  );
}

function transport(cursor: Cursor, signal: AbortSignal): Child {
  const { end, film } = cursor.timeline;
  const tickMs = film?.tickMs ?? USUAL_TICK_MS;
  let frame: number | undefined;
  const pause = () => {
    cancelAnimationFrame(frame ?? 0);
    frame = undefined;
    fill(playButton, icon("play"));
  };
  const play = () => {
    if (cursor.tick === end) cursor.toTick(0);
    let [time, exact] = [performance.now(), cursor.tick];
    const advance = () => {
      const now = performance.now();
      // If the reader has moved the cursor meanwhile, it plays on from there.
      exact = (Math.floor(exact) === cursor.tick ? exact : cursor.tick) + (now - time) / tickMs;
      time = now;
      cursor.toTick(Math.floor(exact));
      if (cursor.tick === end) pause();
      else frame = requestAnimationFrame(advance);
    };
    frame = requestAnimationFrame(advance);
    fill(playButton, icon("pause"));
  };
  const toggle = () => (frame === undefined ? play() : pause());
  const playButton = iconButton("play", "Play or pause (Space)", toggle);
  const jump = (ticks: number, event?: KeyboardEvent) => {
    pause();
    cursor.toTick(cursor.tick + ticks * (event?.shiftKey ? LONG_MOVE : 1));
  };
  signal.addEventListener("abort", pause);
  onKeys(
    {
      " ": toggle,
      ArrowLeft: (event) => jump(-1, event),
      ArrowRight: (event) => jump(1, event),
      Home: () => jump(-end),
      End: () => jump(end),
      "[": () => cursor.toCall(cursor.call - 1),
      "]": () => cursor.toCall(cursor.call + 1),
    },
    signal,
  );

  const clock = make("output.clock", { "aria-live": "off" });
  cursor.follow(() => {
    const time = film?.tickMs !== undefined && ` · ${((cursor.tick * tickMs) / 1000).toFixed(2)} s`;
    fill(clock, make("b", {}, `tick ${grouped(cursor.tick)}`), time);
  });
  return [
    iconButton("first", "Tick 0 (Home)", () => jump(-end)),
    iconButton("back", "A tick back (←)", () => jump(-1)),
    playButton,
    iconButton("forward", "A tick on (→)", () => jump(1)),
    iconButton("last", "The failure (End)", () => jump(end)),
    clock,
  ];
}
