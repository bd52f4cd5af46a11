// framestep.scope() and framestep.find() reach into closures and modules.
import { expect, open, test } from "framestep";

const state = () => ({ count: framestep.scope().count, ids: framestep.find("Enemy").map(({ id }) => id) });

test.each(["frame", "renewed", "bound", "interval", "timeout"])("a loop is read live: %s", (loop) => {
  const game = open(`closures/index.html?loop=${loop}`, { state });
  expect(game.state).toEqual({ count: 0, ids: [3, 1, 2] });
  expect(game.sample(3, ({ count }) => count)).toEqual([1, 2, 3]);
  game.eval(() => {
    framestep.scope().count = 100;
  });
  game.step();
  expect(game.eval("seen.count")).toBe(101);
});

test("a game with no loop is read through its listeners", () => {
  const game = open("closures/index.html?loop=listener", { state });
  game.tap("Space");
  game.step();
  expect(game.state).toEqual({ count: 1, ids: [3, 1, 2] });
});

test("reading leaves the run as it was, and survives a reload", () => {
  const [read, unread] = [1, 2].map(() => open("closures/index.html?loop=frame", { state }));
  read.sample(5, ({ count }) => count);
  unread.step(5);
  expect(read.eval("seen")).toEqual(unread.eval("seen"));
  expect(unread.state).toEqual({ count: 5, ids: [3, 1, 2] });
  read.reload();
  read.step(2);
  expect(read.state).toEqual({ count: 2, ids: [3, 1, 2] });
});

test("eval runs once, whatever it has to wait for", () => {
  const game = open("closures/index.html?loop=frame");
  const found = game.eval((name) => {
    window.runs = (window.runs ?? 0) + 1;
    return [framestep.find(name).length, framestep.scope().count, window.runs];
  }, "Boss");
  expect(found).toEqual([1, 0, 1]);
});

test("the scope follows a loop that starts late, and one that starts again", () => {
  const game = open("module", { state: () => [framestep.scope().rounds, framestep.scope().frames] });
  expect(game.state).toEqual([0, undefined]);
  for (const round of [1, 2, 3, 4, 5]) {
    game.tap("Space");
    game.step(round);
    expect(game.state).toEqual([round, round]);
  }
});

test("find waits for the first instance, skips dead ones, and sees into private fields", () => {
  const game = open("module");
  const rounds = () => game.eval(() => framestep.find("Round").map(({ number }) => number));
  expect(rounds()).toEqual([]);
  for (const _ of [1, 2]) {
    game.tap("Space");
    game.step(2);
  }
  expect(rounds()).toEqual([2]);
  expect(game.eval(() => framestep.find("Coin"))).toEqual([{ worth: 1 }, { worth: 2 }]);
});

test("a wrong class name lists the game's classes", () => {
  const game = open("closures/index.html?loop=frame");
  expect(() => game.eval(() => framestep.find("Stream"))).toThrow(/no class "Stream".*Boss, Enemy/s);
});

test("the expose option can use both", () => {
  const game = open("closures/index.html?loop=frame", {
    expose: () => ({
      state: framestep.find("Boss")[0],
      verbs: { count: () => framestep.scope().count },
    }),
  });
  game.step(4);
  expect([game.state, game.debug.count()]).toEqual([{ id: 1 }, 4]);
});

test("opening a scope runs none of the game's code", () => {
  const game = open("module/parameters.html");
  expect(game.eval(() => ({ ...framestep.scope(), calls }))).toEqual({
    pattern: 1,
    preset: 2,
    waits: 3,
    calls: 0,
  });
});
