import { expect, open, test } from "framestep";

test("the state is the script variables, by node, and eval runs on the scene", () => {
  const game = open("./plain");
  game.step(3);
  const main = game.state.Main;
  expect(Object.keys(game.state)).toEqual(["Dice", "Main"]);
  expect(main).toMatchObject({
    steps: { physics: 3, idle: 3 },
    position: { x: 0, y: 0 },
    Body: { born: "at 0" },
  });
  expect([main.ring.ring === main.ring, main.ring.main === main]).toEqual([true, true]);
  expect([...main.odd]).toEqual([
    ["tenth", 0.1],
    ["tiny", 2 ** -60],
    ["long", 9007199254740993n],
    ["text", 'a"\\\n\v'],
    [{ x: 1, y: 1 }, "#ff0000"],
  ]);
  game.eval('set("clicks", args[0])', 7);
  expect(game.eval('[clicks, $Start.text + "$", Dice.rolls.size(), Engine.iterations_per_second]')).toEqual([
    7,
    "Go$",
    4,
    60,
  ]);
  expect(game.eval("get_tree().root.get_child_count()")).toBe(2);
  expect(() => game.eval("clicks = 1")).toThrow("one GDScript expression");
  expect(() => game.eval("nobody")).toThrow("nobody");
});

test("chance and dates follow the seed, and no file that a game writes lasts", () => {
  const [first, again, other] = [1, 1, 2].map((seed) => {
    const game = open("./plain", { seed });
    expect(game.eval("write_files()")).toEqual([true, true]);
    return game.state.Dice.rolls;
  });
  expect([again, first[3]]).toEqual([first, 1735689600]);
  expect(other.filter((roll: number) => first.includes(roll))).toEqual([]);
});

test("an action is just pressed once in each callback, and physics keeps its own rate", () => {
  const game = open("./plain", { hz: 30 });
  game.step(2);
  game.tap("Space", { ticks: 3 });
  game.step(8);
  expect(game.state.Main).toMatchObject({
    steps: { physics: 20, idle: 10 },
    jumps: { physics: 1, idle: 1 },
    Body: { jumps: 1 },
  });
});

test("controls are regions, take clicks and text in a scaled window, and sounds end in game time", () => {
  const game = open("./plain", { width: 600, height: 200 });
  expect(game.viewport()).toEqual({ scale: 2, offsetX: 100, offsetY: 0 });
  game.click("Start");
  expect(game.until((state) => state.Main.clicks === 1)).toBe(2);
  expect(game.until((state) => state.Main.finished === 1)).toBeOneOf([6, 7]);
  expect(game.events("sound")).toMatchObject([{ tick: 2, name: "Sound", gain: 1, at: null }]);
  game.click("Name");
  game.type("Zoë!");
  game.step();
  expect(game.texts().map(({ text }) => text)).toEqual(["Go", "Zoë!"]);
  expect([game.pixel(-1, 0), game.pixel(199, 0)]).toEqual([
    [0, 0, 0, 255],
    [76, 76, 76, 255].map((part) => expect.closeTo(part, -0.5)),
  ]);
});

test("a script error, and then a quit, each end a long step at its tick", () => {
  const game = open("./plain");
  game.step(2);
  game.hold("F1");
  expect(() => game.step(50)).toThrow(
    /at tick 3 the game threw Attempt to call function 'hide'.*\n.*_process \(main.gd:25\)/,
  );
  game.release("F1");
  game.hold("F2");
  expect(() => game.step(50)).toThrow("at tick 4 the game exited");
});

test("rigid bodies that pile up are an escape, from the tick at which one touches two", () => {
  const game = open("./pile");
  game.step(15);
  expect(game.events("escape")).toEqual([]);
  game.step(200);
  expect(game.events("escape")).toMatchObject([
    { name: "RigidBody2D", message: expect.stringContaining("addresses") },
  ]);
});

test("GPU particles are the same whichever frames are looked at", () => {
  const [unseen, all] = (["observed", "all"] as const).map((draw) => {
    const game = open("./plain", { draw });
    game.step(3);
    const before = game.shot().hash;
    game.step(10);
    game.eval('$Sparks.set("emitting", true)');
    game.step(8);
    return [before, game.shot().hash];
  });
  expect(unseen).toEqual(all);
  expect(unseen[1]).not.toBe(unseen[0]);
});
