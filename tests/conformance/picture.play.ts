import { expect } from "framestep";
import { conforms, reached, stepped, WIDE } from "./probe";

const BACKGROUND = [16, 16, 24, 255];
const RED = [255, 0, 0, 255];
const GREEN = [0, 255, 0, 255];

conforms(
  "draws lists the last frame's calls, as they were passed",
  ["draws"],
  (game) => {
    game.step(3);
    expect(game.draws().filter(({ op }) => op.startsWith("fill"))).toEqual([
      { op: "fillRect", args: [10, 10, 100, 30], color: "#ff0000", alpha: 1, font: null, layer: "screen" },
      {
        op: "fillText",
        args: ["x 0", 14, 30],
        color: "#ffffff",
        alpha: 1,
        font: "16px sans-serif",
        layer: "screen",
      },
    ]);
  },
  WIDE,
);

conforms(
  "texts and regions are in design units",
  ["texts", "regions"],
  (game) => {
    game.step();
    expect(game.regions().panel).toEqual({ x: 10, y: 10, width: 100, height: 30 });
    expect(game.texts().map(({ text }) => text)).toEqual(["x 0"]);
    const { x, y, width, height } = game.texts()[0].bounds;
    const isAbout = (wanted: number) => (actual: number) => Math.abs(actual - wanted) < 6; // fonts differ
    expect(x).toSatisfy(isAbout(14));
    expect(width).toSatisfy(isAbout(21));
    expect(y).toSatisfy(isAbout(16));
    expect(y + height).toSatisfy(isAbout(32));
  },
  WIDE,
);

conforms(
  "pixel reads what a player sees, into the bars",
  ["picture"],
  (game) => {
    game.step();
    expect([game.pixel(100, 35), game.pixel(160, 75), game.pixel(-30, 90)]).toEqual([RED, GREEN, BACKGROUND]);
    expect(game.pixel(90, 25, { in: "panel" })).toEqual(RED);
    expect(() => game.pixel(-41, 0)).toThrow("outside the window");
  },
  WIDE,
);

conforms(
  "pixel reads one layer",
  ["picture", "layers"],
  (game) => {
    game.step();
    expect(game.pixel(100, 35, { layer: "stage" })).toEqual(BACKGROUND);
    expect(game.pixel(100, 35, { layer: "screen" })).toEqual(RED);
    expect(game.pixel(160, 75, { layer: "screen" })).toEqual([0, 0, 0, 0]);
    expect([game.pixel(100, 35), game.pixel(160, 75)]).toEqual([RED, GREEN]);
    expect(() => game.pixel(0, 0, { layer: "stag" })).toThrow('"stage"');
  },
  WIDE,
);

conforms(
  "a shot is in device pixels, and its hash follows the picture",
  ["picture"],
  (game) => {
    game.step();
    const first = game.shot("first");
    expect(first).toMatchObject({
      width: 800,
      height: 360,
      tick: reached(1),
      path: expect.stringMatching(/first\.png$/),
    });
    expect(game.shot("part", { region: "panel", scale: 0.5 })).toMatchObject({ width: 100, height: 30 });
    game.step();
    expect(game.shot().hash).toBe(first.hash);
    game.debug.setX(20);
    game.step();
    expect(game.shot().hash).not.toBe(first.hash);
    expect(() => game.shot("part", { region: "pane" })).toThrow('"panel"');
  },
  WIDE,
);

conforms("a filmstrip steps, and writes one sheet", ["picture"], (game) => {
  game.hold("ArrowRight");
  game.step(0);
  expect(game.filmstrip(40, { every: 10 })).toMatchObject({
    tick: reached(40),
    path: expect.stringMatching(/\.png$/),
  });
  expect(game.state.x).toEqual(reached(40));
});

conforms("every host matches one reference, outside its masks", ["picture"], (game) => {
  const options = {
    region: { x: 5, y: 5, width: 120, height: 45 },
    masks: [{ x: 12, y: 12, width: 60, height: 26 }],
  };
  game.step();
  expect(game).toMatchShot("panel", options);
  game.debug.setX(8);
  game.step();
  expect(game).toMatchShot("panel", options);
  expect(game).not.toMatchShot("panel", { region: options.region });
});

stepped("a video has a frame for each tick, whichever verb runs it", ["picture"], (game) => {
  game.step(2);
  game.startVideo();
  expect(() => game.startVideo()).toThrow("already under way");
  game.tap("ArrowRight");
  game.step(2);
  game.until((state) => state.frames === 6);
  const video = game.stopVideo("walk");
  expect(video).toMatchObject({
    width: 320,
    height: 180,
    ended: false,
    path: expect.stringMatching(/walk\.webm$/),
  });
  expect(video.frames.map(({ tick }) => tick)).toEqual([3, 4, 5, 6]);
  expect(video.frames[3].time).toBe(100);
  expect(() => game.stopVideo("again")).toThrow("no video is under way");
  game.startVideo();
  expect(game.stopVideo("empty")).toMatchObject({ path: "", bytes: 0, frames: [] });
});
