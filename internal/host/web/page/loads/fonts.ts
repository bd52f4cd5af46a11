// Web fonts. One that a tick first uses is there by the next, and its promises settle then.

import { arriveCall, land } from "../core/arrivals";
import { hooks } from "../core/hooks";
import { patchGetter } from "../core/patch";
import { RealPromise, realListen } from "../core/real";
import { onDocument } from "../core/realm";
import { landMethods } from "./decodes";

function fontSet(): FontFaceSet {
  return globalThis.document?.fonts ?? Reflect.get(globalThis, "fonts");
}

export function installFonts(): void {
  const sets = Object.getPrototypeOf(fontSet()) as FontFaceSet;
  const { load } = FontFace.prototype;
  const loading = (): Promise<unknown> => {
    const faces = [...fontSet()].filter((face) => face.status === "loading");
    return RealPromise.allSettled(faces.map((face) => load.call(face)));
  };

  landMethods(FontFace.prototype, "load");
  landMethods(sets, "load");
  // The browser's own `ready` and events wait for a real frame.
  patchGetter(sets, "ready", (self) => {
    globalThis.document?.documentElement?.getBoundingClientRect(); // layout asks for the fonts that it needs
    return land(
      loading().then(() => self),
      "fonts",
      "load",
    );
  });
  const status = Object.getOwnPropertyDescriptor(sets, "status")?.get as () => string;
  patchGetter(sets, "status", (self) =>
    [...self].some((face) => face.status === "loading") ? "loading" : "loaded",
  );
  const hold = (event: Event): void => {
    if (event.isTrusted) event.stopImmediatePropagation();
  };
  let fonts = fontSet();
  onDocument(() => {
    fonts = fontSet();
    for (const type of ["loading", "loadingdone", "loadingerror"]) realListen(fonts, type, hold);
  });

  const announced = new WeakSet<FontFace>();
  hooks.rest.push(() => {
    if (status.call(fonts) !== "loading") return;
    const fontfaces = [...fonts].filter((face) => face.status === "loading" && !announced.has(face));
    for (const face of fontfaces) announced.add(face);
    if (fontfaces.length === 0) return;
    const tell = (): void => void fonts.dispatchEvent(Object.assign(new Event("loadingdone"), { fontfaces }));
    arriveCall("load", `the font ${fontfaces[0].family}`, tell, loading());
  });
}
