// Times the frames of a page: see docs/profiling.md.

import { hooks } from "../core/hooks";
import { stringify } from "../core/real";
import { realm } from "../core/realm";
import { isRoot, type Realm, shared, world } from "../core/world";
import { watchCommands } from "../draw/queue";
import { exposed } from "../state/expose";
import { installMarks } from "./marks";
import { elapsed, pause, resume, stopwatch } from "./stopwatch";
import { drawing, finishTargets, notePaint } from "./targets";

/** What each realm does with its own canvases. */
interface Painter {
  watch(isOn: boolean): void;
  finish(): void;
}

const painters = shared("painters", () => new WeakMap<Realm, Painter>());

function watchDrawing(isOn: boolean): void {
  for (const other of world.realms) painters.get(other)?.watch(isOn);
}

function beginFrame(): void {
  if (!stopwatch.frames) return;
  watchDrawing(true); // a frame may have joined the page
  stopwatch.frame = {
    tick: world.tick,
    ms: 0,
    spans: [],
    threads: [],
    targets: [],
    stretches: [],
    spins: [],
  };
  stopwatch.frames.push(stopwatch.frame);
  resume();
}

function timeSpan(name: string, work: () => void): void {
  const start = elapsed();
  work();
  stopwatch.frame?.spans.push({ name, start, ms: elapsed() - start });
}

function endFrame(): void {
  if (!stopwatch.frame) return;
  if (exposed.draw) timeSpan("(draw)", () => exposed.draw?.(""));
  timeSpan("(layout)", () => document.documentElement?.getBoundingClientRect());
  for (const other of world.realms) painters.get(other)?.finish();
  pause();
  stopwatch.frame = undefined;
}

export function startProfile(): void {
  watchDrawing(true);
  stopwatch.frames = [];
  stopwatch.spans = 0;
}

/** Gives the JSON of what has been measured. */
export function stopProfile(): string {
  watchDrawing(false);
  const { frames } = stopwatch;
  stopwatch.frames = undefined;
  drawing.numbers.clear();
  drawing.counts.clear();
  return stringify({ frames, renderer: drawing.renderer });
}

export function installProfile(): void {
  installMarks();
  painters.set(realm, {
    watch: (isOn) => watchCommands(isOn ? notePaint : undefined),
    finish: finishTargets,
  });
  if (!isRoot) return;
  hooks.tickStart.unshift(beginFrame);
  hooks.tickEnd.unshift(endFrame);
  hooks.rest.push(pause);
}
