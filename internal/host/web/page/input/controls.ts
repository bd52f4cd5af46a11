// What the game listens to, as far as its listeners and its elements tell.

import { shared, world } from "../core/world";
import { type Listener, onListen, watchListeners } from "../observers/listeners";
import { layers } from "../screen/layers";
import { isShown, pages } from "../screen/regions";
import { boxOf, toDesign } from "../screen/viewport";
import type { Rect } from "../state/expose";

const KEY_TYPES = ["keydown", "keyup", "keypress"] as const;
const PRESS_TYPES = ["click", "mousedown", "mouseup", "pointerdown", "pointerup"] as const;
const DEVICES = { wheel: "wheel", mousewheel: "wheel", touchstart: "touch", touchend: "touch" };
const BUTTONS = "button, summary, [role=button], input:is([type=button], [type=submit], [type=radio])";
const MOST_LISTENERS = 64;
const MOST_ELEMENTS = 5000;
const MOST_PLACES = 200;
/** Short strings, numbers that could be a keyCode, and the codes of letters and digits. */
const WORD = /(?<=["'`])\w{1,12}(?=["'`])|(?<=(?:==|case) ?)\d{1,3}\b|\b(?:Key[A-Z]|Digit\d)\b/g;

const heard = shared("controls", () => ({
  keyListeners: new Set<Listener>(),
  pressed: new WeakSet<EventTarget>(),
  devices: new Set<string>(),
}));

function words(): string[] {
  const handlers = world.realms
    .flatMap(({ global }) => [global, global.document, global.document.body])
    .flatMap((target) => KEY_TYPES.map((type) => target?.[`on${type}`]));
  const sources = [...heard.keyListeners, ...handlers].filter((listener) => typeof listener === "function");
  return [
    ...new Set(sources.flatMap((source) => Function.prototype.toString.call(source).match(WORD) ?? [])),
  ];
}

function leadsAway(element: HTMLElement): boolean {
  const address = element.matches("a[href]") ? element.getAttribute("href") : null;
  return Boolean(address) && !/^(#|javascript:)/i.test(address as string);
}

function takesPress(element: HTMLElement): boolean {
  return (
    heard.pressed.has(element) ||
    PRESS_TYPES.some((type) => element[`on${type}`]) ||
    element.matches(`${BUTTONS}, a[href]`) ||
    getComputedStyle(element).cursor === "pointer"
  );
}

function boundsOf(elements: Element[]): Rect[] {
  return elements.slice(0, MOST_PLACES).map((element) => toDesign(boxOf(element)));
}

export function controls(): object {
  const elements = pages()
    .flatMap((page) => [...page.querySelectorAll<HTMLElement>("body *")])
    .slice(0, MOST_ELEMENTS)
    .filter(isShown);
  const stage = layers().get("stage");
  return {
    words: words(),
    devices: [...heard.devices],
    places: boundsOf(elements.filter((element) => !leadsAway(element) && takesPress(element))),
    links: boundsOf(elements.filter(leadsAway)),
    // biome-ignore lint/performance/useDomNodeTextContent: only text that is shown counts, and no script
    hasProse: Boolean(document.body?.innerText.trim()),
    canvases: elements.filter((element) => element.localName === "canvas").length,
    stage: stage?.isConnected ? toDesign(boxOf(stage)) : null,
  };
}

export function installControls(): void {
  watchListeners([...KEY_TYPES], {
    added(_target, _type, listener) {
      if (heard.keyListeners.size < MOST_LISTENERS) heard.keyListeners.add(listener);
      return undefined;
    },
  });
  onListen([...PRESS_TYPES], (target) => heard.pressed.add(target));
  for (const [type, device] of Object.entries(DEVICES)) onListen([type], () => heard.devices.add(device));
}
