// What docs/limits.md states: each limit is refused by name, and the game goes on.

import { describe, expect, open, test } from "framestep";

function nested(depth) {
  let list = [];
  for (let i = 0; i < depth; i++) list = [list];
  return list;
}

describe.each(["./web", "./engine"])("the limits of %s", (target) => {
  test("a state is read by path at any size, but not whole", () => {
    const game = open(target);
    game.debug.numbers(3e6);
    game.debug.text(34e6);
    expect([game.state.numbers.length, game.state.numbers[7]]).toEqual([3e6, 0]);
    expect(() => game.hash()).toThrow("over 2097152 values or 32 MB");
    expect(() => game.state.text.length).toThrow("over 2097152 values or 32 MB");
  });

  test("depth counts along the shortest path", () => {
    const game = open(target);
    game.debug.ring(5000);
    game.debug.chain(990);
    expect(game.hash()).toHaveLength(16);
    game.debug.chain(20);
    expect(() => game.hash()).toThrow("nested over 1000 levels");
  });

  test("a kind of event that is full leaves the others alone", () => {
    const game = open(target);
    game.debug.emit(4, 2, 3e6);
    expect(game.events("kind1")).toHaveLength(2);
    game.debug.emit(60_000, 1, 0);
    expect(() => game.events("kind0")).toThrow('limit of 50000 "kind0" events, or 8 MB');
    expect(game.events("kind1")).toHaveLength(2);
  });

  test("an event that is too large is never given in part", () => {
    const game = open(target);
    game.debug.emit(1, 1, 34e6);
    expect(() => game.events("kind0")).toThrow("8 MB");
  });

  test("too many kinds leave the built-in ones alone", () => {
    const game = open(target);
    game.debug.emit(1000, 1000, 0);
    expect(game.events("kind999")).toHaveLength(1);
    game.debug.emit(5000, 5000, 0);
    game.debug.print(1, 3);
    expect(() => game.events("kind4999")).toThrow("1000 kinds of event");
    expect(game.events("log")).toMatchObject([{ message: "xxx" }]);
  });

  test("what is sent is refused before the game gets any of it", () => {
    const game = open(target);
    game.debug.take(nested(990));
    expect(() => game.debug.take(nested(1010))).toThrow("nested over 1000 levels");
    expect(() => game.debug.take("x".repeat(34e6))).toThrow("too large to send into a game");
    expect(() => game.debug.take(new Array(3e9))).toThrow("a list is too large");
    expect(() => game.type("x".repeat(100_001))).toThrow("at most 100000 characters");
    expect(() => game.sample(1_000_001, () => 0)).toThrow("at most 1000000 samples");
    expect(() => game.step(1e9 + 1)).toThrow("to 1000000000");
    game.step();
    expect(game.tick).toBe(1);
  });

  test("a window is refused before the game starts", () => {
    expect(() => open(target, { width: 4097, dpr: 2 })).toThrow("from 1 to 4096");
  });
});

test("a page's storage is as large as a browser's", () => {
  const quota = 5 << 20;
  const game = open("./web", { storage: { a: "x".repeat(quota - 1) } });
  expect(game.eval(() => localStorage.a.length)).toBe(quota - 1);
  expect(() => open("./web", { storage: { a: "x".repeat(quota) } })).toThrow("storage has over");
});

test("an error still fails its call when the log of errors is full", () => {
  const game = open("./web");
  const flood = () => {
    for (let i = 0; i < 1100; i++) reportError(new Error("x".repeat(10_000)));
  };
  expect(() => game.eval(flood)).toThrow("the game threw");
  expect(() => game.eval(() => reportError(new Error("one more")))).toThrow("one more");
});
