import { type Options, open } from "framestep";

/** Opens one of the games in ./game, which asks for the oldest Ebitengine. */
export const openGame = (args: string, options?: Options) =>
  open("./game", { args: args.split(" "), ...options });
