// What audio and video elements have in common: the files that they name, and their events.

export const EVENT_TYPES = (
  "abort canplay canplaythrough durationchange emptied ended error loadeddata loadedmetadata loadstart pause " +
  "play playing progress ratechange resize seeked seeking stalled suspend timeupdate volumechange waiting"
).split(" ");

/** The events of a load that goes well, each with the readyState that it reports. */
export const LOAD_STEPS: Array<[type: string, readyState: number]> = [
  ["progress", 0],
  ["suspend", 0],
  ["durationchange", 1],
  ["loadedmetadata", 1],
  ["loadeddata", 4],
  ["canplay", 4],
  ["canplaythrough", 4],
];

export interface Candidate {
  /** It is "" if the browser would not even try it. */
  url: string;
  /** The element that names it, which hears if it fails. */
  owner: HTMLMediaElement | HTMLSourceElement;
}

/** The files that `element` names, in the order in which they are tried. */
export function candidatesOf(element: HTMLMediaElement): Candidate[] {
  const isNamed = element.hasAttribute("src");
  const owners = isNamed ? [element] : [...element.querySelectorAll<HTMLSourceElement>(":scope > source")];
  return owners.map((owner) => {
    const type = isNamed ? "" : owner.getAttribute("type");
    return { url: owner.getAttribute("src") && (!type || element.canPlayType(type)) ? owner.src : "", owner };
  });
}
