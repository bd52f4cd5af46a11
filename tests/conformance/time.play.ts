import { expect } from "framestep";
import { conforms, near, reached, stepped } from "./probe";

stepped("a game opens at tick 0, and step runs whole ticks", [], (game) => {
  expect([game.tick, game.time, game.state.frames]).toEqual([0, 0, 0]);
  game.step(0);
  game.step();
  expect(game.state).toMatchObject({ frames: 1, delta: near(1000 / 60) });
  game.step(59);
  expect([game.tick, game.time, game.state.time]).toEqual([60, 1000, near(1000)]);
  expect(() => game.step(-1)).toThrow("whole number from 0");
});

stepped(
  "hz sets the length of a tick",
  [],
  (game) => {
    game.step(5);
    expect([game.time, game.state.time, game.state.delta]).toEqual([200, near(200), near(40)]);
  },
  { hz: 25 },
);

stepped(
  "deltas repeat",
  [],
  (game) => {
    expect(game.sample(4, (state) => state.delta)).toEqual([10, 30, 5, 10].map(near));
    expect(game.time).toBe(55);
  },
  { deltas: [10, 30, 5] },
);

stepped("until stops at the first tick that holds, and sample skips none", [], (game) => {
  expect(game.until((state) => state.frames === 0)).toBe(0);
  expect(game.until((state) => state.frames >= 7)).toBe(7);
  expect(game.sample(3, (state) => state.frames)).toEqual([8, 9, 10]);
});

stepped("settle waits until the picture has been still for 6 ticks", ["settled", "picture"], (game) => {
  game.tap("ArrowRight", { ticks: 5 });
  game.step();
  expect(() => game.settle({ within: 2 })).toThrow("still changing");
  expect(game.settle()).toBe(2 + 6);
});

stepped("realtime ends at the tick that its length names", [], (game) => {
  expect(game.realtime(50, { scale: 10 })).toBeGreaterThan(0);
  expect(game.state.frames).toBe(30);
});

conforms("reload starts the game again, and the tick carries on", ["reload"], (game) => {
  game.step(5);
  game.reload();
  expect([game.tick, game.state.frames]).toEqual([5, 0]);
});

conforms("a closed game keeps its tick, and takes no more calls", [], (game) => {
  game.step(3);
  game.close();
  expect(game.tick).toEqual(reached(3));
  expect(() => game.step()).toThrow("the game is closed");
});
