// Phaser 2 and Phaser CE.

import { ownData, ownValues, put } from "../state/data";
import type { View } from "../state/encode";
import { bornWith, watchFor } from "./births";
import { type Description, type Engine, type Foreign, flatLens, pick } from "./engine";
import { addIfAny, gameFields, isOldStyle } from "./fields";
import { type Box, flatBox } from "./matrix";
import { parseColor } from "./phaser";
import { localMatrix, pivotOf } from "./pixi";

const OF_GAME = "pendingStep";
const WHITE = 0xffffff;

const withGameFields = gameFields(/\bthis\.type\s*=\s*\w+\.[A-Z_]+\b/, ["z", "vertexData"]);

const withFieldsOfGame = gameFields(/\.pendingStep\s*=/, []);

function games(): Foreign[] {
  return bornWith(OF_GAME).filter((game) => game.world && game.state);
}

function isNode(value: Foreign): boolean {
  return Array.isArray(value.children) && "worldAlpha" in value && Boolean(value.game?.state);
}

function typeOf(node: Foreign): string {
  if (node === node.game?.world) return "scene";
  if (typeof node.text === "string" && node.setText) return "text";
  if (node.graphicsData) return "graphics";
  return node.texture ? "sprite" : "group";
}

function describe(node: Foreign): Description {
  const type = typeOf(node);
  return {
    name: type === "scene" ? node.game.state.current : node.name === "group" ? "" : String(node.name ?? ""),
    type,
    color: node.tint === WHITE ? parseColor(node.style?.fill) : node.tint,
    text: type === "text" ? node.text : undefined,
    texture: typeof node.key === "string" ? node.key : undefined,
    visible: Boolean(node.visible),
  };
}

function extent(node: Foreign): Box | undefined {
  const { width, height } = node.tilePosition
    ? node
    : (node.texture?.frame ?? { width: node.textWidth, height: node.textHeight });
  return node.anchor && flatBox(-node.anchor.x * width, -node.anchor.y * height, width, height);
}

/** The state's fields are the game's, but for the managers that are put there. */
function addStateFields(game: Foreign, machinery: Set<unknown>, brief: object): void {
  const state = game.state.callbackContext ?? {};
  for (const name of Object.keys(state)) {
    const value = ownData(state, name);
    if (name !== "key" && value !== game.world && !machinery.has(value)) put(brief, name, value);
  }
  addIfAny(brief, "game", withFieldsOfGame(game, {}));
}

function briefNode(node: Foreign, machinery: Set<unknown>): object {
  const { type, name, visible, text, texture } = describe(node);
  const brief: Foreign = { type, name, visible, ...pick({ text, texture }, ["text", "texture"]) };
  Object.assign(brief, pick(node, ["alive", "x", "y", "rotation", "scale", "alpha", "health"]));
  if (node.body) brief.body = node.body;
  addIfAny(brief, "data", node.data);
  if (type === "scene") addStateFields(node.game, machinery, brief);
  else withGameFields(node, brief);
  if (node.children.length > 0) brief.children = node.children;
  return brief;
}

function view(): View | undefined {
  if (games().length === 0) return undefined;
  const parts = games().flatMap((game) => [game, ...ownValues(game)]);
  const machinery = new Set(
    parts.filter((part) => isOldStyle(part) && part !== (part as Foreign).game?.world),
  );
  return (value: Foreign) => {
    if (machinery.has(value)) return undefined;
    if (isNode(value)) return briefNode(value, machinery);
    if ("x" in value && (value.setTo || value.destination)) return pick(value, ["x", "y", "width", "height"]);
    if (!machinery.has(ownData(value, "game"))) return value;
    if (value.sprite && value.velocity)
      return pick(value, ["x", "y", "width", "height", "velocity", "blocked", "touching"]);
    if ("keyCode" in value) return pick(value, ["isDown"]);
    // Tweens, timers, sounds and the like all report through signals.
    const hasSignals = ownValues(value).some((field: Foreign) => field?.addOnce && field.dispatch);
    return hasSignals ? pick(value, ["key", "isPlaying", "isRunning", "running"]) : value;
  };
}

export const phaser2: Engine = {
  roots: () =>
    games().flatMap((game) => [
      game.world,
      ...game.stage.children.filter((child: Foreign) => child !== game.world),
    ]),
  isNode,
  children: (node) => (typeOf(node) === "text" ? [] : node.children),
  describe,
  transform: localMatrix,
  anchor: pivotOf,
  isRootCamera: true,
  extent,
  lens: (root) => flatLens(localMatrix(root), root.game, root.game.canvas),
  callbacks() {
    return games().flatMap(({ state }) => {
      const methods = [state.onUpdateCallback, state.onCreateCallback].filter(Boolean);
      return methods.map((callback) => ({ callback, self: state.callbackContext }));
    });
  },
  view,
};

export function installPhaser2(): void {
  watchFor(OF_GAME);
}
