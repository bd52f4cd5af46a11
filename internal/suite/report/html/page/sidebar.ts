// The list of tests, and its filters.

import type { Index, Row, Verdict } from "./data";
import { fill, make } from "./dom";
import { count, duration, grouped } from "./format";
import { icon, mark, WORDS } from "./icons";
import * as route from "./route";
import { Rows } from "./rows";

/** A test, or the heading that stands above it. */
interface Entry {
  test: number;
  isHeading: boolean;
}

/** Each word must be in the test's name, file or game. "@word" is a tag, and "-word" must not be there. */
function matcher(query: string): (row: Row) => boolean {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return (row) => {
    if (words.length === 0) return true;
    const tags = row.tags?.map((tag) => `@${tag}`) ?? [];
    const text = [row.name, row.file, row.game, ...tags].join(" ").toLowerCase();
    return words.every((word) => (/^-./.test(word) ? !text.includes(word.slice(1)) : text.includes(word)));
  };
}

export class Sidebar {
  readonly element: HTMLElement;
  readonly search: HTMLInputElement;
  readonly rows: Rows;
  #tests: Row[];
  #entries: Entry[] = [];
  #chips = new Map<Verdict, HTMLElement>();
  #games: HTMLSelectElement;
  #footer = make("footer", { "aria-live": "polite" });
  #shown = -1;

  constructor(index: Index, choose: (test: number) => void) {
    this.#tests = index.tests;
    this.rows = new Rows({
      label: "Tests",
      height: 28,
      draw: (entry) => this.#draw(this.#entries[entry]),
      isInert: (entry) => this.#entries[entry].isHeading,
      choose: (entry) => choose(this.#entries[entry].test),
    });
    this.search = make("input", {
      type: "search",
      placeholder: "Name, file or @tag",
      "aria-label": "Search the tests",
      oninput: () => this.#refine({ q: this.search.value }),
      onkeydown: (event: KeyboardEvent) => this.#leaveSearch(event),
    });
    const games = [...new Set(index.tests.map((row) => row.game ?? ""))];
    this.#games = make(
      "select",
      {
        "aria-label": "Build",
        hidden: games.length < 2,
        onchange: () => this.#refine({ game: this.#games.value }),
      },
      make("option", { value: "" }, `All ${count(games.length, "build")}`),
      games.map((game) => make("option", { value: game }, game)),
    );
    const search = make("label.search", {}, icon("search"), this.search, make("kbd", {}, "/"));
    const filters = make("div.filters", {}, search, this.#games, this.#verdictChips());
    this.element = make("nav.sidebar", { "aria-label": "Tests" }, filters, this.rows.element, this.#footer);
  }

  /** The tests that pass the filters. */
  get tests(): number[] {
    return this.#entries.filter((entry) => !entry.isHeading).map((entry) => entry.test);
  }

  /** Applies the filters that the address holds. */
  filter(): void {
    const [query, verdict, game] = [route.read("q"), route.read("verdict"), route.read("game")];
    const matches = matcher(query);
    const counts = new Map<Verdict, number>();
    let above: Row | undefined;
    this.#entries = [];
    this.#tests.forEach((row, test) => {
      if ((game && row.game !== game) || !matches(row)) return;
      counts.set(row.verdict, (counts.get(row.verdict) ?? 0) + 1);
      if (verdict && row.verdict !== verdict) return;
      if (row.file !== above?.file || row.game !== above.game) this.#entries.push({ test, isHeading: true });
      this.#entries.push({ test, isHeading: false });
      above = row;
    });
    for (const [own, chip] of this.#chips) {
      chip.ariaPressed = String(own === verdict);
      fill(chip, mark(own), make("b", {}, grouped(counts.get(own) ?? 0)), WORDS[own]);
    }
    if (this.search.value !== query) this.search.value = query;
    this.#games.value = game;
    const [left, all] = [this.tests.length, count(this.#tests.length, "test")];
    fill(this.#footer, left < this.#tests.length ? `${grouped(left)} of ${all}` : all);
    this.select(this.#shown);
  }

  select(test: number): void {
    this.#shown = test;
    const entry = this.#entries.findIndex((entry) => entry.test === test && !entry.isHeading);
    this.rows.show(this.#entries.length, entry);
  }

  #refine(changes: Parameters<typeof route.note>[0]): void {
    route.note(changes);
    this.filter();
  }

  #leaveSearch(event: KeyboardEvent): void {
    if (event.key !== "Enter" && event.key !== "ArrowDown") return;
    event.preventDefault();
    this.rows.element.focus();
    if (this.rows.chosen < 0) this.rows.move(1);
  }

  #verdictChips(): HTMLElement {
    for (const verdict of Object.keys(WORDS) as Verdict[]) {
      if (!this.#tests.some((row) => row.verdict === verdict)) continue;
      const onclick = () => this.#refine({ verdict: route.read("verdict") === verdict ? "" : verdict });
      this.#chips.set(verdict, make("button.chip", { "data-verdict": verdict, onclick }));
    }
    return make("div.chips", { role: "group", "aria-label": "Verdict" }, [...this.#chips.values()]);
  }

  #draw({ test, isHeading }: Entry): HTMLElement {
    const { file, game, name, repeat, verdict, ms } = this.#tests[test];
    if (isHeading) {
      const title = game ? `${file} on ${game}` : file;
      return make("div.heading", { title }, make("span.name", {}, file), game && make("span.tag", {}, game));
    }
    return make(
      `div.is-${verdict}`,
      { title: name },
      mark(verdict),
      make("span.name", {}, name),
      repeat > 1 && make("span.tag", {}, `#${repeat}`),
      verdict !== "skipped" && make("span.aside", {}, duration(ms)),
    );
  }
}
