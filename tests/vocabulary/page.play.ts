import { expect, open, test } from "framestep";

test("a harness object is adopted with its help, scenarios and saves", () => {
  const game = open("./harness.html", { expose: "() => ({ verbs: window.harness, state: world })" });
  expect(game.help("goTo")).toBe("game.debug.goTo(place, options2?, ...rest)\ngoTo(place): moves there\n");
  expect(game.scenarios()).toEqual(["dock", "moon"]);
  const saved = game.save();
  expect(game.scenario("moon").tick).toBe(1);
  expect(() => game.load("mars")).toThrow("the game has refused the save: nowhere");
  expect(game.state.place).toBe("moon");
  game.load(saved);
  expect(game.state.place).toBe("dock");
  expect(() => game.selfTest()).toThrow("debug.selfTest()");
});

test("a page that offers nothing is told how to", () => {
  const game = open("./harness.html");
  expect(game.scenarios()).toEqual([]);
  expect(() => game.scenario("moon")).toThrow("framestep.expose({ scenarios })");
  expect(() => game.save()).toThrow("framestep.expose({ save, load })");
  expect(() => game.selfTest()).toThrow("offers no check");
});

test.each([
  ["true", true],
  ["undefined", true],
  ["3", true],
  ["({ ok: true })", true],
  ["new Promise(requestAnimationFrame).then(() => true)", true],
  ["false", false],
  ["null", false],
  ["0", false],
  ["'too far'", false],
  ["({ pass: false })", false],
  ["Promise.reject(new Error('late'))", false],
])("a check that gives %s has passed: %s", (result, passed) => {
  const game = open("./harness.html", { expose: `() => ({ checks: { only: () => ${result} } })` });
  expect(game.selfTest().results[0].passed).toBe(passed);
});

test("an object without a verdict never passes", () => {
  const game = open("./harness.html", { expose: () => ({ checks: { only: () => ({ success: false }) } }) });
  expect(() => game.selfTest()).toThrow("no verdict");
});
