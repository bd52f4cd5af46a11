// A failed test, tick by tick.

import type { Call, Details, Timeline, Timelines } from "../data";
import { type Child, choice, fill, make, placeholder } from "../dom";
import { baseName } from "../format";
import { icon } from "../icons";
import * as route from "../route";
import { Cursor, momentAt } from "./cursor";
import { spansOf } from "./input";
import { callsPanel, eventsPanel } from "./lists";
import { sourcePanel } from "./source";
import { stage } from "./stage";
import { StatePanel } from "./state";
import { Strip } from "./strip";
import { pathNamedIn, stateOf } from "./values";

/** A browser limits how often a page may change its address. */
const ADDRESS_DELAY_MS = 200;

export function timelinesView(test: Details, all: Timelines, signal: AbortSignal): Child {
  const { games } = all;
  if (games.length === 0) return placeholder(all.problem);
  const [status, content] = [make("span.status"), make("div.timeline")];
  let shown = new AbortController();
  const show = (game: number) => {
    shown.abort();
    shown = new AbortController();
    fill(status, statusOf(games[game]));
    fill(
      content,
      notices(games[game]),
      timelineView(test, all, games[game], AbortSignal.any([signal, shown.signal])),
    );
  };
  const failing = games.findLastIndex((game) => game.end === test.tick);
  const first = failing >= 0 ? failing : games.length - 1;
  show(first);
  const names = games.map((game, number) => `${number + 1}: ${baseName(game.target)}`);
  return [
    make("div.beside-tabs", {}, games.length > 1 && choice("Game", names, first, show), status),
    content,
  ];
}

function statusOf({ film, differences, isChecked }: Timeline): Child {
  if (!film || differences) return undefined;
  if (!isChecked) return "Replayed, but not checked: the game had died or was closed";
  return [icon("pass"), "The replay ends exactly as the run did"];
}

function notices({ obstacle, differences, film }: Timeline): Child {
  const notice = (title: string, text: string) =>
    make("p.notice", { role: "note" }, icon("warning"), make("span", {}, make("b", {}, title), text));
  const advice =
    "The game has changed since, or does not repeat. Only the picture at the failure is the run's own.";
  return [
    obstacle && notice("This game was not replayed: ", obstacle),
    differences && notice("The replay differs from the run: ", `${differences.join("; ")}. ${advice}`),
    film?.notes?.map((note) => notice("", note)),
  ];
}

/** Gives a call as short text. A wait is stored as a step, and its own words are on its line. */
function shorten(call: Call, lines: Map<string, string[]>): string {
  const line = call.method === "Step" ? lines.get(call.file ?? "")?.[(call.line ?? 0) - 1] : undefined;
  const wait = line?.includes(".step(")
    ? undefined
    : line?.match(/(?<=\.)(?:until|sample|settle|realtime|filmstrip)\(.*/);
  return (wait?.[0].trim() ?? call.text).replace(/^game\.|;$/g, "");
}

function timelineView(test: Details, all: Timelines, game: Timeline, signal: AbortSignal): Child {
  const lines = new Map(Object.entries(all.sources).map(([file, text]) => [file, text.split("\n")]));
  const timeline = { ...game, calls: game.calls.map((call) => ({ ...call, text: shorten(call, lines) })) };
  const cursor = new Cursor(timeline);
  const asked = Number.parseInt(route.read("tick"), 10);
  cursor.toTick(Number.isNaN(asked) ? timeline.end : asked);
  let noting = 0;
  cursor.follow(() => {
    clearTimeout(noting);
    const note = () =>
      signal.aborted || route.note({ test: test.id, tick: cursor.isAtFailure ? "" : String(cursor.tick) });
    noting = setTimeout(note, ADDRESS_DELAY_MS);
  });

  const spans = spansOf(timeline);
  const strip = new Strip(cursor, spans, all.pictures);
  const last = stateOf(momentAt(timeline.film, { tick: timeline.end, calls: Infinity }, "state"));
  const asserted = pathNamedIn(test.stack?.[0]?.text ?? "", last);
  if (asserted) strip.plot(asserted);

  const failure = test.files.find((file) => file.name === timeline.shot)?.url;
  const panels = [
    callsPanel(cursor, test),
    stage(cursor, spans, { folder: all.pictures, failure }, signal),
    new StatePanel(cursor, (path) => strip.plot(path)).element,
    sourcePanel(cursor, test, all.sources),
    eventsPanel(cursor),
  ];
  return [strip.element, make("div.panels", {}, panels)];
}
