import { expect } from "framestep";
import { conforms, near, WIDE } from "./probe";

const point = (x: number, y: number, z: number) => ({ x: near(x), y: near(y), z: near(z) });

conforms("the scene is a tree in world space, as the last frame drew it", ["scene"], (game) => {
  game.step();
  game.debug.setX(30);
  expect(game.scene("box").position).toEqual(point(0, 1, 0));
  game.step();
  expect(game.scene("box")).toEqual({
    name: "box",
    type: "mesh",
    position: point(3, 1, 0),
    bounds: { min: point(2, 0, -1), max: point(4, 2, 1) },
    color: "#00ff00",
    visible: true,
    vertices: 24,
    children: [],
  });
  const world = game.scene("world");
  expect(world).toMatchObject({ type: "group", color: null, vertices: null, children: [{ name: "box" }] });
  expect(JSON.stringify(game.scene())).toContain(JSON.stringify(world));
  expect(() => game.scene("bax")).toThrow('"box"');
});

conforms("camera gives the pose", ["camera"], (game) => {
  game.step();
  expect(game.camera()).toEqual({
    projection: "perspective",
    position: point(0, 0, 10),
    direction: point(0, 0, -1),
    fov: 60,
  });
});

conforms(
  "project gives design units, whatever the window",
  ["project"],
  (game) => {
    game.step();
    const unit = 90 / (10 * Math.tan(Math.PI / 6)); // on screen, 10 units from the camera
    expect(game.project({ x: 2, y: 1, z: 0 })).toEqual({
      x: near(160 + 2 * unit),
      y: near(90 - unit),
      depth: near(0.9802),
      visible: true,
    });
    expect(game.project({ x: 0, y: 0, z: 20 }).visible).toBe(false);
    expect(game.project({ x: 11, y: 0, z: 0 }).visible, "in the bar").toBe(false);
  },
  WIDE,
);

conforms(
  "the viewport maps design units to device pixels",
  ["viewport"],
  (game) => expect(game.viewport()).toEqual({ scale: 2, offsetX: 80, offsetY: 0 }),
  WIDE,
);
