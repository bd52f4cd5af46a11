import { type Game, type Options, open } from "framestep";

/** Attaches to the village. It is launched if it is not running, or if its mod has been edited. */
export function openVillage(options?: Options): Game {
  return open("mailbox:./.mailbox", { launch: ["sh", "run.sh"], build: "./mod", ...options });
}

/** The same, with the welcome window closed and a villager in focus. */
export function openSpectating(): Game {
  const game = openVillage();
  game.scenario("spectating");
  return game;
}
