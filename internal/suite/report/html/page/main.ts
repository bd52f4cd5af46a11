// The frame of the page: its bar, and the view that the address names.

import { buildsView } from "./builds";
import { type Index, loadIndex, type Verdict } from "./data";
import { fill, make, placeholder, styled } from "./dom";
import { count, duration } from "./format";
import { icon, iconButton, WORDS } from "./icons";
import { keysDialog, onKeys } from "./keys";
import * as route from "./route";
import { Sidebar } from "./sidebar";
import { testView } from "./test";

const THEME_KEY = "framestep-theme";

function switchTheme(): void {
  const { dataset } = document.documentElement;
  const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  dataset.theme = (dataset.theme ?? preferred) === "dark" ? "light" : "dark";
  localStorage.setItem(THEME_KEY, dataset.theme);
}

function restoreTheme(): void {
  try {
    const theme = localStorage.getItem(THEME_KEY);
    if (theme) document.documentElement.dataset.theme = theme;
  } catch {
    // A page in a sandbox has no storage.
  }
}

function summary(index: Index): HTMLElement {
  const shares = (Object.keys(WORDS) as Verdict[]).map((verdict) => {
    const tests = index.tests.filter((row) => row.verdict === verdict).length;
    const share = make(`span.${verdict}`, { title: `${tests} ${WORDS[verdict]}` });
    return tests > 0 && styled(share, { "flex-grow": String(tests) });
  });
  const facts = [
    index.started && new Date(index.started).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
    index.runs > 1 && `${count(index.runs, "run")} merged`,
    `${duration(index.tests.reduce((sum, row) => sum + row.ms, 0))} in tests`,
  ];
  return make("div.summary", {}, facts.filter(Boolean).join(" · "), make("span.shares", {}, shares));
}

function problems(index: Index): HTMLElement | false {
  const list = index.problems.map((problem) => make("li", {}, problem));
  const text = make("div", {}, make("b", {}, "This run is not whole."), make("ul", {}, list));
  return list.length > 0 && make("div.notice.problems", { role: "alert" }, icon("warning"), text);
}

class Page {
  #index: Index;
  #sidebar: Sidebar;
  #stage = make("main.view");
  #links = make("nav.views", { "aria-label": "Views" });
  #shown = new AbortController();
  #test = -1;

  constructor(index: Index) {
    this.#index = index;
    this.#sidebar = new Sidebar(index, (test) => this.#choose(test));
    const help = keysDialog();
    const bar = make(
      "header.bar",
      {},
      make("h1", {}, icon("logo"), "framestep"),
      this.#links,
      summary(index),
      iconButton("theme", "Light or dark (t)", switchTheme),
      iconButton("keys", "Keys (?)", () => help.showModal()),
    );
    fill(document.body, bar, problems(index), make("div.body", {}, this.#sidebar.element, this.#stage), help);
    onKeys({
      j: () => this.#sidebar.rows.move(1),
      k: () => this.#sidebar.rows.move(-1),
      n: () => this.#nextFailure(),
      "/": () => this.#sidebar.search.focus(),
      b: () => route.go({ view: this.#showsBuilds ? "tests" : "builds" }),
      t: switchTheme,
      "?": () => help.showModal(),
    });
    addEventListener("hashchange", () => this.follow());
  }

  /** The table comes first where there are builds to compare. */
  get #showsBuilds(): boolean {
    const { grades } = this.#index;
    if (!grades) return false;
    return route.read("view") === "builds" || (location.hash.length < 2 && grades.builds.length > 1);
  }

  /** Shows what the address names. */
  follow(): void {
    const { tests, grades } = this.#index;
    const showsBuilds = this.#showsBuilds;
    const link = (view: string, name: string, isCurrent: boolean) =>
      make("button", { "aria-current": isCurrent, onclick: () => route.go({ view }) }, name);
    fill(
      this.#links,
      grades && [link("tests", "Tests", !showsBuilds), link("builds", "Builds", showsBuilds)],
    );
    this.#sidebar.element.hidden = showsBuilds;
    if (grades && showsBuilds) {
      this.#leave();
      fill(this.#stage, buildsView(grades, tests));
      return;
    }
    this.#sidebar.filter();
    const listed = this.#sidebar.tests;
    const firstWith = (verdict: Verdict) => listed.find((test) => tests[test].verdict === verdict);
    const id = route.read("test");
    const named = tests.findIndex((row) => row.id === id);
    this.#show(named >= 0 ? named : (firstWith("fail") ?? firstWith("inconclusive") ?? listed[0] ?? -1));
  }

  #choose(test: number): void {
    route.note({ view: "", test: this.#index.tests[test].id, tick: "", tab: "" });
    if (this.#sidebar.element.hidden) this.follow();
    else this.#show(test);
  }

  #nextFailure(): void {
    const failed = this.#sidebar.tests.filter((test) => this.#index.tests[test].verdict === "fail");
    if (failed.length > 0) this.#choose(failed.find((test) => test > this.#test) ?? failed[0]);
  }

  #leave(): AbortSignal {
    this.#shown.abort();
    this.#shown = new AbortController();
    return this.#shown.signal;
  }

  async #show(test: number): Promise<void> {
    const signal = this.#leave();
    this.#test = test;
    this.#sidebar.select(test);
    const view =
      test < 0
        ? placeholder("There is no test to show.")
        : await testView(this.#index, test, signal).catch((error: Error) => placeholder(error.message));
    if (!signal.aborted) fill(this.#stage, view);
  }
}

restoreTheme();
loadIndex().then(
  (index) => new Page(index).follow(),
  (error: Error) => fill(document.body, placeholder(error.message)),
);
