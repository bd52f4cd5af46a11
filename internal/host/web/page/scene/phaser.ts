// Phaser 3 and 4.

import { ownData, ownValues, put } from "../state/data";
import type { View } from "../state/encode";
import { exposed, given } from "../state/expose";
import { bornWith, watchFor } from "./births";
import {
  type Description,
  type Engine,
  type Foreign,
  flatLens,
  fullestFirst,
  type Lens,
  pick,
} from "./engine";
import { addIfAny, gameFields, isOldStyle } from "./fields";
import { type Box, flatBox, IDENTITY, type Matrix, multiply, placement, translation } from "./matrix";

const OF_GAME = "removeCanvas";

/** The statuses of a scene from START to PAUSED, in which it is on screen. */
const [FIRST_LIVE_STATUS, LAST_LIVE_STATUS] = [2, 6];
const WHITE = 0xffffff;

const TYPES: Record<string, string> = {
  Image: "sprite",
  TileSprite: "sprite",
  BitmapText: "text",
  DynamicBitmapText: "text",
  Container: "group",
  Layer: "group",
};

const withGameFields = gameFields(/\.call\(this,\s*\w+,\s*(["'`][A-Z]|type\b)/, [
  "world",
  "tabIndex",
  "tilesDrawn",
  "culledTiles",
]);

const withFieldsOfGame = gameFields(/\.removeCanvas\s*=/, []);

function games(): Foreign[] {
  return bornWith(OF_GAME).filter((game) => Array.isArray(game.scene?.scenes));
}

function isScene(value: Foreign): boolean {
  return value.sys?.scene === value;
}

function isGameObject(value: Foreign): boolean {
  return "renderFlags" in value && typeof value.willRender === "function";
}

function liveScenes(): Foreign[] {
  return games()
    .flatMap((game) => game.scene.scenes)
    .filter(({ sys }) => sys.settings.status >= FIRST_LIVE_STATUS && sys.settings.status <= LAST_LIVE_STATUS);
}

function children(node: Foreign): Foreign[] {
  const list = isScene(node) ? node.sys.displayList?.list : node.list;
  return Array.isArray(list) ? list : [];
}

function transform(node: Foreign): Matrix {
  if (isScene(node)) return IDENTITY;
  return placement(node.x ?? 0, node.y ?? 0, node.rotation ?? 0, node.scaleX ?? 1, node.scaleY ?? 1);
}

function extent(node: Foreign): Box | undefined {
  if (isScene(node) || node.list) return undefined;
  const { width, height } = node;
  return flatBox(-(node.originX ?? 0) * width, -(node.originY ?? 0) * height, width, height);
}

/** Reads "#rgb" and "#rrggbb". */
export function parseColor(css: unknown): number | undefined {
  const digits = /^#([0-9a-f]{3}|[0-9a-f]{6})$/i.exec(String(css))?.[1];
  return digits
    ? Number.parseInt(digits.length === 3 ? digits.replace(/./g, "$&$&") : digits, 16)
    : undefined;
}

function describe(node: Foreign): Description {
  if (isScene(node))
    return { name: node.sys.settings.key, type: "scene", visible: node.sys.settings.visible };
  const type = TYPES[node.type] ?? String(node.type).toLowerCase();
  const tint = node.tintTopLeft === WHITE ? undefined : node.tintTopLeft;
  const texture = type === "text" || node.type === "TileSprite" ? node.displayTexture : node.texture;
  return {
    name: String(node.name ?? ""),
    type,
    color: node.isFilled ? node.fillColor : (tint ?? parseColor(node.style?.color)),
    text: type === "text" ? String(node.text) : undefined,
    texture: texture?.key ?? undefined,
    visible: node.visible !== false,
  };
}

function lens(root: Foreign, node?: Foreign): Lens | undefined {
  const { game, cameras } = (isScene(root) ? root : root.scene).sys;
  const sees = (other: Foreign): boolean => other?.visible && !(node?.cameraFilter & other.id);
  const camera = [given(exposed.camera), cameras.main, ...cameras.cameras].find(sees) ?? cameras.main;
  if (!camera) return undefined;
  let top = node;
  while (top?.parentContainer) top = top.parentContainer;
  const [pivotX, pivotY] = [camera.width * (camera.originX ?? 0.5), camera.height * (camera.originY ?? 0.5)];
  const [zoomX, zoomY] = [camera.zoomX ?? camera.zoom, camera.zoomY ?? camera.zoom];
  const toPixels = multiply(
    placement(camera.x + pivotX, camera.y + pivotY, camera.rotation, zoomX, zoomY),
    translation(
      -camera.scrollX * (top?.scrollFactorX ?? 1) - pivotX,
      -camera.scrollY * (top?.scrollFactorY ?? 1) - pivotY,
    ),
  );
  const { width, height } = game.scale?.baseSize ?? game.config;
  const window = {
    x: camera.x / width,
    y: camera.y / height,
    width: camera.width / width,
    height: camera.height / height,
  };
  return flatLens(toPixels, { width, height }, game.canvas, window);
}

function briefObject(node: Foreign): object {
  const { type, name, visible, text, texture } = describe(node);
  const brief: Foreign = { type, name, visible, ...pick({ text, texture }, ["text", "texture"]) };
  Object.assign(brief, pick(node, ["active", "x", "y", "rotation", "scaleX", "scaleY", "flipX", "alpha"]));
  if (node.anims?.currentAnim) brief.animation = node.anims.currentAnim.key;
  if (texture && node.frame?.name !== "__BASE") brief.frame = node.frame?.name;
  if (node.body) brief.body = node.body;
  if (node.data?.list) brief.data = node.data.list;
  withGameFields(node, brief);
  if (children(node).length > 0) brief.children = children(node);
  return brief;
}

/** A scene's fields are the game's, but for the plugins that are put there. */
function briefScene(scene: Foreign, machinery: Set<unknown>): object {
  const brief: Foreign = describe(scene);
  for (const name of Object.keys(scene)) {
    const value = ownData(scene, name);
    if (!machinery.has(value) && value !== undefined) put(brief, name, value);
  }
  addIfAny(brief, "data", scene.sys.data?.list);
  addIfAny(brief, "registry", scene.sys.registry?.list);
  addIfAny(brief, "game", withFieldsOfGame(scene.sys.game, {}));
  if (scene.sys.cameras?.main) brief.camera ??= scene.sys.cameras.main;
  brief.children = children(scene);
  return brief;
}

/** How to tell each kind of object that games keep, and the fields of it that are shown. */
const KINDS: Array<[mark: string, fields: string[]]> = [
  ["physicsType", ["x", "y", "width", "height", "velocity", "enable", "blocked", "touching"]],
  ["followOffset", ["scrollX", "scrollY", "zoom", "rotation"]],
  ["emitOnRepeat", ["isDown"]],
  ["repeatCounter", ["isDown"]],
  ["hasDispatched", ["delay", "elapsed", "repeatCount", "paused"]],
  ["totalProgress", ["progress", "paused"]],
  ["totalRate", ["key", "isPlaying"]],
  ["downTime", ["x", "y", "worldX", "worldY", "isDown"]],
  ["pixelX", ["index"]],
  ["tilesets", ["width", "height", "tileWidth", "tileHeight"]],
  ["collideCallback", ["active"]],
  ["texCoordinates", ["name", "tileWidth", "tileHeight"]],
  ["webGLTexture", ["width", "height"]],
  ["firstFrame", ["key"]],
  ["msPerFrame", ["key"]],
];
const INNER_PLUGINS = ["world", "keyboard", "mouse", "gamepad"];
const MATTER_BODY = ["label", "position", "velocity", "angle", "angularVelocity", "isStatic"];

/** The games, their managers, and the plugins of their scenes. */
function findMachinery(): Set<unknown> {
  const systems = games().flatMap((game) => [game, ...game.scene.scenes.map(({ sys }: Foreign) => sys)]);
  const plugins = systems.flatMap(ownValues).filter((part: Foreign) => isOldStyle(part) && !isScene(part));
  const inner = plugins.flatMap((plugin) => INNER_PLUGINS.map((name) => ownData(plugin as object, name)));
  return new Set([...systems, ...plugins, ...inner.filter(isOldStyle)]);
}

function view(): View | undefined {
  if (games().length === 0) return undefined;
  let machinery: Set<unknown> | undefined;
  return (value: Foreign) => {
    if (isGameObject(value)) return briefObject(value);
    machinery ??= findMachinery();
    if (machinery.has(value)) return undefined;
    if (isScene(value)) return briefScene(value, machinery);
    if (value.isParent && value.getChildren)
      return { type: "group", children: value.children ? value.getChildren() : [] };
    const isKind = ([mark, fields]: (typeof KINDS)[number]): boolean =>
      mark in value && fields.every((name) => name in value);
    const fields = KINDS.find(isKind)?.[1];
    return fields && isOldStyle(value) ? pick(value, fields) : value;
  };
}

/** The bodies of Matter, which Phaser includes, are plain objects. */
export function briefMatterBody(value: Foreign): unknown {
  const isBody = Object.hasOwn(value, "positionImpulse") && value.type === "body";
  return isBody ? pick(value, MATTER_BODY) : value;
}

export const phaser: Engine = {
  roots: () => fullestFirst(phaser, liveScenes()),
  isNode: (value) => isScene(value) || isGameObject(value),
  children,
  describe,
  transform,
  extent,
  lens,
  callbacks() {
    return liveScenes().flatMap((scene) => {
      const methods = [scene.update, scene.create].filter((method) => typeof method === "function");
      return methods.map((callback) => ({ callback, self: scene }));
    });
  },
  view,
};

export function installPhaser(): void {
  watchFor(OF_GAME);
}
