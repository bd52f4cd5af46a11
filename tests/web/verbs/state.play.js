import { expect, test } from "framestep";
import { openBlank } from "../blank/blank.js";

function openWorld() {
  return openBlank(
    () => {
      window.world = {
        player: { x: 0 },
        tiles: new Uint8Array(3_000_000),
        crowd: Array.from({ length: 5000 }, (_, id) => ({ id, x: 0 })),
      };
      setInterval(() => {
        world.player.x++;
        for (const person of world.crowd) person.x++;
      }, 50);
    },
    { state: () => window.world },
  );
}

test("values that JSON lacks go into the game and come back", () => {
  const ring = { $: "dollar", $$: 1, ["__proto__"]: 2 };
  ring.self = ring;
  const odd = [
    Number.NaN,
    -0,
    Number.POSITIVE_INFINITY,
    undefined,
    2n ** 63n,
    new Map([[{ key: 1 }, new Set([1])]]),
    ring,
    "😀\0",
  ];
  const back = openBlank().eval((given) => given, odd);
  expect(back).toEqual(odd);
  expect(back[6].self).toBe(back[6]);
});

test("the browser's objects and getters that throw do not break the state", () => {
  const game = openBlank(undefined, {
    state: () => ({
      node: document.body,
      window,
      date: new Date(0),
      bytes: new Float32Array([0.5]),
      method() {},
      get broken() {
        throw new Error("no");
      },
    }),
  });
  expect(game.state).toEqual({
    node: "<body>",
    window: "[Window]",
    date: "1970-01-01T00:00:00.000Z",
    bytes: [0.5],
    broken: "[throws Error: no]",
  });
});

test("a grid whose cells know their neighbours is read in linear time and depth", () => {
  const game = openBlank(() => {
    for (let i = 0; i < 10000; i++) seen.push({ id: i });
    for (const cell of seen) cell.near = [1, -1, 100, -100].map((offset) => seen[cell.id + offset]);
  });
  expect(game.hash()).toMatch(/^[0-9a-f]{16}$/);
  expect(game.state[205].near[3].id).toBe(105);
});

test("the hash ignores the order of keys and nothing else", () => {
  const game = openBlank(undefined, { state: () => window.value });
  const hashOf = (source) => {
    game.eval(`window.value = ${source}; 0`);
    return game.hash();
  };
  expect(hashOf("{ a: 1, b: [0] }")).toBe(hashOf("{ b: [0], a: 1 }"));
  expect(hashOf("{ a: 1, b: [0] }")).not.toBe(hashOf("{ a: 1, b: [-0] }"));
  expect(() => hashOf("{}")).toThrow("{ state: () =>");
  expect(game.status().hash).toBe(null);
});

test("a state too large to send is still read in parts", () => {
  const game = openWorld();
  expect(game.until((state) => state.player.x === 4)).toBe(12);
  expect(game.sample(3, (state) => state.crowd[4999].x)).toEqual([4, 4, 5]);
  expect(game.state.crowd.filter((person) => person.id % 1000 === 0)).toHaveLength(5);
  expect(game.state.tiles.length).toBe(3_000_000);
  expect(() => game.hash()).toThrow(/too large to send.*smaller state/);
});

test("a large state that is kept does not change with the game", () => {
  const game = openWorld();
  game.step(3);
  const before = game.state;
  game.step(30);
  const kept = [];
  game.until((state) => kept.push(state) === 4);
  expect(before.crowd[17]).toEqual({ id: 17, x: 1 });
  expect(kept.map((state) => state.player.x)).toEqual([11, 11, 11, 12]);
  expect(game.state.player.x).toBe(12);
});

test("until says what its condition read", () => {
  const game = openWorld();
  expect(() => game.until((state) => state.player.x < 0, { within: 7 })).toThrow(
    /still false after 7 ticks\s+ticks 0-2 {2}player.x = 0\s+ticks 3-5 {2}player.x = 1\s+ticks 6-7 {2}player.x = 2/,
  );
  expect(() => game.until((state) => state.ghost.x, { within: 1 })).toThrow(/ghost = undefined.*TypeError/s);
  expect(() => game.until((state) => !state.crowd.length, { within: 1 })).toThrow("crowd = … (length 5000)");
});

test("a condition may read, and may not change the game", () => {
  const game = openBlank();
  expect(game.until(() => game.eval("frame") === 5 && game.pixel(0, 0)[3] === 255)).toBe(5);
  expect(() => game.until(() => game.tap("Space"))).toThrow("tap changes the game");
  expect(game.tick).toBe(5);
});

test("the game's verbs may have dots and take frames", () => {
  const game = openBlank(undefined, {
    expose: () => ({
      verbs: {
        ship: { add: (a, b) => a + b },
        nap: (ms) => new Promise((wake) => setTimeout(wake, ms, "rested")),
      },
      diagnostics: { frame: () => frame, broken: () => missing },
      summary: () => "all calm",
    }),
  });
  expect(game.debug.ship.add(1, 2)).toBe(3);
  expect(game.debug.nap(100)).toBe("rested");
  expect(game.tick).toBe(6);
  expect(() => game.debug.ship.ad()).toThrow('Did you mean "ship.add"?');
  expect(game.diagnostics()).toMatchObject([
    { name: "frame", value: 6 },
    { name: "broken", error: expect.stringContaining("missing") },
  ]);
  expect(game.summary()).toBe("web, ready, stepped, tick 6, seed 1: all calm");
});

test("render_game_to_text is the state of a page that has one", () => {
  const game = openBlank(
    () => {
      window.render_game_to_text = () => JSON.stringify({ frame });
    },
    { state: undefined },
  );
  game.step(2);
  expect(game.state).toEqual({ frame: 2 });
});

test("a toJSON that the game has given to all arrays and objects is not called", () => {
  const back = openBlank().eval(() => {
    for (const { prototype } of [Array, Object])
      Object.defineProperty(prototype, "toJSON", { value: () => "broken", configurable: true });
    const shared = [1];
    const value = { list: [shared, shared, Number.NaN], pairs: new Map([[1, { a: 2 }]]) };
    queueMicrotask(() => delete Array.prototype.toJSON && delete Object.prototype.toJSON);
    return value;
  });
  expect(back).toEqual({ list: [[1], [1], Number.NaN], pairs: new Map([[1, { a: 2 }]]) });
});
