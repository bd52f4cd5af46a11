// What the host can read, by name. A reading changes nothing that the game can see.

import { clock } from "./core/clock";
import { world } from "./core/world";
import { draws } from "./draw";
import { controls } from "./input/controls";
import { camera, project, scene } from "./scene/readings";
import { layerNamer } from "./screen/layers";
import { region, regions } from "./screen/regions";
import { texts } from "./screen/texts";
import { currentFit } from "./screen/viewport";
import { exposed, given } from "./state/expose";
import { diagnostics } from "./state/verbs";
import { save, vocabulary } from "./state/vocabulary";
import { isBusy } from "./tick";

export const readings: Record<string, (...args: never[]) => unknown> = {
  status: () => ({
    phase: given(exposed.ready ?? true) ? "ready" : "booting",
    summary: String(given(exposed.summary ?? "")),
    game: given(exposed.status),
  }),
  settled: () => ({
    said: exposed.settled === undefined ? null : Boolean(given(exposed.settled)),
    busy: isBusy(),
  }),
  viewport() {
    const { scale, offsetX, offsetY } = currentFit();
    return {
      scale: scale * devicePixelRatio,
      offsetX: offsetX * devicePixelRatio,
      offsetY: offsetY * devicePixelRatio,
    };
  },
  draws: () => draws(layerNamer()),
  controls,
  diagnostics,
  vocabulary,
  save,
  regions,
  region,
  scene,
  camera,
  project,
  texts,
};

/** Runs `read`, which may call the game, and then undoes what it drew from the clock and from chance. */
export function unnoticed<T>(read: () => T): T {
  const { seen, reads } = clock;
  const restorers = world.realms.flatMap(({ hooks }) => hooks.reading.map((hook) => hook()));
  try {
    return read();
  } finally {
    Object.assign(clock, { seen, reads });
    for (const restore of restorers) restore();
  }
}
