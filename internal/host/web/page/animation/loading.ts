// Whether a change of style starts a transition depends on whether style was worked out before it, and
// while a page loads, real frames do that at no fixed point. So no transition counts until the game first
// reads style or the page has loaded; from then on, style is worked out after every change.

import { hooks } from "../core/hooks";
import { realListen } from "../core/real";
import { listenFirst, onDocument } from "../core/realm";
import { adoptAll, guardFrame } from "./adopt";
import { agenda } from "./playback";

let transitionsCount = false;

/** Drops the transitions so far, which only a real frame can have started. Later calls do nothing. */
export function letTransitionsCount(): void {
  if (transitionsCount) return;
  transitionsCount = true;
  adoptAll();
  for (const playback of agenda.active) {
    if (!playback.isTransition) continue;
    playback.model.cancel();
    playback.show();
  }
}

function followChange(): void {
  // Style that is worked out before its sheets have arrived would start transitions when they do.
  const hasSheets = (): boolean =>
    [...document.querySelectorAll<HTMLLinkElement>("link[rel=stylesheet][href]")].every(({ sheet }) => sheet);
  if (transitionsCount && hasSheets()) adoptAll();
  else guardFrame();
}

export function installLoading(): void {
  const changes = new MutationObserver(followChange);
  let isLoading = true;
  onDocument(() => {
    if (!isLoading) return;
    changes.observe(document, { subtree: true, childList: true, attributes: true });
    realListen(document, "load", () => isLoading && guardFrame()); // a style sheet may have arrived
  });
  listenFirst(["load"], letTransitionsCount);
  hooks.rest.unshift(() => {
    if (!isLoading || document.readyState !== "complete") return;
    isLoading = false;
    changes.disconnect();
    letTransitionsCount();
  });
}
