// The probe of ../README.md, as a page.

import { BoxGeometry, Group, Mesh, MeshBasicMaterial, PerspectiveCamera, Scene, WebGLRenderer } from "three";

const [WIDTH, HEIGHT] = [320, 180];
const PAD_RIGHT = 15;
const panel = { x: 10, y: 10, width: 100, height: 30 };
const state = {
  frames: 0,
  time: 0,
  delta: 0,
  x: 0,
  jumps: 0,
  pointer: { x: 0, y: 0, buttons: 0 },
  wheel: { x: 0, y: 0 },
  fingers: [],
  stick: 0,
  roll: 0,
  cells: [],
  odd: { nan: Number.NaN, infinite: Number.NEGATIVE_INFINITY, negativeZero: -0 },
  trap: 0,
};

const scale = Math.min(innerWidth / WIDTH, innerHeight / HEIGHT);
const [left, top] = [(innerWidth - WIDTH * scale) / 2, (innerHeight - HEIGHT * scale) / 2];
const positionOf = (event) => ({ x: (event.clientX - left) / scale, y: (event.clientY - top) / scale });

const input = {
  isRight: false,
  hasJumped: false,
  pointer: state.pointer,
  wheel: state.wheel,
  fingers: new Map(),
};
for (const type of ["keydown", "keyup"]) {
  addEventListener(type, ({ code }) => {
    if (code === "ArrowRight") input.isRight = type === "keydown";
    if (code === "Space" && type === "keydown") input.hasJumped = true;
  });
}
for (const type of ["pointerdown", "pointermove", "pointerup"]) {
  addEventListener(type, (event) => {
    if (event.pointerType === "mouse") input.pointer = { ...positionOf(event), buttons: event.buttons };
    else if (type === "pointerup") input.fingers.delete(event.pointerId);
    else input.fingers.set(event.pointerId, positionOf(event));
  });
}
addEventListener("contextmenu", (event) => event.preventDefault());
addEventListener("wheel", ({ deltaX, deltaY }) => {
  input.wheel = { x: input.wheel.x + deltaX / scale, y: input.wheel.y + deltaY / scale };
});

function update(now) {
  const pad = navigator.getGamepads()[0];
  Object.assign(state, { frames: state.frames + 1, time: now, delta: now - state.time, roll: Math.random() });
  Object.assign(state, { pointer: input.pointer, wheel: input.wheel, fingers: [...input.fingers.values()] });
  state.stick = pad?.axes[0] ?? 0;
  if (input.isRight || pad?.buttons[PAD_RIGHT].pressed) state.x++;
  if (input.hasJumped) {
    input.hasJumped = false;
    state.jumps++;
    framestep.emit("sound", { name: "jump", gain: 0.5, at: { x: state.x, y: 0, z: 0 } });
  }
  if (state.frames % 10 === 0) {
    framestep.emit("lap", { count: state.frames / 10 });
    console.log(`tick ${state.frames}`);
  }
}

const [stage, screen] = document.querySelectorAll("canvas");
const renderer = new WebGLRenderer({ canvas: stage });
renderer.setDrawingBufferSize(innerWidth, innerHeight, devicePixelRatio);
renderer.setViewport(left, top, WIDTH * scale, HEIGHT * scale);
renderer.setClearColor("#101018");
Object.assign(screen, { width: stage.width, height: stage.height });
const hud = screen.getContext("2d");
hud.scale(devicePixelRatio, devicePixelRatio);
hud.transform(scale, 0, 0, scale, left, top);

const box = Object.assign(new Mesh(new BoxGeometry(2, 2, 2), new MeshBasicMaterial({ color: "#00ff00" })), {
  name: "box",
});
const world = Object.assign(new Group(), { name: "world" }).add(box).translateY(1);
const scene = new Scene().add(world);
const camera = new PerspectiveCamera(60, WIDTH / HEIGHT, 0.1, 1000).translateZ(10);

function draw() {
  box.position.x = state.x / 10;
  renderer.render(scene, camera);
  hud.clearRect(-left / scale, -top / scale, innerWidth / scale, innerHeight / scale);
  hud.fillStyle = "#ff0000";
  hud.fillRect(panel.x, panel.y, panel.width, panel.height);
  hud.fillStyle = "#ffffff";
  hud.font = "16px sans-serif";
  hud.fillText(`x ${state.x}`, 14, 30);
}

let ticks = 0;
requestAnimationFrame(function frame(now) {
  requestAnimationFrame(frame);
  if (++ticks === state.trap) throw new Error("trapped");
  update(now);
  draw();
});

fetch("assets/here.txt");
fetch("assets/gone.txt");

framestep.expose({
  state,
  size: [WIDTH, HEIGHT],
  layers: { stage, screen },
  regions: { panel },
  diagnostics: { x: () => state.x, side: () => (state.x < 10 ? "left" : "right") },
  scenarios: {
    far() {
      state.x = 50;
    },
    async late() {
      while (state.frames < 5) await new Promise(requestAnimationFrame);
    },
  },
  checks: {
    isAt: (x) => ({ passed: state.x === x, reason: `it is at ${state.x}` }),
    isLeft: () => ({ passed: state.x < 10, reason: `it is at ${state.x}` }),
  },
  save: () => `${state.x}`,
  load(saved) {
    if (Number.isNaN(Number(saved))) throw new Error("not a save");
    state.x = Number(saved);
  },
  verbs: {
    setX(x) {
      state.x = x;
    },
    sum: (a, b) => a + b,
    fill(count) {
      state.cells = Array.from({ length: count }, (_, index) => ({ index }));
    },
    refuse() {
      throw new Error("not today");
    },
    failAt(tick) {
      state.trap = tick;
    },
  },
});
