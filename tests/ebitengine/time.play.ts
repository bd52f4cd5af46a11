import { expect, test } from "framestep";
import { openGame } from "./games";

test("the date, timers and sleeping goroutines follow game time", () => {
  const game = openGame("clocks", { epoch: "2030-05-06T07:08:09Z" });
  expect(game.state).toMatchObject({ date: "2030-05-06T07:08:09Z", beats: 0, naps: 0 });
  game.step(60);
  expect(game.state).toMatchObject({
    date: "2030-05-06T07:08:10Z",
    beats: 10,
    naps: 1000,
    alarm: 255,
    fps: 60,
  });
});

test("a game that only waits has no escape", () => {
  const game = openGame("clocks");
  game.step();
  expect(game.events("escape")).toEqual([]);
});

test("a sleep in the game's own code takes game time, and no real time", () => {
  const game = openGame("clocks");
  game.debug.nap(30);
  game.step(60);
  expect(game.state).toMatchObject({ date: "2025-01-01T00:00:31Z", beats: 310 });
});

test("a game that changes its rate gets more or fewer updates in a tick", () => {
  const game = openGame("clocks");
  game.debug.setRate(30);
  game.step(10);
  game.debug.setRate(120);
  game.step(10);
  expect(game.state.ticks).toBe(5 + 20);
});

test("random numbers, maps, select and the order of goroutines follow the seed", () => {
  const play = (seed: number) => openGame("chance", { seed }).sample(30, (state) => ({ ...state }));
  const first = play(1);
  expect(play(1)).toEqual(first);
  const other = play(2);
  for (const key of ["old", "modern", "small", "large", "workers", "choices"]) {
    const values = first.map((state) => state[key]);
    expect(new Set(values).size, key).toBeGreaterThan(1);
    expect(
      other.map((state) => state[key]),
      key,
    ).not.toEqual(values);
  }
});

test("what stays outside the seed is an escape, with its line", () => {
  const game = openGame("chance");
  game.step(3);
  game.debug.rangeOverPointers(8);
  expect(game.events("escape")).toEqual([]);
  game.debug.rangeOverPointers(9);
  game.debug.readSecret();
  const source = expect.stringMatching(/game\/time\.go:\d+$/);
  expect(game.events("escape")).toMatchObject([
    { name: "map", source },
    { name: "crypto/rand", source },
  ]);
});

test("an old game keeps its version of Go, and is told apart from its engine", () => {
  const game = openGame("chance");
  expect(game.debug.oldRules()).toEqual([3, 81]);
  expect(game.summary()).toMatch(/on Ebitengine v2\.10\.\d+ in place of v2\.0\.0/);
});
