// Finds the animations that the browser has started, before a real frame can move them.

import { logEscape } from "../core/events";
import { hooks } from "../core/hooks";
import { realFrame } from "../core/real";
import { listenFirst } from "../core/realm";
import { shared } from "../core/world";
import { connectedRoots } from "../observers/roots";
import { agenda, Playback } from "./playback";
import { isDocumentTimeline, timelineOf } from "./timeline";

/** These reach the game in a task of the browser's own, so a real frame may follow before the agent's turn. */
const INPUT_TYPES = ["keydown", "keyup", "input", "pointerdown", "pointerup", "pointermove", "focusin"];

const listInDocument = globalThis.Document?.prototype.getAnimations;
const listInShadow = globalThis.ShadowRoot?.prototype.getAnimations;

// Shared, because an element can be made in one frame and put into another.
const playbacks = shared("playbacks", () => new WeakMap<Animation, Playback>());
export const playbacksByEffect = shared("effects", () => new WeakMap<AnimationEffect, Playback>());

/** The agent's own animations, which the game never sees. */
export const unlisted = new WeakSet<Animation>();

/** Gives undefined for an animation that does not follow time. */
export function playbackOf(animation: Animation): Playback | undefined {
  let playback = playbacks.get(animation);
  if (playback || unlisted.has(animation)) return playback;
  const { timeline, effect } = animation;
  if (!isDocumentTimeline(timeline)) {
    if (timeline) logEscape("ScrollTimeline", "an animation that follows scrolling moves at real frames");
    return undefined;
  }
  playback = new Playback(animation, timelineOf(timeline));
  playbacks.set(animation, playback);
  if (effect) playbacksByEffect.set(effect, playback);
  return playback;
}

/**
 * Hides the browser's event for a CSS animation. One that takes no time is never listed, so only its
 * own events tell of it, and a game may be waiting for them.
 */
export function hideIfAdopted(event: Event): void {
  if (!event.isTrusted) return;
  const { animation } = event as { animation?: CSSAnimation };
  if (!animation || playbacks.has(animation) || event.type === "animationcancel")
    event.stopImmediatePropagation();
  else if (isDocumentTimeline(animation.timeline))
    logEscape(
      "CSS animation",
      `${animation.animationName} takes no time, so its events come at a real frame`,
    );
}

/** Flushes style, and takes in what that did to animations. */
export function adoptAll(): void {
  for (const root of connectedRoots()) {
    for (const animation of (root === document ? listInDocument : listInShadow).call(root)) {
      const playback = playbackOf(animation);
      if (playback && !agenda.active.has(playback)) playback.followStyle();
    }
  }
  for (const playback of agenda.active) playback.followStyle();
}

let isGuarded = false;

/** Makes the next real frame adopt what its own flush of style would start. */
export function guardFrame(): void {
  if (isGuarded) return;
  isGuarded = true;
  realFrame(() => {
    isGuarded = false;
    adoptAll();
  });
}

export function installAdoption(): void {
  hooks.rest.unshift(adoptAll); // the other hooks count on its flush of style
  listenFirst(INPUT_TYPES, (event) => {
    if (event.isTrusted && (document.styleSheets.length > 0 || agenda.active.size > 0)) guardFrame();
  });
}
