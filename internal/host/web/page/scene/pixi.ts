// PixiJS 5 to 8. The scenes of Phaser 2 are made of its ancestors.

import { shared } from "../core/world";
import { bornWith, watchFor } from "./births";
import { type Description, type Engine, type Foreign, flatLens, type Lens, pick } from "./engine";
import { gameFields } from "./fields";
import {
  affine,
  type Box,
  flatBox,
  IDENTITY,
  type Matrix,
  multiply,
  type Point,
  translation,
} from "./matrix";

const OF_APPLICATION = "queueResize";
const OF_TICKER = "_maxElapsedMS";
/** Up to version 7. Version 8 announces its renderers. */
const OF_RENDERER = "renderingToScreen";

const WHITE = 0xffffff;
const ZERO = { x: 0, y: 0 };

const announced = shared("pixi renderers", () => [] as Foreign[]);

const withGameFields = gameFields(
  /\.(renderPipeId|relativeGroupTransform|pluginName|sortDirty|_ownCanvas|_autoUpdate|_geometry|_maxLineHeight)\s*=/,
  [
    "parent",
    "transform",
    "uid",
    "vertexData",
    "vertexTrimmedData",
    "uvs",
    "indices",
    "tempDisplayObjectParent",
  ],
);

function applications(): Foreign[] {
  return bornWith(OF_APPLICATION).filter((application) => application.stage && application.renderer);
}

/** Each stage with the renderer that draws it. */
function stages(): Map<Foreign, Foreign> {
  const found = new Map(applications().map(({ stage, renderer }) => [stage, renderer]));
  for (const owner of [...announced, ...bornWith(OF_RENDERER)]) {
    const root = owner._lastObjectRendered ?? owner.lastObjectRendered;
    if (root && !root.destroyed && !root.parent) found.set(root, owner.renderer ?? owner);
  }
  return found;
}

export function localMatrix(node: Foreign): Matrix {
  // The getters of version 8 make their point when first asked.
  const [scale, pivot, skew] = ["scale", "pivot", "skew"].map(
    (name) => node[`_${name}`] ?? node[name] ?? ZERO,
  );
  const origin = node._origin ?? ZERO;
  const turned = affine(
    Math.cos(node.rotation + skew.y) * scale.x,
    Math.sin(node.rotation + skew.y) * scale.x,
    -Math.sin(node.rotation - skew.x) * scale.y,
    Math.cos(node.rotation - skew.x) * scale.y,
    node.position.x + origin.x,
    node.position.y + origin.y,
  );
  return multiply(turned, translation(-pivot.x - origin.x, -pivot.y - origin.y));
}

export function pivotOf(node: Foreign): Point {
  const { x, y } = node._pivot ?? node.pivot;
  return { x, y, z: 0 };
}

function extent(node: Foreign): Box | undefined {
  const bounds = node.renderPipeId ? node.bounds : node.geometry?.graphicsData && node.geometry.bounds;
  if (bounds) return flatBox(bounds.minX, bounds.minY, bounds.maxX - bounds.minX, bounds.maxY - bounds.minY);
  const size = node.tileTransform
    ? node
    : (node.texture?.orig ?? { width: node._textWidth, height: node._textHeight });
  const anchor = node._anchor ?? ZERO;
  return flatBox(-anchor.x * size.width, -anchor.y * size.height, size.width, size.height);
}

function typeOf(node: Foreign): string {
  if (typeof node.text === "string" && (node.renderPipeId || node._style || node._fontName)) return "text";
  if (node.renderPipeId === "graphics" || node.geometry?.graphicsData) return "graphics";
  if (node.renderPipeId === "mesh" || node.geometry?.buffers) return "mesh";
  return node.texture?.orig ? "sprite" : "group";
}

function colorOf(node: Foreign, type: string): number | undefined {
  if (type === "group") return undefined;
  if (typeof node.tint === "number" && node.tint !== WHITE) return node.tint;
  if (type === "text") return node._style?._fill?.color;
  const fill = node._context?.instructions?.find(({ action }: Foreign) => action === "fill")?.data.style;
  return (fill ?? node.geometry?.graphicsData?.[0]?.fillStyle)?.color;
}

function describe(node: Foreign): Description {
  const type = typeOf(node);
  // Version 8 labels some objects with their class.
  const label = "label" in node && "uid" in node ? node.label : node.name;
  const isNamed =
    typeof label === "string" && !/^(Graphics|(Tiling|NineSlice)?Sprite|Mesh|ParticleContainer)$/.test(label);
  const texture = type === "sprite" ? (node.texture.label ?? node.texture.textureCacheIds?.[0]) : undefined;
  return {
    name: isNamed ? label : "",
    type,
    color: colorOf(node, type),
    vertices: type === "mesh" ? node.geometry.buffers[0].data.length / 2 : undefined,
    text: type === "text" ? node.text : undefined,
    texture: /^(data|blob):/.test(texture) ? undefined : texture?.replace(/^https?:.*\//, ""),
    visible: Boolean(node.visible && node.renderable),
  };
}

function lens(root: Foreign): Lens | undefined {
  const all = stages();
  let top = root;
  while (top.parent) top = top.parent;
  const renderer = all.get(top) ?? [...all.values()][0] ?? announced[0];
  if (!renderer) return undefined;
  let toPixels = IDENTITY;
  for (let node = root; node; node = node.parent) toPixels = multiply(localMatrix(node), toPixels);
  return flatLens(toPixels, renderer.screen, renderer.canvas ?? renderer.view);
}

function isNode(value: Foreign): boolean {
  return Array.isArray(value.children) && typeof value.toGlobal === "function" && "zIndex" in value;
}

function briefNode(node: Foreign): object {
  const { type, name, text, texture, visible } = describe(node);
  const brief: Foreign = { type, name, visible, ...pick(node, ["x", "y", "position", "rotation", "alpha"]) };
  Object.assign(
    brief,
    { scale: pick(node._scale ?? node.scale, ["x", "y"]) },
    pick({ text, texture }, ["text", "texture"]),
  );
  if (node.gotoAndStop) brief.currentFrame = node.currentFrame;
  withGameFields(node, brief);
  if (node.children.length > 0) brief.children = node.children;
  if (node.particleChildren) brief.particleChildren = node.particleChildren;
  return brief;
}

function brief(value: Foreign): unknown {
  if ("_x" in value && (value._observer || value.cb)) return pick(value, ["x", "y"]);
  if (isNode(value)) return value.destroyed ? { destroyed: true } : briefNode(value);
  if (value.orig && (value._source || value.baseTexture)) return "[Texture]";
  if (Object.hasOwn(value, OF_APPLICATION)) return pick(value, ["stage"]);
  const isRenderer = value.runners && value.render;
  const isResource =
    value.glProgram || value.program || value._fontFamily || value.instructions || value.buffers;
  return isRenderer || Object.hasOwn(value, OF_TICKER) || (isResource && value.destroy) ? undefined : value;
}

function callbacks(): ReturnType<Engine["callbacks"]> {
  const found = [];
  for (const ticker of bornWith(OF_TICKER)) {
    for (let listener = ticker._head?.next; listener; listener = listener.next) {
      const [callback, self] = [listener._fn ?? listener.fn, listener._context ?? listener.context];
      const isEngines =
        self && (self.renderer || self._renderer || self.events?.renderer || "interactionFrequency" in self);
      if (callback && !isEngines) found.push({ callback, self });
    }
  }
  return found;
}

export const pixi: Engine = {
  roots: () => [...stages().keys()],
  isNode,
  children: (node) => node.children,
  describe,
  transform: localMatrix,
  anchor: pivotOf,
  isRootCamera: true,
  extent,
  lens,
  callbacks,
  view: () => (bornWith(OF_TICKER).length > 0 ? brief : undefined),
};

export function installPixi(): void {
  for (const field of [OF_APPLICATION, OF_TICKER, OF_RENDERER]) watchFor(field);
  const value = (renderer: Foreign): void => void announced.push(renderer);
  Object.defineProperty(globalThis, "__PIXI_RENDERER_INIT__", { value, writable: true, configurable: true });
}
