import { expect, test } from "framestep";
import { openBlank } from "../blank/blank.js";

/** A green stage under a screen layer with a red corner, 100 × 50 design units in a window twice as wide. */
function openLayers(options) {
  const expose = () => {
    const [stage, screen] = [
      ["#0f0", 100],
      ["#f00", 10],
    ].map(([color, side]) => {
      const style = "position: absolute; left: 50px; width: 100px; height: 50px";
      const canvas = document.body.appendChild(
        Object.assign(document.createElement("canvas"), { width: 100, height: 50, style }),
      );
      Object.assign(canvas.getContext("2d"), { fillStyle: color }).fillRect(0, 0, side, side);
      return canvas;
    });
    return {
      size: [100, 50],
      layers: { stage, screen },
      regions: { corner: { x: 0, y: 0, width: 10, height: 10 } },
    };
  };
  return openBlank(undefined, { expose, height: 50, ...options });
}

test.each([1, 2])("pixel reads the whole picture, a layer and the letterbox at dpr %i", (dpr) => {
  const game = openLayers({ dpr });
  expect(game.pixel(5, 5)).toEqual([255, 0, 0, 255]);
  expect(game.pixel(5, 5, { layer: "stage" })).toEqual([0, 255, 0, 255]);
  expect(game.pixel(50, 25, { layer: "screen" })).toEqual([0, 0, 0, 0]);
  expect(game.pixel(12, 5, { in: "corner" })).toEqual([0, 255, 0, 255]);
  expect(game.pixel(-10, 5)).toEqual([255, 255, 255, 255]);
  expect(game.shot()).toMatchObject({ width: 200 * dpr, height: 50 * dpr, tick: 0 });
  expect(() => game.pixel(-60, 5)).toThrow("outside the window");
  expect(() => game.pixel(0, 0, { layer: "scren" })).toThrow('Did you mean "screen"?');
});

test("a shot can be cropped and scaled, and never replaces another", () => {
  const game = openLayers();
  const [first, second] = [
    game.shot("corner", { region: "corner", scale: 3 }),
    game.shot("corner", { region: "corner" }),
  ];
  expect(first).toMatchObject({ width: 30, height: 30 });
  expect(second.path).not.toBe(first.path);
  expect(game.shot("", { region: { x: 0, y: 0, width: 10, height: 10 } }).hash).toBe(second.hash);
  for (const name of ["../up", "/tmp/out", "a/../../up"])
    expect(() => game.shot(name)).toThrow("out of the output folder");
});

test("a filmstrip steps and writes one sheet", () => {
  const game = openLayers();
  const sheet = game.filmstrip(20, { every: 6 });
  expect(game.tick).toBe(20);
  expect(sheet.path).toMatch(/filmstrip-0-20\.png$/);
  expect(sheet.width * sheet.height).toBeGreaterThan(4 * 200 * 50);
});

test("settle waits for the picture, or for the game's word", () => {
  const fade = () => {
    const fading = setInterval(() => {
      document.body.style.background = `rgb(${frame}, 0, 0)`;
      if (frame > 10) clearInterval(fading);
    }, 16);
  };
  const game = openBlank(fade);
  expect(game.settle()).toBe(12 + 6);
  expect(openBlank(fade, { expose: () => ({ settled: () => frame === 3 }) }).settle()).toBe(3);
  expect(() => openBlank(fade).settle({ within: 5 })).toThrow("the picture is still changing");
});

test("realtime runs a fixed number of ticks, and no faster than it is asked to", () => {
  const game = openBlank();
  const achieved = game.realtime(100, { scale: 5 });
  expect(game.tick).toBe(30);
  expect(achieved).toBeGreaterThan(0);
  expect(achieved).toBeLessThanOrEqual(5.001);
});

test("a still page gives picture after picture", () => {
  const game = openLayers();
  expect(new Set(game.sample(50, () => game.pixel(5, 5).join()))).toEqual(new Set(["255,0,0,255"]));
});
