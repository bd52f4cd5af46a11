// Break the wall. Arrow keys or the mouse move the paddle; Space or a click serves.
// Lengths are in pixels and speeds in pixels a second.

const WIDTH = 1280;
const HEIGHT = 720;
const CEILING = 64;
const PADDLE_SPEED = 900;
const BALL_SPEED = 600;
const GRAVITY = 900;
const ROW_COLORS = ["#ff5d8f", "#ff9f5a", "#ffd95a", "#5fe3a1", "#4cc9f0", "#9d8cff"];
const COLUMNS = 12;

const canvas = document.querySelector("canvas");
const context = canvas.getContext("2d");
const keysDown = new Set();

const paddle = { x: WIDTH / 2, y: 660, width: 160, height: 18 };
const ball = { x: 0, y: 0, vx: 0, vy: 0, radius: 10 };
let phase; // "serve", "play", "won" or "lost"
let score;
let lives;
let bricks;
let sparks = [];
let trail = [];

// The rules

function newGame() {
  phase = "serve";
  score = 0;
  lives = 3;
  bricks = ROW_COLORS.flatMap((color, row) =>
    Array.from({ length: COLUMNS }, (_, column) => ({
      x: 112 + column * 96,
      y: 140 + row * 36,
      width: 88,
      height: 28,
      color,
      points: 10 * (ROW_COLORS.length - row),
    })),
  );
}

function serveOrRestart() {
  if (phase === "serve") {
    phase = "play";
    launchBall(Math.random() - 0.5);
  } else if (phase !== "play") {
    newGame();
  }
}

// An angle of 0 is straight up.
function launchBall(angle) {
  ball.vx = BALL_SPEED * Math.sin(angle);
  ball.vy = -BALL_SPEED * Math.cos(angle);
}

function placePaddle(x) {
  paddle.x = Math.min(Math.max(x, paddle.width / 2), WIDTH - paddle.width / 2);
}

function ballTouches(box) {
  return (
    Math.abs(ball.x - box.x) < box.width / 2 + ball.radius &&
    Math.abs(ball.y - box.y) < box.height / 2 + ball.radius
  );
}

function breakBrick(brick) {
  bricks = bricks.filter((other) => other !== brick);
  score += brick.points;
  for (let count = 0; count < 18; count++) {
    sparks.push({
      x: brick.x + (Math.random() - 0.5) * brick.width,
      y: brick.y,
      vx: (Math.random() - 0.5) * 400,
      vy: (Math.random() - 0.6) * 400,
      life: 0.4 + Math.random() * 0.6,
      color: brick.color,
    });
  }
  if (bricks.length === 0) {
    phase = "won";
  }
}

// Moving along one axis at a time tells which side of a brick was hit.
function moveBallAlong(axis, speed, seconds) {
  const before = ball[axis];
  ball[axis] += ball[speed] * seconds;
  const brick = bricks.find(ballTouches);
  const hitsWall = ball.x < ball.radius || ball.x > WIDTH - ball.radius || ball.y < CEILING + ball.radius;
  if (brick || hitsWall) {
    ball[axis] = before;
    ball[speed] = -ball[speed];
  }
  if (brick) {
    breakBrick(brick);
  }
}

function moveBall(seconds) {
  moveBallAlong("x", "vx", seconds);
  moveBallAlong("y", "vy", seconds);
  if (ball.vy > 0 && ballTouches(paddle)) {
    launchBall((ball.x - paddle.x) / (paddle.width / 2));
  } else if (ball.y > HEIGHT + ball.radius) {
    lives -= 1;
    phase = lives > 0 ? "serve" : "lost";
  }
}

function update(seconds) {
  const direction = Number(keysDown.has("ArrowRight")) - Number(keysDown.has("ArrowLeft"));
  placePaddle(paddle.x + direction * PADDLE_SPEED * seconds);

  if (phase === "play") {
    moveBall(seconds);
  }
  if (phase === "serve") {
    ball.x = paddle.x;
    ball.y = paddle.y - paddle.height / 2 - ball.radius;
  }
  trail = phase === "play" ? [...trail.slice(-13), { x: ball.x, y: ball.y }] : [];

  for (const spark of sparks) {
    spark.vy += GRAVITY * seconds;
    spark.x += spark.vx * seconds;
    spark.y += spark.vy * seconds;
    spark.life -= seconds;
  }
  sparks = sparks.filter((spark) => spark.life > 0);
}

// The picture

function drawBox({ x, y, width, height }, color, alpha = 1) {
  context.fillStyle = color;
  context.globalAlpha = alpha;
  context.beginPath();
  context.roundRect(x - width / 2, y - height / 2, width, height, 7);
  context.fill();
}

function drawDisc({ x, y }, radius, color, alpha = 1) {
  context.fillStyle = color;
  context.globalAlpha = alpha;
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fill();
}

function drawText(text, x, y, size, align, color = "#eef1ff") {
  context.fillStyle = color;
  context.globalAlpha = 1;
  context.font = `bold ${size}px Arial, sans-serif`;
  context.textAlign = align;
  context.fillText(text, x, y);
}

function drawBackground() {
  const sky = context.createLinearGradient(0, CEILING, 0, HEIGHT);
  sky.addColorStop(0, "#0e1230");
  sky.addColorStop(1, "#2a1a52");
  context.globalAlpha = 1;
  context.fillStyle = sky;
  context.fillRect(0, 0, WIDTH, HEIGHT);
  context.fillStyle = "#070914";
  context.fillRect(0, 0, WIDTH, CEILING);
}

function drawStatus() {
  drawText(`SCORE ${score}`, 68, 41, 24, "left");
  for (let life = 0; life < lives; life++) {
    drawDisc({ x: WIDTH - 77 - life * 28, y: CEILING / 2 }, 9, ROW_COLORS[0]);
  }
  if (phase !== "play") {
    const headline = { serve: "READY", won: "YOU WIN", lost: "GAME OVER" }[phase];
    drawText(headline, WIDTH / 2, 470, 64, "center");
    drawText("Press Space or click", WIDTH / 2, 515, 22, "center", "#9aa3d6");
  }
}

function draw() {
  drawBackground();
  for (const brick of bricks) {
    drawBox({ ...brick, y: brick.y + 4 }, "#000000", 0.35);
    drawBox(brick, brick.color);
    drawBox({ x: brick.x, y: brick.y - 8, width: brick.width - 14, height: 4 }, "#ffffff", 0.35);
  }
  for (const spark of sparks) {
    drawDisc(spark, 2 + 3 * spark.life, spark.color, spark.life);
  }
  trail.forEach((point, index) => {
    const freshness = index / trail.length;
    drawDisc(point, ball.radius * freshness, "#8fd8ff", 0.4 * freshness);
  });
  drawBox({ ...paddle, width: paddle.width + 10, height: paddle.height + 10 }, "#4cc9f0", 0.25);
  drawBox(paddle, "#eef1ff");
  drawDisc(ball, ball.radius, "#ffffff");
  drawStatus();
}

// Input and the loop

addEventListener("keydown", (event) => {
  keysDown.add(event.code);
  if (event.code === "Space") {
    serveOrRestart();
  }
});
addEventListener("keyup", (event) => keysDown.delete(event.code));
canvas.addEventListener("pointermove", (event) => placePaddle((event.offsetX * WIDTH) / canvas.clientWidth));
canvas.addEventListener("pointerdown", serveOrRestart);

let lastTime = performance.now();

function frame(time) {
  // A tab that was in the background must not throw the ball through the wall.
  update(Math.min((time - lastTime) / 1000, 1 / 30));
  lastTime = time;
  draw();
  requestAnimationFrame(frame);
}

newGame();
update(0);
draw();
requestAnimationFrame(frame);
