// One test: its heading, what went wrong, and its tabs.

import { type Details, type Index, loadDetails, loadTimelines } from "./data";
import { type Child, fill, make, placeholder } from "./dom";
import { count, duration, grouped } from "./format";
import { icon, mark } from "./icons";
import { onKeys } from "./keys";
import { hasComparison, mediaView } from "./media";
import * as route from "./route";
import { timelinesView } from "./timeline";

interface Tab {
  name: string;
  count?: number;
  view(signal: AbortSignal): Child;
}

export async function testView(index: Index, number: number, signal: AbortSignal): Promise<HTMLElement> {
  const test = await loadDetails(index, number);
  const [counterpart, timelines] = await Promise.all([
    test.counterpart === undefined ? undefined : loadDetails(index, test.counterpart),
    test.hasTimeline ? loadTimelines(number) : undefined,
  ]);
  const notes = notesOf(test);
  const tabs: Tab[] = [
    { name: "Media", count: test.files.length, view: () => mediaView(test, counterpart) },
    { name: "Log", count: notes.length, view: () => logView(notes) },
  ];
  if (timelines) tabs.unshift({ name: "Timeline", view: (shown) => timelinesView(test, timelines, shown) });

  const hasMedia = test.files.length > 0 || Boolean(counterpart?.files.length);
  const usual = timelines && !hasComparison(test) ? "Timeline" : hasMedia ? "Media" : "Log";
  const first = tabs.find((tab) => tab.name === route.read("tab"))?.name ?? usual;
  return make("article.test", {}, heading(test, counterpart), outcome(test), tabbed(tabs, first, signal));
}

function heading(test: Details, counterpart?: Details): HTMLElement {
  const facts = [
    `seed ${test.seed}`,
    test.repeat > 1 && `repeat ${test.repeat}`,
    count(test.ticks, "tick"),
    duration(test.ms),
    test.weight !== undefined && `weight ${test.weight}`,
    test.cap && `cap ${test.cap}`,
    test.domains?.join(", "),
  ];
  const reference =
    counterpart &&
    make(
      "a.tag",
      { href: route.addressOfTest(counterpart.id) },
      mark(counterpart.verdict),
      "on the reference",
    );
  const line = make(
    "p.facts",
    {},
    make("code", {}, test.line ? `${test.file}:${test.line}` : test.file),
    test.game && make("span.tag.game", {}, test.game),
    test.tags?.map((tag) => make("span.tag", {}, `@${tag}`)),
    make("span", {}, facts.filter(Boolean).join(" · ")),
    reference,
  );
  const title = make("div", {}, make("h2", {}, mark(test.verdict), make("span", {}, test.name)), line);
  return make("header", {}, title, test.rerun && copyButton(test.rerun));
}

function copyButton(command: string): HTMLElement {
  const onclick = async () => {
    await navigator.clipboard.writeText(command);
    fill(button, icon("pass"), "Copied");
  };
  const button = make("button.outlined", { title: command, onclick }, icon("copy"), "Copy rerun command");
  return button;
}

function outcome(test: Details): Child {
  if (!test.message) return undefined;
  const { expectedText: expected, actualText: actual = "" } = test;
  const sides =
    expected !== undefined &&
    make("dl.sides", {}, side("expected", expected, actual), side("actual", actual, expected));
  const tick = test.tick !== undefined && make("span.tag", {}, `tick ${grouped(test.tick)}`);
  return make(
    `section.outcome.is-${test.verdict}`,
    { tabindex: 0 },
    tick,
    make("pre", {}, test.message),
    sides,
  );
}

/** Marks the words of text that lie between what it has in common with other at its start and at its end. */
function side(name: string, text: string, other: string): Child {
  const [own, others] = [text, other].map((whole) => whole.match(/-?[\w.#]+|[\s\S]/gu) ?? ([] as string[]));
  const shorter = Math.min(own.length, others.length);
  let [start, end] = [0, 0];
  while (start < shorter && own[start] === others[start]) start++;
  while (start + end < shorter && own.at(-1 - end) === others.at(-1 - end)) end++;
  const part = (from: number, to?: number) => own.slice(from, to).join("");
  const differing = part(start, own.length - end);
  const marked = [part(0, start), differing && make("mark", {}, differing), part(own.length - end)];
  return [make("dt", {}, name), make(`dd.${name}`, {}, marked)];
}

function notesOf(test: Details): [label: string, text: string][] {
  const labelled = (label: string, texts: string[] = []) =>
    texts.map((text): [string, string] => [label, text]);
  const stack = test.stack?.map((frame) => `${frame.file}:${frame.line}  ${frame.text}`);
  return [
    ...labelled("log", test.logs),
    ...labelled("asset", test.failedAssets),
    ...labelled("escape", test.escapes),
    ...labelled("at", stack),
    ...labelled("rerun", test.rerun ? [test.rerun] : []),
  ];
}

function logView(notes: [string, string][]): HTMLElement {
  if (notes.length === 0) return placeholder("This test has logged nothing.");
  const rows = notes.map(([label, text]) => [make("dt", {}, label), make("dd", {}, text)]);
  return make("dl.log", { tabindex: 0 }, rows);
}

function tabbed(tabs: Tab[], first: string, signal: AbortSignal): Child {
  const content = make("div.tab", { role: "tabpanel" });
  let shown = new AbortController();
  const show = (chosen: Tab) => {
    shown.abort();
    shown = new AbortController();
    tabs.forEach((tab, place) => {
      buttons[place].ariaSelected = String(tab === chosen);
    });
    fill(content, chosen.view(AbortSignal.any([signal, shown.signal])));
  };
  const choosers = tabs.map((tab) => () => {
    route.note({ tab: tab.name });
    show(tab);
  });
  const buttons = tabs.map((tab, place) => {
    const badge = Boolean(tab.count) && make("span.tag", {}, grouped(tab.count ?? 0));
    return make("button", { role: "tab", onclick: choosers[place] }, tab.name, badge);
  });
  onKeys(Object.fromEntries(choosers.map((choose, place) => [place + 1, choose])), signal);
  show(tabs.find((tab) => tab.name === first) ?? tabs[0]);
  return [make("div.tabs", { role: "tablist" }, buttons), content];
}
