// A healthy game, but for the faults that the query names. It starts at a click on a button with no words.

const faults = new URLSearchParams(location.search);
const context = document.querySelector("canvas").getContext("2d");
const keysDown = new Set();
const button = { x: 250, y: 130, width: 40, height: 30 };
const basket = { x: 160 };
const drop = { x: 100, y: 0 };
const caught = [];
let isStarted = faults.has("started");
let frames = 0;
let luck = 0;

function isDue(fault, frame) {
  return faults.has(fault) && frames === frame;
}

function plant() {
  if (isDue("error", 700)) basket.handle.grab();
  if (isDue("asset", 20)) new Image().src = "drop.png";
  if (isDue("nan", 750)) basket.x += basket.speed;
  if (faults.has("growth")) caught.push(frames);
  if (faults.has("late")) for (let turn = 0; frames % 50 === 0 && turn < 5e7; turn++) luck ^= turn;
  if (isDue("chance", 25)) {
    crypto.subtle
      .generateKey({ name: "AES-GCM", length: 128 }, true, ["encrypt"])
      .then((key) => crypto.subtle.exportKey("raw", key))
      .then((bytes) => {
        luck = new Uint32Array(bytes)[0];
      });
  }
  while (faults.has("hang") && basket.x < 20);
}

function update() {
  basket.x += 3 * (keysDown.has("KeyL") - keysDown.has("KeyJ"));
  basket.x = Math.min(Math.max(basket.x, 0), 320);
  drop.y += 2;
  if (drop.y > 180) Object.assign(drop, { x: Math.random() * 320, y: 0 });
}

function draw() {
  context.fillStyle = "#101018";
  context.fillRect(0, 0, 320, 180);
  if (faults.has("blank")) return;
  context.fillStyle = "#5fe3a1";
  if (isStarted) {
    context.fillRect(basket.x - 15, 170, 30, 6);
    context.fillRect(drop.x, drop.y, 6, 6);
  } else {
    context.fillRect(button.x, button.y, button.width, button.height);
  }
}

function frame() {
  frames++;
  if (!isDue("frozen", 1000)) requestAnimationFrame(frame);
  if (isStarted) update();
  draw();
  plant();
}

if (!faults.has("deaf")) {
  addEventListener("keydown", (event) => keysDown.add(event.code));
  addEventListener("keyup", (event) => keysDown.delete(event.code));
  addEventListener("click", ({ x, y }) => {
    isStarted ||= x > button.x && x < button.x + button.width && y > button.y && y < button.y + button.height;
  });
}
requestAnimationFrame(frame);
