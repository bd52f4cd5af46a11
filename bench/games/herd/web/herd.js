const count = Number(location.search.slice(1));
const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d");
const held = new Set();

/** @param {number} index */
const newSheep = (index) => ({
  x: (index * 37) % 640,
  y: (index * 53) % 360,
  vx: 0.3 + (index % 7) / 3,
  vy: 0.3 + (index % 5) / 3,
});
const state = { frame: 0, x: 0, sheep: Array.from({ length: count }, (_, index) => newSheep(index)) };

function update() {
  state.frame++;
  if (held.has("ArrowRight")) state.x++;
  for (const sheep of state.sheep) {
    sheep.x += sheep.vx;
    sheep.y += sheep.vy;
    if (sheep.x < 0 || sheep.x > 640) sheep.vx = -sheep.vx;
    if (sheep.y < 0 || sheep.y > 360) sheep.vy = -sheep.vy;
  }
  if (state.frame % 10 !== 0) return;
  for (let index = 0; index < count; index += 200) {
    window.framestep?.emit("bleat", { index });
  }
}

/** @param {Pick<CanvasRenderingContext2D, "fillStyle" | "fillRect" | "fillText">} context */
function draw(context) {
  context.fillStyle = "#204020";
  context.fillRect(0, 0, 640, 360);
  context.fillStyle = "#ffffff";
  for (const [index, sheep] of state.sheep.entries()) {
    context.fillRect(sheep.x, sheep.y, 4, 3);
    if (index % 20 === 0) context.fillText(`no. ${index}`, 20 + (index % 560), 20 + (index % 320));
  }
}

function loop() {
  update();
  draw(pen);
  requestAnimationFrame(loop);
}

addEventListener("keydown", (event) => held.add(event.code));
addEventListener("keyup", (event) => held.delete(event.code));
if (location.hash !== "#alone") requestAnimationFrame(loop);

const muted = { fillStyle: "", fillRect() {}, fillText() {} };
window.alone = {
  tick() {
    update();
    draw(muted);
  },
  paint: () => draw(pen),
};
window.state = state;
window.framestep?.expose({
  state: () => state,
  verbs: { ping: () => 1 },
  regions: { field: canvas },
  diagnostics: { x: () => state.x },
  scenarios: { pen: () => Object.assign(state, { x: 0 }) },
  checks: { counted: () => state.sheep.length === count },
  save: () => JSON.stringify(state),
  load: (text) => Object.assign(state, JSON.parse(text)),
  settled: () => true,
});
