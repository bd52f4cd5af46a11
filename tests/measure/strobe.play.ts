import { describe, expect, open, test } from "framestep";

const LAMP = { x: 200, y: 10, width: 40, height: 20 };

describe.each(["./web", "./engine"])("strobe in %s", (target) => {
  const openYard = (dpr = 1) => open(target, { width: 320, height: 180, dpr });

  test("leaves a moving ball alone", () => {
    const { regions, text } = openYard().strobe(30);
    expect(regions).toEqual([]);
    expect(text).toMatch(/strobe-0-30\.png\nnothing flickered in 30 ticks$/);
  });

  test("finds a planted flicker, and runs as step does", () => {
    const [game, twin] = [openYard(), openYard()];
    for (const each of [game, twin]) {
      each.step(4);
      each.debug.plantFlicker(3);
    }
    const { regions, text } = game.strobe(20);
    twin.step(20);
    expect(regions).toEqual([{ bounds: LAMP, period: 3, regular: true, pixels: 800, from: 6, to: 24 }]);
    expect(text).toMatch(/1 region flickered in 20 ticks: 40 × 20 at \(200, 10\), every 3 ticks$/);
    expect(game.hash()).toBe(twin.hash());
  });

  test("watches a region, and answers in the units of positions", () => {
    const game = openYard(2);
    game.debug.plantFlicker(2);
    expect(game.strobe(8, { region: { x: 220, y: 0, width: 50, height: 50 } }).regions).toMatchObject([
      { bounds: { ...LAMP, x: 220, width: 20 }, period: 2, pixels: 1600 },
    ]);
    expect(game.strobe(8, { threshold: 250 }).regions).toEqual([]);
  });

  test("bad arguments run no tick", () => {
    const game = openYard();
    expect(() => game.strobe(3)).toThrow("it takes 4 to 3600 ticks");
    expect(() => game.strobe(9, { threshold: 255 })).toThrow("a threshold from 0 to 254");
    expect(() => game.strobe(9, { region: { ...LAMP, x: 900 } })).toThrow("Name a region in the window");
    expect(game.tick).toBe(0);
  });
});
