import { describe, expect, open, test } from "framestep";

describe.each(["./web", "./engine"])("the lift in %s", (target) => {
  const openLift = () => open(target, { width: 320, height: 180 });

  test("a verb that takes several frames is stepped to its end", () => {
    const game = openLift();
    expect(game.debug.ride(4)).toBe(4);
    expect(game.tick).toBe(4);
    expect(game.debug.ride(4)).toBe(4);
    expect(game.tick).toBe(4);
    expect(() => game.debug.ride(1000)).toThrow("debug.ride has not ended after 600 ticks");
  });

  test("a scenario gives the status", () => {
    const game = openLift();
    expect(game.scenarios()).toEqual(["penthouse", "lobby"]);
    expect(game.scenario("penthouse")).toMatchObject({ tick: 9, summary: "floor 9", game: { goal: 9 } });
    expect(game.scenario("lobby")).toMatchObject({ tick: 9, summary: "floor 0" });
    expect(() => game.scenario("loby")).toThrow(
      'scenario("loby"): the game has no such scenario. Did you mean "lobby"?',
    );
  });

  test("the game says when it is ready and settled", () => {
    const game = openLift();
    expect(game.status().phase).toBe("booting");
    game.debug.call(5);
    game.settle();
    expect(game.summary()).toMatch(/ready, stepped, tick 5, seed 1, hash \w+: floor 5$/);
  });

  test("selfTest runs the checks that need no argument", () => {
    const game = openLift();
    game.debug.door.open();
    expect(game.selfTest()).toEqual({
      passed: 1,
      total: 2,
      results: [
        { name: "inShaft", passed: true, reason: "floor 0" },
        { name: "isClosed", passed: false, reason: "the door is open" },
      ],
      report: "1 of 2 checks pass\nPASS  inShaft: floor 0\nFAIL  isClosed: the door is open",
    });
  });

  test("toPass gives the reason", () => {
    const game = openLift();
    expect(game).toPass("isAt", 0);
    expect(game).not.toPass("isAt", 3);
    expect(() => expect(game).toPass("isAt", 3)).toThrow("the check isAt(3) has not passed: it is at 0");
    expect(() => expect(game).not.toPass("isat")).toThrow('no such check. Did you mean "isAt"?');
  });

  test("a save carries a game into another", () => {
    const [first, second] = [openLift(), openLift()];
    first.debug.call(8);
    first.step(3);
    second.load(`\ufeff${first.save()}\r\n`);
    first.step(2);
    second.step(2);
    expect(second.hash()).toBe(first.hash());
  });

  test.each(["", "{", '{"goal": 3, "floor": 50}'])("the bad save %j changes nothing", (saved) => {
    const game = openLift();
    const before = game.hash();
    expect(() => game.load(saved)).toThrow("load: ");
    expect(game.hash()).toBe(before);
  });

  test("help has the game's own words beside the built-in ones", () => {
    const game = openLift();
    const all = game.help();
    expect(all).toContain("step(n = 1)");
    expect(all).toMatch(/^game\.debug\.ride\(floor(: integer)?\) {2}goes to a floor, and ends there$/m);
    expect(all).toMatch(/^game\.debug\.relabel\(label.*, badgeX\?.*\)$/m);
    expect(all).toContain('game.scenario("penthouse")  at the top');
    expect(game.help("RIDE")).toContain("It takes a tick for each.");
    expect(game.help("door")).toContain("game.debug.door.open()");
    expect(game.help("step")).toContain("game.step(n?: number)");
    expect(() => game.help("penthose")).toThrow('Did you mean "penthouse"?');
  });

  test("toFit names what spills", () => {
    const game = openLift();
    game.step();
    expect(game).toFit("panel");
    game.debug.relabel("nnnnnnnnnnnnnn");
    game.step();
    expect(() => expect(game).toFit("panel")).toThrow(
      /the text "n+" spills out of the region by [\d.]+ on the right$/,
    );
    game.debug.relabel("up", 95);
    game.step();
    expect(() => expect(game).toFit("panel")).toThrow(
      'the region "badge" spills out of the region by 5 on the right',
    );
    game.debug.relabel("up", 105);
    expect(game).toFit("panel");
    game.debug.relabel("up", 305);
    expect(() => expect(game).toFit({ x: 200, y: 0, width: 200, height: 100 })).toThrow(
      'the region "badge" is off the screen by 5 on the right',
    );
    expect(() => expect(game).not.toFit("pannel")).toThrow('Did you mean "panel"?');
  });
});
