// A ball that bounces round a yard, and faults for a test to plant. ../engine is the same game.

const context = document.querySelector("canvas").getContext("2d");
const yard = { frames: 0, x: 20, y: 60, vx: 3, vy: 2, noise: 1, hitch: "", period: 0 };

function findPaths() {
  let { noise } = yard;
  for (let i = 0; i < 50_000_000; i++) noise = (Math.imul(noise, 1103515245) + 12345) | 0;
  yard.noise = noise;
}

function update() {
  yard.frames++;
  if (yard.x + yard.vx < 0 || yard.x + yard.vx > 308) yard.vx *= -1;
  if (yard.y + yard.vy < 50 || yard.y + yard.vy > 168) yard.vy *= -1;
  yard.x += yard.vx;
  yard.y += yard.vy;
  if (yard.frames % 30 !== 0 || yard.hitch === "") return;
  if (yard.hitch === "marked") performance.mark("start");
  findPaths();
  if (yard.hitch === "marked") performance.measure("paths", "start");
}

function fill(color, ...box) {
  context.fillStyle = color;
  context.fillRect(...box);
}

function draw() {
  fill("#101018", 0, 0, 320, 180);
  fill("#ffffff", yard.x, yard.y, 12, 12);
  if (yard.frames % yard.period !== 0) fill("#ffc040", 200, 10, 40, 20);
}

requestAnimationFrame(function loop() {
  update();
  draw();
  requestAnimationFrame(loop);
});

framestep.expose({
  state: () => yard,
  verbs: {
    /** Makes one frame of 30 slow, in a span if `kind` is "marked". */
    plantHitch: (kind) => void Object.assign(yard, { hitch: kind }),
    /** Leaves the lamp out of one frame of `period`. */
    plantFlicker: (period) => void Object.assign(yard, { period }),
  },
});
