// With no option, the state is the page's own globals.
import { expect, open, test } from "framestep";

test("var, let and const are there, and the browser's and a library's are not", () => {
  const game = open("globals");
  expect(game.state).toEqual({
    score: 0,
    screen: "title",
    lives: 3,
    hero: { x: 0 },
    picture: "blob:1",
    builds: 0,
    level: { lives: 3 },
    Runner: { instance: { speed: 6 } },
    inFrame: "yes",
    "score@1": 70,
  });
  game.step(5);
  expect(game.state).toMatchObject({ hero: { x: 10 }, boss: { health: 9 }, builds: 0 });

  const unread = open("globals");
  unread.step(5);
  expect(unread.hash()).toBe(game.hash());

  game.reload();
  expect(game.state).toMatchObject({ score: 0, lives: 3 });
  expect(game.state.boss).toBeUndefined();
});

test("megabytes of globals are read by path, and the hash follows them", () => {
  const game = open("large");
  expect(game.sample(3, (state) => state.terrain[2])).toEqual([0, 7, 7]);
  const before = game.hash();
  game.eval("terrain[7_000_000] = 1");
  expect(game.hash()).not.toBe(before);
});

test("the hash follows wasm memory, and the runtime's globals are left out", () => {
  const game = open("large/wasm.html");
  expect(Object.keys(game.state)).toEqual(["title", "wasmDigest"]);
  const before = game.hash();
  game.step();
  expect(game.hash()).toBe(before);
  game.tap("Space");
  game.step();
  expect(game.hash()).not.toBe(before);
});
