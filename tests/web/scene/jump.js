import { expect } from "framestep";

/** Presses Space, and checks that the object named player rises and lands where it stood. */
export function expectJump(game) {
  const height = () => game.scene("player").position.y;
  game.step(10);
  const ground = height();
  game.tap("Space");
  game.until(() => height() < ground - 30, { within: 30 });
  game.until(() => height() === ground, { within: 60 });
  game.step(5);
  expect(height()).toBe(ground);
  expect(game.texts().map(({ text }) => text)).toEqual(["Jumps: 1"]);
}
