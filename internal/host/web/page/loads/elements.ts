// Images, style sheets and frames. The browser loads them at once; their events wait for a tick.

import { arriveCall, type Kind, land } from "../core/arrivals";
import { expectAsset } from "../core/events";
import { patch, patchGetter, patchSetter } from "../core/patch";
import { RealPromise, realListen, realTimeout } from "../core/real";
import { onDocument, slotOf } from "../core/realm";
import { shared } from "../core/world";
import { whenFramesRest } from "./signals";
import { onElement } from "./watcher";

/** One load of an element. */
interface Load {
  /** The type of the event that it ended with. */
  outcome?: string;
  end: () => void;
}

/** After this long in real time, the host is asked whether a frame is still loading. */
const FRAME_PATIENCE_MS = 200;
const PRELOADS = /^(fetch|font|image|script|style)$/;

// Shared, because an element can be made in one frame and put into another.
const loads = shared("elementLoads", () => new WeakMap<Element, Load>());
const tracked = shared("trackedImages", () => new WeakSet<Element>());

function hold(event: Event): void {
  const element = event.target as Element;
  if (!event.isTrusted || !/^(img|image|link|iframe|style)$/.test(element.localName)) return;
  event.stopImmediatePropagation();
  const load = loads.get(element) ?? track(element, "element", "");
  load.outcome = event.type;
  load.end();
}

function holdEvents(target: EventTarget): void {
  realListen(target, "load", hold);
  realListen(target, "error", hold);
}

function drop(element: Element): void {
  loads.get(element)?.end();
  loads.delete(element);
}

/** Starts to wait for the load of `element`, in place of any that was under way. */
function track(element: Element, kind: Kind, url: string): Load {
  drop(element);
  const { promise: ready, resolve: end } = RealPromise.withResolvers<void>();
  const load: Load = { end };
  const report = url ? expectAsset(url) : undefined;
  loads.set(element, load);
  const deliver = (): void => {
    if (loads.get(element) !== load) return;
    loads.delete(element);
    if (!load.outcome) return;
    report?.(load.outcome === "load" ? undefined : "it could not be decoded");
    element.dispatchEvent(new Event(load.outcome));
  };
  arriveCall(kind, url || `<${element.localName}>`, deliver, ready);
  return load;
}

function trackImage(image: HTMLImageElement): Load | undefined {
  drop(image);
  if (!image.ownerDocument.defaultView || !(image.hasAttribute("src") || image.srcset)) return undefined;
  if (image.loading === "lazy") image.loading = "eager";
  tracked.add(image);
  holdEvents(image);
  return track(image, "element", image.srcset || !image.getAttribute("src") ? "" : image.src);
}

/** How a frame's page makes the page around it wait. */
const frameWaiters = shared("frameWaiters", () => new WeakMap<Element, () => void>());

function waitForFrame(frame: Element): void {
  const load = track(frame, "pageLoad", "");
  // A frame has no load event if it only goes to a fragment, or gets a download.
  realTimeout(() => {
    if (loads.get(frame) === load && !load.outcome) whenFramesRest(load.end);
  }, FRAME_PATIENCE_MS);
}

function trackFrame(frame: HTMLIFrameElement): void {
  slotOf(frame);
  frameWaiters.set(frame, () => waitForFrame(frame));
  if (frame.loading === "lazy") frame.loading = "eager";
  // A blank frame loads within the call that adds it.
  const loadsLater = frame.hasAttribute("srcdoc") || /^(https?|blob|data):/.test(frame.src);
  if (frame.isConnected && loadsLater) waitForFrame(frame);
}

/** Waits for a frame that has set off to another page by itself. */
export function expectFrameLoad(frame: Element): void {
  const load = loads.get(frame);
  if (!load || load.outcome) frameWaiters.get(frame)?.();
}

function trackLink(link: HTMLLinkElement): void {
  const loadsNow = link.relList.contains("stylesheet") && !link.disabled && /^(text\/css)?$/i.test(link.type);
  const isPreload =
    link.rel === "modulepreload" ||
    (link.rel === "preload" && PRELOADS.test(link.as) && !link.media && !link.type);
  if (link.isConnected && link.getAttribute("href") && URL.canParse(link.href) && (loadsNow || isPreload)) {
    track(link, "element", link.href);
  }
}

function installImages(): void {
  const images = HTMLImageElement.prototype;
  for (const name of ["src", "srcset"] as const) {
    patchSetter(images, name, (image, url, native) => {
      native(image, url);
      trackImage(image);
    });
  }
  for (const name of ["setAttribute", "removeAttribute"] as const) {
    const native = Element.prototype[name];
    Object.defineProperty(images, name, { value: native, writable: true, configurable: true });
    patch(images, name, () => {
      return function (this: HTMLImageElement, ...args: string[]): void {
        Reflect.apply(native, this, args);
        if (/^src(set)?$/i.test(args[0])) trackImage(this);
        else if (this.loading === "lazy") this.loading = "eager";
      };
    });
  }
  patchSetter(images, "loading", (image, _, native) => native(image, "eager"));
  patchGetter(images, "complete", (image, native) => !loads.has(image) && native(image));
  patch(images, "decode", (native) => {
    return function (this: HTMLImageElement): Promise<void> {
      return land(native.call(this), this.src, loads.has(this) ? "element" : "decode");
    };
  });
}

export function installElements(): void {
  const complete = Object.getOwnPropertyDescriptor(HTMLImageElement.prototype, "complete")
    ?.get as () => boolean;
  onDocument(() => holdEvents(document));
  installImages();
  onElement<HTMLImageElement>("img", {
    added(image) {
      if (tracked.has(image)) return;
      const load = trackImage(image);
      if (complete.call(image)) load?.end(); // its event is past, or is the next task
    },
  });
  onElement("link", { added: trackLink, changed: trackLink, removed: drop });
  onElement("iframe", { added: trackFrame, changed: trackFrame, removed: drop });
}
