import { describe, expect, open, test } from "framestep";

// A hitch is work that no machine does within the budget, so a busy one can only add late frames.
describe.each(["./web", "./engine"])("profile in %s", (target) => {
  const openYard = () => open(target, { width: 320, height: 180 });

  test.each([
    ["marked", /^paths$/],
    ["plain", /^findPaths \((yard\.js|main\.go):\d+\)$/],
  ])("names a %s hitch in one frame of 30", (kind, name) => {
    const game = openYard();
    game.debug.plantHitch(kind);
    const { frames, culprit, text } = game.profile(60);
    const hitch = { late: true, largest: expect.stringMatching(name) };
    expect([frames[29], frames[59]]).toMatchObject([hitch, hitch]);
    expect(culprit?.name).toMatch(name);
    expect(text.split("\n").at(-1)).toContain(`${culprit?.name} was the largest in 2 of them`);
  });

  test("a profile that fails leaves nothing behind", () => {
    const game = openYard();
    expect(() => game.until(() => game.profile(5).late > 0)).toThrow("changes the game");
    expect(game.profile(3).frames.map((frame) => frame.tick)).toEqual([1, 2, 3]);
  });

  test("bad arguments run no tick", () => {
    const game = openYard();
    expect(() => game.profile(0)).toThrow("a profile takes 1 to 10000 ticks");
    expect(() => game.profile(5, { budget: -1 })).toThrow("a budget in ms above 0");
    expect(game.tick).toBe(0);
  });
});
