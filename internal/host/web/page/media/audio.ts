// The members of audio elements, answered by their players.

import { patch, patchGetter, patchSetter } from "../core/patch";
import { instanceWith } from "../observers/watches";
import type { Player } from "./player";

type Find = (element: HTMLMediaElement) => Player | undefined;

function rangeTo(end: number): TimeRanges {
  const edge = (time: number) => (index: number) => {
    if (index !== 0 || !(end > 0)) throw new DOMException("The index is out of range.", "IndexSizeError");
    return time;
  };
  return instanceWith(TimeRanges, { length: end > 0 ? 1 : 0, start: edge(0), end: edge(end) });
}

const GETTERS: Partial<Record<keyof HTMLMediaElement, (player: Player) => unknown>> = {
  readyState: ({ loader }) => loader.readyState,
  networkState: ({ loader }) => loader.networkState,
  duration: ({ loader }) => loader.duration,
  currentSrc: ({ loader }) => loader.currentSrc,
  error: ({ loader }) => loader.error,
  buffered: ({ loader }) => rangeTo(loader.duration),
  seekable: ({ loader }) => rangeTo(loader.duration),
  played: ({ currentTime }) => rangeTo(currentTime),
  currentTime: ({ currentTime }) => currentTime,
  paused: ({ paused }) => paused,
  ended: ({ ended }) => ended,
  seeking: ({ seeking }) => seeking,
  preload: ({ preload }) => preload,
};

const METHODS: Record<"load" | "play" | "pause", (player: Player) => unknown> = {
  load: (player) => player.load(true),
  play: (player) => player.play(),
  pause: (player) => player.pause(),
};

/** The browser keeps and checks these, and a change sends an event. */
const SETTINGS = {
  volume: "volumechange",
  muted: "volumechange",
  playbackRate: "ratechange",
  defaultPlaybackRate: "ratechange",
  loop: undefined,
};

function installSetters(find: Find): void {
  const elements = HTMLMediaElement.prototype;
  patchSetter(elements, "currentTime", (element, time, native) => {
    const player = find(element);
    if (player && Number.isFinite(Number(time))) player.seek(Number(time));
    else native(element, time);
  });
  patchSetter(elements, "preload", (element, preload, native) => {
    const player = find(element);
    if (!player) return native(element, preload);
    player.preload = /^(none|auto)$/.test(preload) ? preload : preload === "" ? "auto" : "metadata";
    if (player.preload !== "none") player.loader.resume();
  });
  for (const [name, type] of Object.entries(SETTINGS) as Array<["volume", string | undefined]>) {
    patchSetter(elements, name, (element, value, native) => {
      const player = find(element);
      const before = element[name];
      player?.settle();
      native(element, value);
      if (type && element[name] !== before) player?.queue(type);
    });
  }
}

/** `find` gives an element's player, or undefined for a video. */
export function installAudioMembers(find: Find): void {
  const elements = HTMLMediaElement.prototype;
  for (const [name, get] of Object.entries(GETTERS)) {
    patchGetter(elements, name as keyof HTMLMediaElement, (element, native) => {
      const player = find(element);
      return player ? get(player) : native(element);
    });
  }
  for (const [name, method] of Object.entries(METHODS)) {
    patch(elements, name as "play", (native) => {
      return function (this: HTMLMediaElement): unknown {
        const player = find(this);
        return player ? method(player) : native.call(this);
      };
    });
  }
  installSetters(find);
}
