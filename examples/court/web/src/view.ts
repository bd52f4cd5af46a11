// Draws the court on two canvases: the 3D stage, and the HUD over it.

import {
  AmbientLight,
  BoxGeometry,
  type BufferGeometry,
  DirectionalLight,
  Mesh,
  MeshLambertMaterial,
  PerspectiveCamera,
  PlaneGeometry,
  Scene,
  SphereGeometry,
  WebGLRenderer,
} from "three";
import {
  BALL_RADIUS,
  COURT_DEPTH,
  COURT_WIDTH,
  PADDLE_LENGTH,
  PADDLE_WIDTH,
  PADDLE_X,
  type State,
} from "./rules";

export const WIDTH = 640;
export const HEIGHT = 360;

export const stage = document.getElementById("stage") as HTMLCanvasElement;
export const screen = document.getElementById("screen") as HTMLCanvasElement;
const hud = screen.getContext("2d") as CanvasRenderingContext2D;
const renderer = new WebGLRenderer({ canvas: stage, antialias: true });
renderer.setClearColor("#101018");

const scene = new Scene();
const camera = new PerspectiveCamera(60, WIDTH / HEIGHT, 0.1, 1000);
camera.position.set(0, 14, 10);
camera.lookAt(0, 0, 0);

function addMesh(name: string, geometry: BufferGeometry, color: string): Mesh {
  const mesh = new Mesh(geometry, new MeshLambertMaterial({ color }));
  mesh.name = name;
  scene.add(mesh);
  return mesh;
}

addMesh("court", new PlaneGeometry(COURT_WIDTH, COURT_DEPTH), "#2a3150").rotateX(-Math.PI / 2);
const ball = addMesh("ball", new SphereGeometry(BALL_RADIUS), "#f45b69");
const paddle = addMesh("paddle", new BoxGeometry(PADDLE_WIDTH, 1, PADDLE_LENGTH), "#e8e8e8");

const sun = new DirectionalLight("#ffffff", 0.75 * Math.PI);
sun.position.set(4, 10, 6);
scene.add(sun, new AmbientLight("#ffffff", 0.35 * Math.PI));

/** Fits the design size into the window, with bars where it does not fill it. */
function fit(): void {
  const width = Math.round(innerWidth * devicePixelRatio);
  const height = Math.round(innerHeight * devicePixelRatio);
  const scale = Math.min(width / WIDTH, height / HEIGHT);
  const left = (width - WIDTH * scale) / 2;
  const top = (height - HEIGHT * scale) / 2;
  renderer.setSize(width, height, false);
  renderer.setViewport(left, top, WIDTH * scale, HEIGHT * scale);
  screen.width = width;
  screen.height = height;
  hud.setTransform(scale, 0, 0, scale, left, top);
}
fit();
addEventListener("resize", fit);

export function draw(state: State): void {
  ball.position.set(state.ball.x, BALL_RADIUS, state.ball.z);
  paddle.position.set(PADDLE_X, 0.5, state.paddle.z);
  renderer.render(scene, camera);

  hud.save();
  hud.resetTransform();
  hud.clearRect(0, 0, screen.width, screen.height);
  hud.restore();
  hud.fillStyle = "#1c2033";
  hud.fillRect(8, 8, 120, 40);
  hud.fillStyle = "#ffffff";
  hud.font = "16px sans-serif";
  hud.fillText(`score ${state.score}`, 16, 32);
}
