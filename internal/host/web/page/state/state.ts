// Decides what the game's state is.

import { parse } from "../core/real";
import { world } from "../core/world";
import { runCode } from "./code";
import { encodeOrLarge, partAt } from "./encode";
import { exposed, given } from "./expose";
import { foundState } from "./found";
import { chosenView } from "./own";

/** Encodes the part of a state at `path`, as `encodeOrLarge` does. It holds until the game next runs. */
export type State = (path: string[], budget: number, limit: number) => string;

function named(root: unknown): State {
  const view = chosenView(root);
  return (path, budget, limit) => encodeOrLarge(partAt(root, path, view), budget, limit, view);
}

function parsedIfJson(text: unknown): unknown {
  try {
    return typeof text === "string" ? parse(text) : text;
  } catch {
    return text;
  }
}

export function readState(): State {
  if (world.config.state) return named(runCode(world.config.state));
  if (exposed.state !== undefined) return named(given(exposed.state));
  for (const { global } of world.realms) {
    const render = Reflect.get(global, "render_game_to_text");
    if (typeof render === "function") return named(parsedIfJson(render()));
  }
  return foundState();
}
