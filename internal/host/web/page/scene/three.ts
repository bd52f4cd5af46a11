// three.js.

import { exposed, given } from "../state/expose";
import {
  type Description,
  type Engine,
  type Foreign,
  fullestFirst,
  type Lens,
  pick,
  WHOLE_CANVAS,
} from "./engine";
import { addIfAny, gameFields } from "./fields";
import {
  affine,
  apply,
  type Box,
  compose,
  IDENTITY,
  including,
  invert,
  type Matrix,
  multiply,
  ORIGIN,
  transformBox,
  union,
} from "./matrix";
import { type Pass, seen } from "./passes";

const WEBGPU_COORDINATES = 2001;
const TYPES = ["Scene", "Mesh", "Light", "Camera", "Sprite", "Points", "Line", "Bone"];

/** A class of the engine's calls itself by one name twice, as in `isMesh` and `type = "Mesh"`. */
const ENGINE_CLASS = /^(?=[\s\S]*\bthis\.type\s*=\s*["'`](\w+))[\s\S]*\bthis\.is\1\s*=|\bthis\.is\w+Mesh\s*=/;

const withGameFields = gameFields(ENGINE_CLASS, [
  ...["position", "rotation", "quaternion", "scale", "modelViewMatrix", "normalMatrix"],
  ...["boundingBox", "boundingSphere"],
]);

function transform(node: Foreign): Matrix {
  if (!node.matrixAutoUpdate) return node.matrix.elements;
  const matrix = compose(node.position, node.quaternion, node.scale);
  if (!node.pivot?.isVector3) return matrix;
  const { x, y, z } = node.pivot;
  const moved = apply(matrix, { x: -x, y: -y, z: -z });
  return [...Array.from(matrix).slice(0, 12), moved.x + x, moved.y + y, moved.z + z, 1];
}

function worldMatrix(node: Foreign): Matrix {
  return node ? multiply(worldMatrix(node.parent), transform(node)) : IDENTITY;
}

const geometryBoxes = new WeakMap<object, { version: number; box: Box | undefined }>();

function boxOf(positions: Foreign): Box | undefined {
  const version = (positions.data ?? positions).version;
  const known = geometryBoxes.get(positions);
  if (known && known.version === version) return known.box;
  let box: Box | undefined;
  for (let i = 0; i < positions.count; i++) {
    const z = positions.itemSize > 2 ? positions.getZ(i) : 0;
    box = including(box, { x: positions.getX(i), y: positions.getY(i), z });
  }
  geometryBoxes.set(positions, { version, box });
  return box;
}

function extent(node: Foreign): Box | undefined {
  const positions = node.geometry?.attributes?.position;
  const box = positions?.getX && boxOf(positions);
  if (!box || !node.isInstancedMesh) return box;
  let all: Box | undefined;
  for (let i = 0; i < node.count; i++)
    all = union(all, transformBox(node.instanceMatrix.array.subarray(i * 16, i * 16 + 16), box));
  return all;
}

function describe(node: Foreign): Description {
  const color = node.color ?? [node.material].flat()[0]?.color ?? node.background;
  return {
    name: String(node.name ?? ""),
    type: TYPES.find((type) => node[`is${type}`])?.toLowerCase() ?? "group",
    color: color?.isColor ? color.getHex() : undefined,
    vertices: node.geometry?.attributes?.position?.count,
    visible: Boolean(node.visible),
  };
}

/** The scenes of the last frame. One seen in perspective comes before a HUD, and an effect's lone quad is none. */
function roots(): Foreign[] {
  if (seen.shown.length === 0) {
    const unused = seen.scenes.filter((scene) => !seen.baked.has(scene));
    return fullestFirst(three, unused).filter((scene, index) => index === 0 || scene.children.length > 1);
  }
  const isQuad = ({ scene, camera }: Pass): boolean =>
    !camera.isPerspectiveCamera && scene.children.length <= 1;
  const passes = seen.shown.every(isQuad)
    ? seen.shown.slice(0, 1)
    : seen.shown.filter((pass) => !isQuad(pass));
  const scenesOf = (some: Pass[]): Foreign[] =>
    fullestFirst(
      three,
      some.map(({ scene }) => scene),
    );
  return [
    ...new Set([...scenesOf(passes.filter(({ camera }) => camera.isPerspectiveCamera)), ...scenesOf(passes)]),
  ];
}

/** Of several passes of a scene, the one on most of the canvas. If effects take them all, the last. */
function mainPass(root: Foreign): Pass | undefined {
  const area = ({ viewport, camera }: Pass): number => {
    // A render target counts as half of the canvas: more than a mini-map, and less than the main view.
    return (viewport ? viewport.width * viewport.height : 0.49) + (camera.isPerspectiveCamera ? 0.001 : 0);
  };
  const passes = seen.shown.filter(({ scene }) => scene === root);
  const ordered = passes.some(({ viewport }) => viewport) ? passes : passes.toReversed();
  return ordered.toSorted((a, b) => area(b) - area(a))[0];
}

function lens(root: Foreign): Lens | undefined {
  const pass = mainPass(root);
  const camera: Foreign = given(exposed.camera) ?? pass?.camera ?? root.getObjectByProperty("isCamera", true);
  if (!camera?.isCamera) return undefined;
  const pose = worldMatrix(camera);
  const length = -Math.hypot(pose[8], pose[9], pose[10]);
  const window = (pass?.camera === camera && pass?.viewport) || WHOLE_CANVAS;
  const { x, y, width, height } = window;
  const fromClip = Array.from(affine(width / 2, 0, 0, -height / 2, x + width / 2, y + height / 2));
  // The depths that WebGPU takes go from 0 to 1, and reversed ones from 1 to 0.
  if (camera.reversedDepth) Object.assign(fromClip, { 10: -2, 14: 1 });
  else if (camera.coordinateSystem === WEBGPU_COORDINATES) Object.assign(fromClip, { 10: 2, 14: -1 });
  return {
    camera: {
      projection: camera.isPerspectiveCamera ? "perspective" : "orthographic",
      position: apply(pose, ORIGIN),
      direction: { x: pose[8] / length + 0, y: pose[9] / length + 0, z: pose[10] / length + 0 },
      fov: camera.isPerspectiveCamera ? (camera.zoom === 1 ? camera.fov : camera.getEffectiveFOV()) : null,
    },
    toCanvas: multiply(fromClip, multiply(camera.projectionMatrix.elements, invert(pose))),
    window,
    canvas: (pass?.renderer ?? seen.renderers.at(-1))?.domElement,
  };
}

function briefNode(node: Foreign): object {
  const { name, type, visible } = describe(node);
  const brief: Foreign = {
    type,
    name,
    visible,
    ...pick(node, ["position", "rotation", "scale", "fov", "intensity", "color"]),
  };
  if (node.material) brief.material = node.material;
  if (node.isInstancedMesh)
    Object.assign(brief, { count: node.count, instanceMatrix: node.instanceMatrix.array });
  addIfAny(brief, "userData", node.userData);
  withGameFields(node, brief);
  if (node.children.length > 0) brief.children = node.children;
  return brief;
}

function brief(value: Foreign): unknown {
  if (value.isVector3) return value;
  if (value.isObject3D) return briefNode(value);
  if (value.isEuler) return pick(value, ["x", "y", "z"]);
  if (value.isQuaternion) return pick(value, ["x", "y", "z", "w"]);
  if (value.isColor && value.getHexString) return `#${value.getHexString()}`;
  if (value.isMaterial) return pick(value, ["color", "opacity"]);
  if (value.isBufferGeometry) return `[${value.type}]`;
  if (value.isTexture && value.uuid) return "[Texture]";
  const isComposer = value.renderTarget1 && value.passes;
  const isRenderer = value.domElement && value.getRenderTarget;
  const isLoader = value.manager?.itemStart && value.loadAsync;
  return isRenderer || isComposer || isLoader || value.isRenderTarget ? undefined : value;
}

export const three: Engine = {
  roots,
  isNode: (value) => value.isObject3D === true,
  children: (node) => node.children,
  describe,
  transform,
  extent,
  lens,
  callbacks: () => [...seen.loops.values()].flatMap((callback) => (callback ? [{ callback }] : [])),
  view: () => (seen.isLoaded || "THREE" in globalThis || exposed.scene ? brief : undefined),
};
