import { Application, Container, Graphics, Text } from "pixi.js";

async function start() {
  const app = new Application();
  await app.init({ width: 400, height: 300 });
  document.body.append(app.canvas);

  const world = app.stage.addChild(new Container({ x: 20 }));
  const player = world.addChild(new Graphics().rect(-10, -20, 20, 20).fill(0xff0000));
  Object.assign(player, { label: "player", x: 100, y: 280, lives: 3 });
  const label = app.stage.addChild(new Text({ text: "Jumps: 0", x: 10, y: 10, style: { fill: 0xffffff } }));

  let speed = 0;
  let jumps = 0;
  addEventListener("keydown", () => {
    speed = -8;
    label.text = `Jumps: ${++jumps}`;
  });
  app.ticker.add(() => {
    speed += 0.5;
    player.y = Math.min(player.y + speed, 280);
  });
}

start();
