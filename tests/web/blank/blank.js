import { open } from "framestep";

/** Opens a page with nothing in it but `note`, and runs `setUp` there. Its state is the notes so far. */
export function openBlank(setUp, options = {}) {
  const game = open(".", { state: () => seen, width: 200, height: 100, root: "..", ...options });
  if (setUp) game.eval(setUp);
  return game;
}

/** Lets real time pass, and no game time. */
export function dawdle(game) {
  game.eval(() => {
    let sum = 0;
    for (let i = 0; i < 3e6; i++) sum += Math.sin(i);
    return sum;
  });
}
