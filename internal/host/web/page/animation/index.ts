// CSS transitions, CSS animations and web animations: their part of a tick.

import { hooks, type Work } from "../core/hooks";
import { world } from "../core/world";
import { hideEverywhere } from "../observers/roots";
import { hideIfAdopted, installAdoption } from "./adopt";
import { installAnimationApi } from "./api";
import { catchUp, installLagging } from "./lagging";
import { installLoading, letTransitionsCount } from "./loading";
import { agenda, type Playback, type QueuedEvent } from "./playback";
import { patchReaders } from "./readers";
import { removeReplaced } from "./replace";
import { installStills } from "./stills";
import { advanceTimelines, installTimelines } from "./timeline";

/** Style can change a duration unannounced, and reading one is slow: so many are read in a tick, in turns. */
const TIMINGS_PER_TICK = 16;

function inOrder(a: QueuedEvent, b: QueuedEvent): number {
  return a.time - b.time || a.playback.rank - b.playback.rank || a.playback.order - b.playback.order;
}

/** "Update animations and send events". */
function* animate(): Work {
  advanceTimelines();
  if (agenda.active.size === 0 && agenda.events.length === 0) return;
  const playbacks = [...agenda.active];
  const turns = Math.ceil(playbacks.length / TIMINGS_PER_TICK);
  for (const [index, playback] of playbacks.entries()) playback.advance((index + world.tick) % turns === 0);
  for (const playback of playbacks) if (!agenda.active.has(playback)) removeReplaced(playback);
  yield;
  for (const { dispatch } of agenda.events.splice(0).sort(inOrder)) {
    dispatch();
    yield;
  }
}

function willEnd({ model }: Playback): boolean {
  return model.playState === "running" && (model.rate < 0 || (model.rate > 0 && model.end < Infinity));
}

export function installAnimations(): void {
  installTimelines();
  installAnimationApi();
  installLagging();
  installAdoption();
  installLoading();
  installStills();
  patchReaders(() => {
    letTransitionsCount();
    catchUp();
  });
  hideEverywhere(
    ["start", "iteration", "end", "cancel"].map((name) => `animation${name}`),
    hideIfAdopted,
  );
  hideEverywhere(["run", "start", "end", "cancel"].map((name) => `transition${name}`));
  hooks.animate.push(animate);
  hooks.busy.push(() => agenda.events.length > 0 || [...agenda.active].some(willEnd));
}
