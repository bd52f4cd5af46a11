import { expect, test } from "framestep";
import { dawdle, openBlank } from "../blank/blank.js";

test("every form of the date tells the same game time", () => {
  const game = openBlank(undefined, { epoch: "2031-05-06T07:08:09Z" });
  game.step(60);
  const dates = game.eval(() => {
    class Birthday extends Date {}
    const format = new Intl.DateTimeFormat("sv", { dateStyle: "short", timeStyle: "medium" });
    return [
      new Date().toISOString(),
      new Birthday().toISOString(),
      new Date(Date()).toISOString(),
      new Date(new new Date(0).constructor()).toISOString(),
      new Date(performance.timeOrigin + performance.now()).toISOString(),
      new Date(new File([], "save").lastModified).toISOString(),
      new Date(Temporal.Now.instant().epochMilliseconds).toISOString(),
      new Date(`${Temporal.Now.plainDateTimeISO()}Z`).toISOString(),
      new Date(`${format.format()}Z`).toISOString(),
    ];
  });
  expect(new Set(dates)).toEqual(new Set(["2031-05-06T07:08:10.000Z"]));
});

test("the time zone and the locale are those asked for", () => {
  const show = () => [new Date().getHours(), (1234.5).toLocaleString(), navigator.language];
  expect(openBlank().eval(show)).toEqual([0, "1,234.5", "en-US"]);
  expect(openBlank(undefined, { timezone: "Asia/Tokyo", locale: "de-DE" }).eval(show)).toEqual([
    9,
    "1.234,5",
    "de-DE",
  ]);
});

test("the default epoch follows the seed", () => {
  expect(openBlank(undefined, { seed: 61 }).eval(() => new Date())).toBe("2025-01-01T00:01:00.000Z");
});

test("a cookie that lasts a day of game time is kept", () => {
  const game = openBlank(() => {
    for (const [name, days] of [
      ["kept", 1],
      ["dropped", -1],
    ]) {
      // biome-ignore lint/suspicious/noDocumentCookie: this is what games do
      document.cookie = `${name}=yes; expires=${new Date(Date.now() + days * 864e5).toUTCString()}`;
    }
  });
  expect(game.eval("document.cookie")).toBe("kept=yes");
});

test("performance shows nothing of real time", () => {
  const measure = () => {
    const [page] = performance.getEntriesByType("navigation");
    const { loadEventEnd, navigationStart } = performance.timing;
    return [
      page.duration,
      page.responseEnd,
      loadEventEnd - navigationStart,
      performance.getEntriesByType("resource"),
    ];
  };
  expect(openBlank().eval(measure)).toEqual([0, 0, 0, []]);
});

test("a measure with no end stops at game time", () => {
  const game = openBlank(() => void performance.mark("start"));
  game.step(30);
  dawdle(game);
  expect(game.eval(() => performance.measure("lap", "start").duration)).toBeCloseTo(500);
});

test("replaced functions look like the browser's", () => {
  const described = openBlank().eval(() => [Date, Date.now, Math.random, setTimeout, Worker].map(String));
  for (const source of described) expect(source).toMatch(/^function \w+\(\) \{ \[native code\] \}$/);
});

test("a state function that draws on chance and the clock changes nothing", () => {
  const greedy = () => {
    for (let i = 0; i < 6000; i++) performance.now();
    return [Math.random(), crypto.randomUUID()];
  };
  const [read, unread] = [openBlank(undefined, { state: greedy }), openBlank()];
  read.sample(5, (state) => state[0]);
  unread.step(5);
  const next = () => [Math.random(), crypto.randomUUID(), performance.now()];
  expect(read.eval(next)).toEqual(unread.eval(next));
});

test("Math.random is spread evenly, also over nearby seeds", () => {
  const buckets = openBlank().eval(() => {
    const counts = new Array(10).fill(0);
    for (let i = 0; i < 100000; i++) counts[Math.floor(Math.random() * 10)]++;
    return counts;
  });
  for (const count of buckets) expect(Math.abs(count - 10000)).toBeLessThan(400);
  const firsts = [0, 1, 2, 3].map((seed) => openBlank(undefined, { seed }).eval(() => Math.random()));
  expect(Math.max(...firsts) - Math.min(...firsts)).toBeGreaterThan(0.1);
});
