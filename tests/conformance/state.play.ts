import { expect } from "framestep";
import { conforms, reached, stepped } from "./probe";

conforms("a state is a copy, and keeps the numbers that JSON lacks", ["state"], (game) => {
  const before = game.state;
  game.step(2);
  expect(before.frames).toEqual(reached(0));
  expect(game.state.frames - before.frames).toEqual(reached(2));
  expect(game.state.odd).toEqual({ nan: Number.NaN, infinite: Number.NEGATIVE_INFINITY, negativeZero: -0 });
  // A language whose tables have no order of their own sorts the keys.
  const keys = Object.keys(game.state);
  expect([["frames", "time", "delta", "x"], [...keys].sort().slice(0, 4)]).toContainEqual(keys.slice(0, 4));
});

stepped("a large state is read in parts, also after the game has moved on", ["debug"], (game) => {
  game.debug.fill(30_000);
  expect(game.until((state) => state.frames + state.cells[29_999].index === 30_001)).toBe(2);
  const before = game.state;
  game.debug.fill(3);
  expect([before.cells.length, before.cells[777].index, game.state.cells.length]).toEqual([30_000, 777, 3]);
});

stepped(
  "status and summary say where the game stands",
  ["status"],
  (game) => {
    game.step(3);
    const hash = game.hash();
    expect(game.status()).toMatchObject({ phase: "ready", clock: "stepped", tick: 3, seed: 7, hash });
    expect(game.summary()).toContain(`tick 3, seed 7, hash ${hash}`);
  },
  { seed: 7 },
);

conforms("diagnostics come in the order registered", ["diagnostics", "debug"], (game) => {
  game.debug.setX(12);
  expect(game.diagnostics()).toEqual([
    { name: "x", value: 12 },
    { name: "side", value: "right" },
  ]);
});

conforms("the game's verbs take arguments and give results, with no tick", ["debug"], (game) => {
  expect(game.debug.sum(2, 0.5)).toBe(2.5);
  expect(game.debug.sum(1, Number.NEGATIVE_INFINITY)).toBe(Number.NEGATIVE_INFINITY);
  game.debug.setX(4);
  expect([game.tick, game.state.x]).toEqual([reached(0), 4]);
});

conforms("a verb that fails or is not there leaves the game running", ["debug"], (game) => {
  expect(game.debug.sum(1, 1)).toBe(2);
  expect(() => game.debug.refuse()).toThrow("not today");
  expect(() => game.debug.setY(1)).toThrow('Did you mean "setX"?');
  game.step();
  expect(game.state.frames).toEqual(reached(1));
});

conforms("eval runs inside the game", ["eval"], (game) => {
  expect(game.eval("1 + 2")).toBe(3);
});
