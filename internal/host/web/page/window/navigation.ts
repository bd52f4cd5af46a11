// Loading and leaving a page.

import { arriveCall } from "../core/arrivals";
import { RealPromise, realListen } from "../core/real";
import { listenFirst, onDocument } from "../core/realm";
import { isRoot, world } from "../core/world";
import { expectFrameLoad } from "../loads/elements";

export interface Departure {
  url: string;
  isReload: boolean;
}

const loaded = RealPromise.withResolvers<void>();

/** Resolves when the browser has loaded the page, which the game hears of only after its images and scripts. */
export const pageLoaded = loaded.promise;

let departure: Departure | undefined;

/** Where the game has asked to go. The host takes it there once the tick is over. */
export function wantedDeparture(): Departure | undefined {
  return departure;
}

export function takeDeparture(): Departure | undefined {
  const wanted = departure;
  departure = undefined;
  return wanted;
}

function holdLoadEvent(event: Event): void {
  // A blank frame loads within the call that adds it.
  if (!event.isTrusted || event.eventPhase !== Event.AT_TARGET || location.href === "about:blank") return;
  event.stopImmediatePropagation();
  const copy = event.type === "load" ? new Event("load") : new PageTransitionEvent("pageshow");
  arriveCall("pageLoad", location.href, () =>
    dispatchEvent(Object.defineProperty(copy, "target", { value: document })),
  );
  if (event.type === "pageshow") loaded.resolve();
}

function holdDeparture(event: NavigateEvent): void {
  if (event.destination.sameDocument || !/^(https?|blob):/.test(event.destination.url)) return;
  if (!isRoot) {
    if (frameElement && event.downloadRequest === null) expectFrameLoad(frameElement);
  } else if (event.cancelable) {
    event.preventDefault();
    event.stopImmediatePropagation();
    if (event.downloadRequest === null)
      departure = { url: event.destination.url, isReload: event.navigationType === "reload" };
  }
}

export function installNavigation(): void {
  listenFirst(["load", "pageshow"], holdLoadEvent);
  onDocument(() => realListen(navigation, "navigate", holdDeparture));
  if (isRoot) for (const [key, text] of Object.entries(world.config.storage)) localStorage.setItem(key, text);
}
