// What the browser moves by itself and offers no way to seek. It is held still, so that pictures repeat.

import { arriveCall } from "../core/arrivals";
import { logEscape } from "../core/events";
import { hooks } from "../core/hooks";
import { patch } from "../core/patch";
import { RealPromise } from "../core/real";
import { onElement } from "../loads/watcher";
import { onListen } from "../observers/listeners";
import { focusedElement } from "../observers/roots";
import { unlisted } from "./adopt";
import { real } from "./playback";

const animate = globalThis.Element?.prototype.animate;

function stopMarquees(): void {
  onElement<HTMLMarqueeElement>("marquee", {
    added(marquee) {
      marquee.stop();
      Object.defineProperty(marquee, "start", { value: () => {}, configurable: true, writable: true });
    },
  });
}

/** The caret is lit in every picture. */
function steadyCaret(): void {
  let steadying: Animation | undefined;
  const release = (): void => {
    if (steadying) real.call(steadying, "cancel");
    steadying = undefined;
  };
  hooks.tickStart.push(release);
  hooks.look.push(() => {
    release();
    const field = focusedElement();
    if (!field?.matches(":read-write")) return;
    steadying = animate.call(field, { caretAnimation: ["manual", "manual"] }, { fill: "both" });
    unlisted.add(steadying);
  });
}

type Update = ViewTransitionUpdateCallback | StartViewTransitionOptions | undefined;

/** A view transition makes its change in the next tick, and takes no time. */
function cutTo(options: Update): ViewTransition {
  const update = typeof options === "function" ? options : options?.update;
  const started = new RealPromise<void>((resolve) => arriveCall("load", "a view transition", resolve));
  const done = started.then(async () => void (await update?.()));
  const members = {
    updateCallbackDone: done,
    ready: done,
    finished: done,
    types: new Set(typeof options === "function" ? [] : options?.types),
    skipTransition: () => {},
  };
  return Object.setPrototypeOf(members, ViewTransition.prototype);
}

export function installStills(): void {
  stopMarquees();
  steadyCaret();
  onElement<HTMLProgressElement>("progress", {
    added(bar) {
      if (bar.position < 0)
        logEscape("<progress>", "a progress bar with no value is drawn on the real clock");
    },
  });
  for (const { prototype } of [Document, Element])
    patch(prototype as Document, "startViewTransition", () => cutTo);
  // The browser is started with the animation of images and of SVG turned off.
  onListen(["beginEvent", "endEvent", "repeatEvent"], () =>
    logEscape("SMIL", "SVG's own animations are held still, so their events do not come on game time"),
  );
}
