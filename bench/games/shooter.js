import { HEIGHT, random, run, state, WIDTH, wrap } from "./common.js";

const TILE = 32;
const context = document.querySelector("canvas").getContext("2d");
const sheet = makeSpriteSheet();
const enemies = Array.from({ length: 40 }, makeEnemy);
let bullets = [];
let sparks = [];

// With ?large the state is about 200 kB of JSON, as it is for a game that keeps its world there.
if (location.search === "?large") {
  state.world = Array.from({ length: 2000 }, (_, id) => ({ id, kind: "crate", ...makeEnemy() }));
}

function makeSpriteSheet() {
  const pen = new OffscreenCanvas(4 * TILE, TILE).getContext("2d");
  ["#24402c", "#2b4a33", "#e5484d", "#58a6ff"].forEach((color, index) => {
    const margin = index < 2 ? 0 : 6;
    pen.fillStyle = color;
    pen.fillRect(index * TILE + margin, margin, TILE - 2 * margin, TILE - 2 * margin);
  });
  return pen.canvas.transferToImageBitmap();
}

function makeEnemy() {
  return { x: random() * WIDTH, y: random() * HEIGHT, angle: random() * 2 * Math.PI };
}

function advance(thing, speed) {
  thing.x += speed * Math.cos(thing.angle);
  thing.y += speed * Math.sin(thing.angle);
}

function update() {
  if (state.frame % 4 === 0) {
    bullets.push({ ...state.player, angle: state.frame / 20, life: 70 });
  }
  for (const enemy of enemies) {
    advance(enemy, 1.2);
    enemy.x = wrap(enemy.x, WIDTH);
    enemy.y = wrap(enemy.y, HEIGHT);
    if (bullets.some((bullet) => Math.abs(bullet.x - enemy.x) < 12 && Math.abs(bullet.y - enemy.y) < 12)) {
      state.score += 10;
      for (let count = 0; count < 12; count++) {
        sparks.push({ x: enemy.x, y: enemy.y, angle: random() * 2 * Math.PI, life: 30 });
      }
      Object.assign(enemy, makeEnemy());
    }
  }
  for (const thing of [...bullets, ...sparks]) {
    advance(thing, 4);
    thing.life -= 1;
  }
  bullets = bullets.filter((bullet) => bullet.life > 0);
  sparks = sparks.filter((spark) => spark.life > 0);
}

function drawSprite(index, { x, y, angle }) {
  context.save();
  context.translate(x, y);
  context.rotate(angle);
  context.drawImage(sheet, index * TILE, 0, TILE, TILE, -TILE / 2, -TILE / 2, TILE, TILE);
  context.restore();
}

function draw() {
  context.clearRect(0, 0, WIDTH, HEIGHT);
  for (let row = 0; row * TILE < HEIGHT; row++) {
    for (let column = 0; column * TILE < WIDTH; column++) {
      context.drawImage(
        sheet,
        ((row + column) % 2) * TILE,
        0,
        TILE,
        TILE,
        column * TILE,
        row * TILE,
        TILE,
        TILE,
      );
    }
  }
  for (const enemy of enemies) {
    drawSprite(2, enemy);
  }
  drawSprite(3, {
    ...state.player,
    angle: Math.atan2(state.aim.y - state.player.y, state.aim.x - state.player.x),
  });
  context.fillStyle = "#ffe066";
  for (const bullet of bullets) {
    context.beginPath();
    context.arc(bullet.x, bullet.y, 3, 0, 2 * Math.PI);
    context.fill();
  }
  for (const spark of sparks) {
    context.globalAlpha = spark.life / 30;
    context.fillRect(spark.x, spark.y, 3, 3);
  }
  context.globalAlpha = 1;
  context.fillStyle = "white";
  context.font = "16px sans-serif";
  context.fillText(`Score ${state.score}`, 12, 24);
}

run(() => {
  update();
  draw();
});
