// Shared set-up is an ordinary module.

import type { Game } from "framestep";

const REACTION_TICKS = 3;

/** Serves, and then keeps the mouse under the ball for about that many ticks. */
export function playFor(game: Game, ticks: number) {
  game.tap("Space");
  const end = game.tick + ticks;
  while (game.tick < end) {
    // Aiming a little off the centre of the paddle sends the ball to new places.
    game.move(game.state.ball.x + 30 * Math.sin(game.tick / 50), 600);
    game.step(REACTION_TICKS);
  }
}
