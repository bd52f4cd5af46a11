// The loop, the keys, and what the game offers to framestep.

import { newState, update } from "./rules";
import { playBounce } from "./sound";
import { draw, HEIGHT, screen, stage, WIDTH } from "./view";

declare global {
  interface Window {
    framestep?: { expose(offer: object): void; emit(kind: string, data: object): void };
  }
}

const UP = ["KeyW", "ArrowUp"];
const DOWN = ["KeyS", "ArrowDown"];
const LONGEST_FRAME_MS = 100;

const held = new Set<string>();
addEventListener("keydown", (event) => held.add(event.code));
addEventListener("keyup", (event) => held.delete(event.code));
const action = (codes: string[]): number => Number(codes.some((code) => held.has(code)));

const state = newState();
let lastFrame = performance.now();
requestAnimationFrame(function frame(now) {
  const ms = Math.max(0, Math.min(now - lastFrame, LONGEST_FRAME_MS));
  lastFrame = now;
  if (update(state, action(DOWN) - action(UP), ms / 1000)) playBounce(state.ball.x, state.ball.z);
  draw(state);
  requestAnimationFrame(frame);
});

// The scene and the camera are found without help.
window.framestep?.expose({
  state,
  size: [WIDTH, HEIGHT],
  layers: { stage, screen },
  verbs: {
    setBallPosition(x: number, z: number) {
      Object.assign(state.ball, { x, z });
    },
    setBallVelocity(vx: number, vz: number) {
      Object.assign(state.ball, { vx, vz });
    },
    setPaddle(z: number) {
      state.paddle.z = z;
    },
    snapshot: () => state,
  },
  diagnostics: {
    ball: () => `${state.ball.x.toFixed(1)}, ${state.ball.z.toFixed(1)}`,
    paddle: () => state.paddle.z,
  },
});
