import { HEIGHT, random, run, state, WIDTH, wrap } from "./common.js";

const context = document.querySelector("canvas").getContext("2d");
const brushes = Array.from({ length: 4 }, () => ({ x: random() * WIDTH, y: random() * HEIGHT, angle: 0 }));

run(() => {
  context.fillStyle = `hsl(${state.frame % 360} 80% 55% / 0.5)`;
  for (const brush of brushes) {
    brush.angle += random() - 0.5;
    brush.x = wrap(brush.x + 2 * Math.cos(brush.angle), WIDTH);
    brush.y = wrap(brush.y + 2 * Math.sin(brush.angle), HEIGHT);
    context.beginPath();
    context.arc(brush.x, brush.y, 4, 0, 2 * Math.PI);
    context.fill();
  }
});
