import { expect, open, test } from "framestep";
import { openBlank } from "../blank/blank.js";

const state = () => seen;

test("across a reload the tick, the date and storage carry on", () => {
  const game = open("counter.html", { state, storage: { loads: "10" } });
  game.step(60);
  const before = game.state;
  game.reload();
  game.step(6);
  expect(game.tick).toBe(66);
  expect(game.state).toMatchObject({ loads: 12, frames: 6, born: 1000, time: 100 });
  expect(game.state.roll).not.toBe(before.roll);
});

test("a page that reloads itself does so at the end of that tick, within a long step", () => {
  const game = open("counter.html", { state });
  game.eval(() => void setTimeout(() => location.reload(), 100));
  game.step(20);
  expect(game.state).toMatchObject({ loads: 2, frames: 14, born: 100 });
});

test("a link and a redirect lead to the next page", () => {
  const game = open("counter.html?redirect", { state });
  expect(game.state).toMatchObject({ loads: 2, query: "?arrived", frames: 0 });
  game.eval(() => {
    document.body.innerHTML = '<a id="next" href="counter.html?next">next</a>';
  });
  game.click("#next");
  game.step(3);
  expect(game.state).toMatchObject({ loads: 3, query: "?next", frames: 2 });
});

test("a page that leaves for a blocked host stays, and that is logged", () => {
  const game = open("counter.html", { state });
  game.eval(() => location.assign("https://shop.invalid/"));
  game.step();
  expect(game.state).toMatchObject({ loads: 1, frames: 1 });
  expect(game.events("asset")).toMatchObject([{ path: "https://shop.invalid/", ok: false }]);
});

test("an uncaught error stops the step at its tick and names its line", () => {
  const game = open("faulty.html");
  game.eval(() => void setTimeout(explode, 100));
  expect(() => game.step(60)).toThrow(/at tick 6 the game threw RangeError: boom\n.*faulty\.js:2/);
  expect(game.tick).toBe(6);
  expect(game.events("error")).toMatchObject([
    { tick: 6, time: 100, message: "RangeError: boom", source: "faulty.js:2" },
  ]);
});

test("a rejected promise and an error while loading are errors too", () => {
  const game = open("faulty.html");
  game.eval(() => void setTimeout(async () => explode(), 50));
  expect(() => game.step(60)).toThrow("at tick 3 the game threw RangeError: boom");
  expect(() => open("faulty.html?at-once")).toThrow("at tick 0 the game threw RangeError: boom");
});

test('with errors: "collect" they are only logged, and the other callbacks run', () => {
  const game = openBlank(
    () => {
      self.onerror = (message) => note(message);
      setInterval(() => JSON.parse("{"), 100);
    },
    { errors: "collect" },
  );
  game.step(12);
  expect(game.events("error").map((event) => event.tick)).toEqual([6, 12]);
  expect(game.state).toHaveLength(2);
});

test("the console, dialogs and the game's own events are logged in order", () => {
  const game = openBlank(() => {
    console.warn("%cscore %d", "color: red", 3, { lives: [1, 2] });
    setTimeout(() => {
      note(confirm("Again?"), prompt("Name", "AAA"), prompt("Age"));
      framestep.emit("coin", { worth: 5, at: new Map([["x", Number.NaN]]) });
    }, 50);
  });
  game.step(3);
  expect(game.state).toEqual(["2: true AAA "]);
  expect(game.events().filter((event) => event.kind !== "asset")).toEqual([
    { kind: "log", tick: 0, time: 0, level: "warn", message: 'score 3 {"lives":[1,2]}' },
    ...["confirm: Again?", "prompt: Name", "prompt: Age"].map((message) => ({
      kind: "log",
      tick: 3,
      time: 50,
      level: "dialog",
      message,
    })),
    { kind: "coin", tick: 3, time: 50, worth: 5, at: new Map([["x", Number.NaN]]) },
  ]);
});

test("too many events of one kind are refused, and leave the others", () => {
  const game = openBlank(() => {
    for (let i = 0; i <= 50000; i++) console.log(i);
    framestep.emit("coin");
  });
  expect(() => game.events("log")).toThrow(/limit of 50000 "log" events/);
  expect(game.events("coin")).toHaveLength(1);
});

test("an escape is logged once, with its line", () => {
  const game = open("faulty.html");
  game.eval(() => void [connect(), connect()]);
  expect(game.events("escape")).toMatchObject([{ name: "RTCPeerConnection", source: "faulty.js:4" }]);
});

test("a game may have a Map, a Node and a Promise of its own", () => {
  const game = open("crowded.html", { root: ".." });
  game.click("#words");
  game.step(5);
  expect(game.state.seen).toEqual(["load", "frame", "frame", "image"]);
  expect(game.texts().map(({ text }) => text)).toContain("Drag");
});

test("dragging a picture, a context menu and a drop-down list do not stop the run", () => {
  const game = open("crowded.html", { root: "..", state });
  const { x, y } = game.regions()["#picture"];
  game.move(x + 5, y + 5);
  game.hold("MouseLeft");
  for (let distance = 10; distance < 50; distance += 10) game.move(x + distance, y + distance);
  game.release("MouseLeft");
  game.tap("MouseRight");
  game.step();
  game.click("select");
  game.step(4);
  game.tap("Escape");
  game.eval(() => addEventListener("mousedown", () => seen.push("press")));
  game.click(300, 300);
  expect(game.state.at(-1)).toBe("press");
});
