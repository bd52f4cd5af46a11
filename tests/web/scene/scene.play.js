// Scenes of bundled engines are found without help.
import { expect, open, test } from "framestep";
import { expectJump } from "./jump.js";

const near = (point) =>
  Object.fromEntries(Object.entries(point).map(([key, value]) => [key, expect.closeTo(value)]));

test("Phaser", () => {
  const game = open("phaser");
  expectJump(game);
  expect(game.state.scene).toMatchObject({
    name: "level",
    player: { x: 100, y: 284, lives: 3, body: { velocity: { x: 0 }, blocked: { down: true } } },
    keys: { space: { isDown: false } },
  });
  expect(JSON.stringify(game.state).length).toBeLessThan(4000);
  expect(game.eval(() => framestep.scope().jumps)).toBe(1);
  expect(game.eval(() => framestep.find("Level")[0].player)).toEqual(game.state.scene.player);
  expect(game.scene("ground")).toMatchObject({
    type: "rectangle",
    color: "#00aa00",
    bounds: { min: { x: 0, y: 280 }, max: { x: 400, y: 300 } },
  });
  // The camera has scrolled by 50, and the canvas is twice its size.
  expect(game.camera()).toMatchObject({
    projection: "orthographic",
    position: { x: 250, y: 150 },
    fov: null,
  });
  expect(game.project({ x: 100, y: 284, z: 0 })).toEqual({ x: 100, y: 568, depth: 0, visible: true });
  expect(game.project({ x: 40, y: 0, z: 0 }).visible).toBe(false);
  expect(game.texts()[0].bounds).toMatchObject({ x: 20, y: 20 });
});

test("PixiJS", () => {
  const game = open("pixi");
  expectJump(game);
  expect(game.state.scene.children[0].children[0]).toMatchObject({
    name: "player",
    x: 100,
    y: 280,
    lives: 3,
  });
  expect(JSON.stringify(game.state).length).toBeLessThan(1000);
  expect(game.eval(() => framestep.scope().jumps)).toBe(1);
  expect(game.scene("player")).toMatchObject({
    type: "graphics",
    color: "#ff0000",
    position: { x: 120, y: 280, z: 0 },
    bounds: { min: { x: 110, y: 260 }, max: { x: 130, y: 280 } },
  });
  expect(game.project({ x: 120, y: 280, z: 0 })).toEqual({ x: 120, y: 280, depth: 0, visible: true });
});

test("three.js, behind an effect, a HUD and a mini-map", () => {
  const game = open("three");
  game.step(5);
  expect(game.scene().children.map(({ type }) => type)).toEqual(["group", "light"]);
  expect(game.scene("ball")).toEqual({
    name: "ball",
    type: "mesh",
    position: { x: 1, y: 5, z: 0 },
    bounds: { min: { x: 0, y: 4, z: -1 }, max: { x: 2, y: 6, z: 1 } },
    color: "#3366ff",
    visible: true,
    vertices: 24,
    children: [],
  });
  expect(game.eval("drawnAt()")).toBe(4);
  expect(game.scene("heart3").type).toBe("group");
  expect(() => game.scene("bal")).toThrow(/no object of that name.*ball/s);
  expect(game.camera()).toEqual({
    projection: "perspective",
    position: { x: 0, y: 0, z: 10 },
    direction: { x: 0, y: 0, z: -1 },
    fov: 90,
  });
  expect(game.project({ x: 0, y: 5, z: 0 })).toMatchObject({ ...near({ x: 200, y: 75 }), visible: true });
  expect(game.project({ x: 0, y: 0, z: 20 }).visible).toBe(false);
  expect(game.state.scene.children[0].children[0]).toEqual({
    type: "mesh",
    name: "ball",
    visible: true,
    position: { x: 0, y: 5, z: 0 },
    rotation: { x: 0, y: 0, z: 0 },
    scale: { x: 1, y: 1, z: 1 },
    material: { color: "#3366ff", opacity: 1 },
    bounces: 0,
  });
  expect(game.eval(() => framestep.scope().frames)).toBe(5);
});

test("an exposed scene and camera come first, even before a frame", () => {
  const game = open("three", {
    expose: () => ({ scene: framestep.scope().hud, camera: framestep.scope().flat }),
  });
  expect(game.scene().children).toHaveLength(8);
  expect(game.project({ x: 0.5, y: 0, z: -0.5 })).toEqual({ x: 300, y: 150, depth: 0, visible: true });
});

test("texts come from canvases, the DOM and frames, once each; a page with no scene says so", () => {
  const game = open("texts");
  const texts = game.texts();
  expect(texts.map(({ text }) => text)).toEqual(["Level 1", "Best: 12", "Ada", "Framed"]);
  expect(Math.abs(texts[0].bounds.x - 40)).toBeLessThan(3);
  expect(texts[3].bounds).toMatchObject({ x: 300, y: 0 });
  expect(() => game.scene()).toThrow(/three.js, Phaser or PixiJS.*framestep.expose/s);
});
