import { expect, open, test } from "framestep";

test("the state is the globals and the locals of callbacks and modules, and eval reaches both", () => {
  const game = open("./plain");
  game.step(4);
  expect(game.state).toEqual({ score: 4, lives: 3, counted: 8 });
  game.eval("lives = lives + ...", 2);
  expect(game.eval("{ lives, select(2, ...) }", 1, { a: [true, "é\n"] })).toEqual([5, { a: [true, "é\n"] }]);
  expect(() => game.eval("1 +")).toThrow("eval takes Lua");
  expect(() => game.eval("error('no')")).toThrow("no");

  game.eval(`
    ring = { grid = { [0] = "a", "b" }, big = 2^53 * 2, long = 9007199254740993LL, byte = "\\255", ["$"] = 0.1 }
    ring.self, ring.byKey, many = ring, { [ring.grid] = true }, {}
    for index = 1, 20000 do many[index] = { index = index } end`);
  const ring = game.state.ring;
  expect(ring).toMatchObject({
    grid: { 0: "a", 1: "b" },
    big: 2 ** 54,
    long: 9007199254740993n,
    byte: "ÿ",
    $: 0.1,
  });
  expect([...game.eval("ring").self.self.byKey.values()]).toEqual([true]);
  expect(game.sample(2, (state) => state.many[19_999].index + state.lives)).toEqual([20_005, 20_005]);
});

test("dates and chance follow the seed and game time, and saves start empty", () => {
  const roll = `{ os.date("!%F %T"), os.time(), os.clock(), math.random(), love.math.random(), tostring({}),
    love.filesystem.getInfo("save") == nil, love.filesystem.write("save", "x") }`;
  const [first, again, other] = [1, 1, 2].map((seed) => {
    const game = open("./plain", { seed });
    game.step(150);
    return game.eval(roll);
  });
  expect(first.slice(0, 3)).toEqual(["2025-01-01 00:00:02", 1735689602, expect.closeTo(2.5, 6)]);
  expect([again, first.slice(6)]).toEqual([first, [true, true]]);
  expect([other[3] === first[3], other[4] === first[4]]).toEqual([false, false]);
});

test("pairs and next have one order, and what has none is an escape", () => {
  const game = open("./plain");
  const walk = (iterator: string, table: string) =>
    game.eval(`local t, seen = ${table}, {}
      for key in ${iterator} do t[key], seen[#seen + 1] = nil, type(key) == "table" and key.id or key end
      return seen`);
  for (const iterator of ["pairs(t)", "next, t"]) {
    const mixed =
      "{ 1, 2, zed = 1, [-1] = 1, abe = 1, [true] = 1, [7] = 1, [{ id = 'y' }] = 1, [{ id = 'x' }] = 1 }";
    expect(walk(iterator, mixed)).toEqual([1, 2, 7, -1, "abe", "zed", true, "x", "y"]);
  }
  expect(game.events("escape")).toEqual([]);
  walk("pairs(t)", "{ [{ id = 1 }] = 1, [{ id = 1 }] = 1 }");
  game.eval('love.thread.newThread("local idle\\n")');
  expect(game.events("escape").map(({ name }) => name)).toEqual(["pairs", "love.thread"]);
});

test("a hot loop over tables of which some need sorting ends", () => {
  const game = open("./plain");
  const scan = `
    local grid, seen = {}, 0
    for x = 0, 40 do grid[x] = {} end
    for _ = 1, 1500 do
      if math.random(10) == 1 then grid[math.random(0, 40)][math.random(0, 15)] = { 1 } end
      for _, column in pairs(grid) do for _, cell in pairs(column) do seen = seen + cell[1] end end
    end
    return seen`;
  // LuaJIT 2.1 of 2022 compiled this into an endless loop in about one try of three.
  for (let round = 0; round < 12; round++) expect(game.eval(scan)).toBeGreaterThan(1500);
});

test("a source plays in game time", () => {
  const game = open("./plain");
  game.eval(
    "tone = love.audio.newSource(love.sound.newSoundData(4000, 8000, 16, 1)) tone:setPitch(2) tone:play()",
  );
  game.step(6);
  expect(game.eval("tone:tell()")).toBeCloseTo(0.2);
  expect(game.until(() => !game.eval("tone:isPlaying()"))).toBeOneOf([9, 10]);
});

test.each([
  ["KeyE", /at tick 3 the game threw main.lua:12: attempt to index local 'nothing'/],
  ["KeyD", /at tick 3 the game threw main.lua:21: bad argument #1 to 'draw'/],
  ["Escape", /at tick 3 the game exited/],
])("%s ends a long step at its tick", (key, failure) => {
  const game = open("./plain");
  game.step(2);
  game.tap(key, { ticks: 99 });
  expect(() => game.step(50)).toThrow(failure);
});

test("a loop of the game's own with fixed steps gets a frame a tick", () => {
  const game = open("./looping", { args: ["fixed"] });
  game.tap("KeyA");
  game.step(100);
  expect(game.state).toMatchObject({ updates: 200, frames: 100, keys: "a" });
  game.tap("KeyE");
  expect(() => game.step(9)).toThrow(/at tick 101 the game threw main.lua:10: not that key/);
});

test("a loop that draws only on a change keeps its picture", () => {
  const game = open("./looping", { args: ["lazy"] });
  game.step(5);
  game.tap("KeyA");
  game.step(5);
  expect([game.state.frames, game.pixel(0, 0)]).toEqual([2, [2, 0, 0, 255]]);
});

test("tables are whole in every reading, also once LuaJIT has compiled the agent", () => {
  const game = open("./plain");
  game.eval("mixed, list = { 7, x = 1, y = { 1, 2, z = 3 } }, { { 1 }, {}, { a = 1 } }");
  const readings = game.sample(500, (state) => JSON.stringify([state.mixed, state.list]));
  expect([...new Set(readings)]).toEqual(['[{"1":7,"x":1,"y":{"1":1,"2":2,"z":3}},[[1],[],{"a":1}]]']);
});
