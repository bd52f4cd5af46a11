// Takes over each audio and video element before the browser begins to load for it.

import { logEscape } from "../core/events";
import { hooks } from "../core/hooks";
import { patch, patchConstructor } from "../core/patch";
import { realListen } from "../core/real";
import { listenFirst } from "../core/realm";
import { shared } from "../core/world";
import { onElement } from "../loads/watcher";
import { hideTrusted } from "../observers/listeners";
import { installAudioMembers } from "./audio";
import { advancePlayers, Player } from "./player";
import { real } from "./probe";
import { EVENT_TYPES } from "./sources";
import { holdVideoEvent, installVideoMembers, trackVideo } from "./video";

// Shared, because an element can be made in one frame and put into another. A video has no player.
const players = shared("players", () => new WeakMap<HTMLMediaElement, Player | undefined>());

let changes: MutationObserver;

function digest(records: MutationRecord[]): void {
  const [renamed, extended] = [new Set<HTMLMediaElement>(), new Set<HTMLMediaElement>()];
  for (const { target, attributeName, addedNodes } of records) {
    const element = target as HTMLMediaElement;
    const hasSource = element.hasAttribute("src");
    if (attributeName && hasSource) renamed.add(element);
    else if (!hasSource && [...addedNodes].some((node) => node.nodeName === "SOURCE")) extended.add(element);
  }
  for (const element of new Set([...renamed, ...extended])) {
    const player = players.get(element);
    if (!player) {
      if (renamed.has(element) || real.get(element, "readyState") === 0) trackVideo(element);
      continue;
    }
    real.call(element, "pause"); // or the browser would act on `autoplay`
    if (renamed.has(element)) player.load(false);
    else if (player.loader.wantsSource) player.select();
  }
}

function intercept(event: Event): void {
  const target = event.target as Element;
  const element = (target.localName === "source" ? target.parentNode : target) as HTMLMediaElement | null;
  if (element?.localName === "audio") hideTrusted(event);
  else if (element?.localName === "video") holdVideoEvent(element, event);
}

function adopt(element: HTMLMediaElement, preload = real.get(element, "preload")): void {
  changes.observe(element, { attributeFilter: ["src"], childList: true });
  for (const type of EVENT_TYPES) realListen(element, type, intercept);
  if (element.localName === "video") {
    players.set(element, undefined);
    trackVideo(element);
    return;
  }
  const player = new Player(element, preload);
  players.set(element, player);
  real.set(element, "preload", "none");
  real.call(element, "pause");
  player.select();
}

/** Gives an audio element's player, with all changes to its sources taken in. */
function playerOf(element: HTMLMediaElement): Player | undefined {
  const records = changes.takeRecords();
  if (records.length > 0) digest(records);
  if (!players.has(element)) adopt(element);
  return players.get(element);
}

function adoptNewElements(): void {
  for (const tag of ["audio", "video"]) onElement(tag, { added: playerOf });
  patchConstructor<HTMLAudioElement>(window, "Audio", (args, native) => {
    const element = native(...args);
    adopt(element);
    return element;
  });
  for (const name of ["createElement", "createElementNS"] as const) {
    patch(Document.prototype, name, (native) => {
      return function (this: Document, ...args: unknown[]): Element {
        const element = Reflect.apply(native, this, args);
        if (element instanceof HTMLMediaElement) playerOf(element);
        return element;
      };
    });
  }
  const elements = HTMLMediaElement.prototype;
  Object.defineProperty(elements, "cloneNode", {
    value: elements.cloneNode,
    writable: true,
    configurable: true,
  });
  patch(elements, "cloneNode", (native) => {
    return function (this: HTMLMediaElement, deep?: boolean): Node {
      const preload = playerOf(this)?.preload;
      const clone = native.call(this, deep) as HTMLMediaElement;
      adopt(clone, preload as "auto" | undefined);
      return clone;
    };
  });
}

export function installMedia(): void {
  changes = new MutationObserver(digest);
  installAudioMembers(playerOf);
  installVideoMembers();
  adoptNewElements();
  listenFirst(EVENT_TYPES, intercept);
  hooks.animate.push(advancePlayers);
  patch(globalThis.SpeechSynthesis?.prototype, "speak", (native) => {
    return function (this: SpeechSynthesis, utterance: SpeechSynthesisUtterance): void {
      logEscape("speechSynthesis", "speech takes real time, and depends on the machine's voices");
      native.call(this, utterance);
    };
  });
}
