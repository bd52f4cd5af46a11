import { HEIGHT, random, run, state, WIDTH } from "./common.js";

const context = document.querySelector("canvas").getContext("2d");
const worker = new Worker("flock-worker.js");

// Each bird is x, y, vx and vy. The worker moves them and sends them back, once a frame.
let birds = Float32Array.from({ length: 4 * 100 }, (_, index) => random() * [WIDTH, HEIGHT, 1, 1][index % 4]);
worker.addEventListener("message", (event) => {
  birds = event.data;
  state.score += 1;
});

run(() => {
  worker.postMessage({ birds, goal: state.player });
  context.fillStyle = "#101828";
  context.fillRect(0, 0, WIDTH, HEIGHT);
  context.fillStyle = "#9be7ff";
  for (let index = 0; index < birds.length; index += 4) {
    context.fillRect(birds[index], birds[index + 1], 4, 4);
  }
});
