import { open } from "framestep";

export const RED = [255, 0, 0, 255];
export const GREEN = [0, 255, 0, 255];
export const WHITE = [255, 255, 255, 255];

/** Opens a page with a 40 × 40 `canvas`, and runs `setUp` in it. */
export function openBlank(setUp: () => unknown, draw = "observed") {
  const game = open("blank.html", { width: 40, height: 40, draw });
  game.eval(setUp);
  return game;
}
