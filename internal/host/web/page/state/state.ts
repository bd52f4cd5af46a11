// Decides what the game's state is.

import { parse } from "../core/real";
import { world } from "../core/world";
import { runCode } from "./code";
import type { View } from "./encode";
import { exposed, given } from "./expose";
import { plain } from "./plain";

export interface State {
  root: unknown;
  view: View;
}

function parsedIfJson(text: unknown): unknown {
  try {
    return typeof text === "string" ? parse(text) : text;
  } catch {
    return text;
  }
}

export function readState(): State {
  if (world.config.state) return { root: runCode(world.config.state), view: plain };
  if (exposed.state !== undefined) return { root: given(exposed.state), view: plain };
  for (const { global } of world.realms) {
    const render = Reflect.get(global, "render_game_to_text");
    if (typeof render === "function") return { root: parsedIfJson(render()), view: plain };
  }
  return { root: {}, view: plain };
}
