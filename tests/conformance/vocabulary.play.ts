import { expect } from "framestep";
import { conforms, openProbe, reached, stepped } from "./probe";

conforms("a scenario sets the game up, in as many ticks as it needs", ["scenarios"], (game) => {
  expect(game.scenarios()).toEqual(["far", "late"]);
  expect(game.scenario("far")).toMatchObject({ tick: reached(0) });
  expect(game.state.x).toBe(50);
  expect(game.scenario("late")).toMatchObject({ tick: reached(5) });
  expect(() => game.scenario("fat")).toThrow('Did you mean "far"?');
});

conforms("a check gives its reason, and selfTest runs those that need no argument", ["checks"], (game) => {
  expect(game).toPass("isAt", 0);
  expect(() => expect(game).toPass("isAt", 3)).toThrow("it is at 0");
  expect(() => expect(game).toPass("isat", 3)).toThrow('Did you mean "isAt"?');
  game.debug.setX(12);
  expect(game.selfTest()).toMatchObject({
    passed: 0,
    total: 1,
    results: [{ name: "isLeft", passed: false, reason: "it is at 12" }],
  });
});

stepped("a save carries over, and a bad one changes nothing", ["save"], (game) => {
  const other = openProbe();
  other.load(game.save());
  game.debug.setX(7);
  other.load(game.save());
  expect(() => other.load("seven")).toThrow("not a save");
  expect(other.state.x).toBe(7);
});

conforms("help lists the game's own verbs, where the host can tell them", [], (game) => {
  const canTell = game.status().abilities.includes("vocabulary");
  expect(game.help()).toContain("step(n = 1)");
  expect(game.help().includes("game.debug.setX(")).toBe(canTell);
});
