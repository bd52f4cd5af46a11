// Removes finished animations that still fill, once later ones cover all their properties.

import type { Playback } from "./playback";

const NOT_PROPERTIES = ["offset", "computedOffset", "easing", "composite"];

const filling = new WeakMap<Element, Playback[]>();

function isReplaceable({ isFromStyle, model, replaceState, timing }: Playback): boolean {
  const fills = timing.fill === "both" || timing.fill === (model.rate < 0 ? "backwards" : "forwards");
  return fills && !isFromStyle && model.playState === "finished" && replaceState !== "removed";
}

function propertiesOf(effect: KeyframeEffect | null): string[] {
  return (effect?.getKeyframes() ?? [])
    .flatMap((keyframe) => Object.keys(keyframe))
    .filter((key) => !NOT_PROPERTIES.includes(key))
    .map((key) => `${effect?.pseudoElement} ${key}`);
}

/** Call this for an animation that has come to a stop. */
export function removeReplaced(stopped: Playback): void {
  const target = isReplaceable(stopped) && stopped.effect?.target;
  if (!target) return;
  const candidates = [...new Set(filling.get(target)).add(stopped)].filter(isReplaceable);
  const covered = new Set<string>();
  for (const playback of candidates.sort((a, b) => b.order - a.order)) {
    const properties = propertiesOf(playback.effect);
    const isCovered = covered.size > 0 && properties.every((property) => covered.has(property));
    if (isCovered && playback.replaceState === "active") {
      playback.replaceState = "removed";
      playback.announce("remove");
      playback.show();
    }
    for (const property of properties) covered.add(property);
  }
  filling.set(target, candidates.filter(isReplaceable));
}
