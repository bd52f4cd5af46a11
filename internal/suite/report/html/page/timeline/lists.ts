// The calls of the test, and the events of the game, with the cursor's place among them.

import type { Details } from "../data";
import { make, panel, placeholder } from "../dom";
import { grouped } from "../format";
import { icon } from "../icons";
import { Rows } from "../rows";
import type { Cursor } from "./cursor";
import { highlight } from "./highlight";

const tickLabel = (tick: number) => make("span.tick", { title: `tick ${tick}` }, grouped(tick));

export function callsPanel(cursor: Cursor, test: Details): HTMLElement {
  const { calls, end } = cursor.timeline;
  const draw = (index: number) => {
    if (index === calls.length) {
      const text = test.stack?.[0]?.text ?? test.message;
      return make("div.failure", { title: text }, tickLabel(end), make("span.name", {}, text), icon("fail"));
    }
    const { tick, text, failed } = calls[index];
    const name = make("span.name", {}, highlight(text)[0]);
    return make("div", { title: text }, tickLabel(tick), name, failed && icon("warning"));
  };
  const rows = new Rows({ label: "Calls", height: 24, draw, choose: (index) => cursor.toCall(index) });
  cursor.follow(() => rows.show(calls.length + 1, cursor.call));
  return panel("calls", "Calls", undefined, rows.element);
}

export function eventsPanel(cursor: Cursor): HTMLElement {
  const { film } = cursor.timeline;
  if (!film?.events.length) {
    const absence = film ? "The game had no events." : "The events come from a replay.";
    return panel("events", "Events", undefined, placeholder(absence));
  }
  const { events } = film;
  const draw = (index: number) => {
    const { kind, tick, text } = events[index];
    const when = tick > cursor.tick ? "later" : tick === cursor.tick ? "now" : "earlier";
    const fields = make("span.name", {}, highlight(text.replace(/^\{ ?| ?\}$/g, ""))[0]);
    return make(
      `div.${when}`,
      { title: text },
      tickLabel(tick),
      make("span.kind", { "data-kind": kind }, kind),
      fields,
    );
  };
  const rows = new Rows({
    label: "Events",
    height: 24,
    draw,
    choose: (index) => cursor.toTick(events[index].tick),
  });
  cursor.follow(() => {
    const stays = events[rows.chosen]?.tick === cursor.tick;
    rows.show(events.length, stays ? rows.chosen : events.findLastIndex(({ tick }) => tick <= cursor.tick));
  });
  return panel("events", "Events", grouped(events.length), rows.element);
}
