// The table of builds by tests.

import type { Build, Grades, Row } from "./data";
import { type Child, choice, fill, make, styled } from "./dom";
import { count, grouped, percent } from "./format";
import { icon, WORDS } from "./icons";
import * as route from "./route";

const RATINGS = ["flawless", "great", "passable", "scuffed", "broken"];
const MOST_COLUMNS = 200;
const CELLS_ON_A_PAGE = 3000;

const ORDERS: Record<string, (a: Build, b: Build) => number> = {
  "Best first": (a, b) =>
    b.score - a.score ||
    RATINGS.indexOf(a.rating) - RATINGS.indexOf(b.rating) ||
    a.inconclusive - b.inconclusive,
  "Worst first": (a, b) => ORDERS["Best first"](b, a),
  "By name": (a, b) => a.game.localeCompare(b.game, undefined, { numeric: true }),
};

const MOVES: Record<string, [down: number, right: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const pill = (rating: string, ...text: Child[]) => make(`span.rating.${rating}`, {}, text);

export function buildsView(grades: Grades, rows: Row[]): HTMLElement {
  const failures = grades.tests.map(
    (_, column) => grades.builds.filter((build) => rows[build.cells[column]]?.verdict === "fail").length,
  );
  const columns = [...grades.tests.keys()]
    .sort((a, b) => failures[b] - failures[a])
    .slice(0, MOST_COLUMNS)
    .sort((a, b) => a - b);
  const pageLength = Math.min(Math.ceil(CELLS_ON_A_PAGE / columns.length), 100);
  const body = make("tbody", { onkeydown: moveFocus });
  const pager = make("div.pager");
  let order = Object.values(ORDERS)[0];

  const show = (start = 0) => {
    const query = search.value.toLowerCase();
    const builds = grades.builds
      .filter((build) => `${build.game} ${build.rating}`.toLowerCase().includes(query))
      .sort((a, b) => Number(b.reference ?? 0) - Number(a.reference ?? 0) || order(a, b));
    const end = Math.min(start + pageLength, builds.length);
    fill(
      body,
      builds.slice(start, end).map((build) => buildRow(build, columns, rows)),
    );
    body.querySelector("a")?.setAttribute("tabindex", "0");
    const turn = (name: string, to: number, disabled: boolean) =>
      make("button.outlined", { disabled, onclick: () => show(to) }, name);
    const range = `${grouped(start + 1)}–${grouped(end)} of ${grouped(builds.length)}`;
    const turns = [
      turn("Previous", start - pageLength, start === 0),
      turn("Next", end, end === builds.length),
    ];
    fill(pager, builds.length > pageLength && [range, turns]);
  };
  const label = "Build or rating";
  const search = make("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    oninput: () => show(),
  });
  const orders = choice("Order", Object.keys(ORDERS), 0, (chosen) => {
    order = Object.values(ORDERS)[chosen];
    show();
  });
  show();

  const tools = make("div.tools", {}, make("label.search", {}, icon("search"), search), orders, pager);
  const table = make("table", {}, head(grades, columns), body, foot(columns, failures));
  return make("article.builds", {}, overview(grades, columns.length), tools, make("div.sheet", {}, table));
}

function overview({ builds, tests }: Grades, columns: number): HTMLElement {
  const ratings = RATINGS.map((rating) => {
    const rated = builds.filter((build) => build.rating === rating).length;
    return rated > 0 && pill(rating, `${grouped(rated)} ${rating}`);
  });
  const title = make("h2", {}, `${count(builds.length, "build")} by ${count(tests.length, "test")}`);
  const cut = columns < tests.length && `The table has the ${columns} tests that failed most.`;
  return make("header", {}, title, ratings, cut);
}

function head(grades: Grades, columns: number[]): HTMLElement {
  const tests = columns.map((column) => {
    const { name, file, weight = 1, cap = "broken", domains = [] } = grades.tests[column];
    const title = `${name}\n${[file, `weight ${weight}`, `cap ${cap}`, ...domains].join(" · ")}`;
    const label = make("span", { title }, weight !== 1 && make("b", {}, `×${weight} `), name);
    return make("th.slanted", { scope: "col" }, label);
  });
  const named = (name: string) => make("th", { scope: "col" }, name);
  return make("thead", {}, make("tr", {}, ["Build", "Score", "Rating"].map(named), tests, named("Remarks")));
}

function foot(columns: number[], failures: number[]): HTMLElement {
  const counts = columns.map((column) =>
    make("td.cell", {}, failures[column] > 0 && String(failures[column])),
  );
  const title = make("th", { scope: "row" }, "Builds that fail it");
  return make("tfoot", {}, make("tr", {}, title, make("td", { colspan: 2 }), counts, make("td")));
}

function buildRow(build: Build, columns: number[], rows: Row[]): HTMLElement {
  const cells = columns.map((column) => {
    const row = rows[build.cells[column]] as Row | undefined;
    const title = row && `${row.name}: ${WORDS[row.verdict]}`;
    const attributes = { href: row && route.addressOfTest(row.id), tabindex: -1, title, "aria-label": title };
    return make("td.cell", {}, row && make(`a.${row.verdict}`, attributes, icon(row.verdict)));
  });
  const href = `#${new URLSearchParams({ view: "tests", game: build.game })}`;
  const name = make("a", { href, tabindex: -1, title: build.game }, build.game || "(the game)");
  const bar = styled(make(`span.score.${build.rating}`), { "--score": `${build.score * 100}%` });
  return make(
    "tr",
    {},
    make("th", { scope: "row" }, name, " ", build.reference && make("span.tag.game", {}, "reference")),
    make("td.figure", {}, bar, percent(build.score)),
    make("td", {}, pill(build.rating, build.rating)),
    cells,
    make("td.remarks", {}, remarks(build)),
  );
}

function remarks(build: Build): Child {
  if (build.neverOpened) return "does not open";
  const flawed = Object.entries(build.domains).filter(([domain, rating]) => domain && rating !== "flawless");
  const words = [
    build.partial && "partial",
    build.passed + build.failed === 0 && "no test decided",
    build.inconclusive > 0 && `${build.inconclusive} inconclusive`,
  ];
  return [
    flawed.map(([domain, rating]) => pill(rating, `${domain} ${rating}`)),
    words.filter(Boolean).join(", "),
  ];
}

/** Takes the focus to the next link in the direction of an arrow key. */
function moveFocus(event: KeyboardEvent): void {
  const from = (event.target as Element).closest<HTMLTableCellElement>("td, th");
  if (!from || !Object.hasOwn(MOVES, event.key)) return;
  event.preventDefault();
  const [down, right] = MOVES[event.key];
  const { rows } = event.currentTarget as HTMLTableSectionElement;
  const row = (from.parentElement as HTMLTableRowElement).sectionRowIndex;
  for (let distance = 1; ; distance++) {
    const cell = rows[row + down * distance]?.cells[from.cellIndex + right * distance];
    const link = cell?.querySelector("a");
    if (link) link.focus();
    if (link || !cell) return;
  }
}
