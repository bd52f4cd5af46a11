// The Web Animations API, answered from each animation's model.

import { patch, patchConstructor, patchGetter, patchSetter } from "../core/patch";
import { playbackOf, playbacksByEffect, unlisted } from "./adopt";
import { catchUp } from "./lagging";
import { agenda, type Playback } from "./playback";

function finite(value: unknown): number {
  const number = value instanceof CSSNumericValue ? value.to("ms").value : Number(value);
  if (!Number.isFinite(number)) throw new TypeError("The provided double value is non-finite.");
  return number;
}

const GETTERS: Record<string, (playback: Playback) => unknown> = {
  currentTime: ({ model }) => model.currentTime,
  startTime: ({ model }) => model.startTime,
  playbackRate: ({ model }) => model.rate,
  playState: ({ model }) => model.playState,
  pending: ({ model }) => model.task !== undefined,
  ready: ({ model }) => model.ready.promise,
  finished: ({ model }) => model.finished.promise,
  replaceState: ({ replaceState }) => replaceState,
};

type Change = (playback: Playback, value: unknown) => void;

const SETTERS: Record<string, Change> = {
  currentTime({ model }, time) {
    if (time !== null && time !== undefined) model.seek(finite(time));
    else if (model.currentTime !== null)
      throw new TypeError("currentTime may not be changed from resolved to unresolved");
  },
  startTime: ({ model }, time) =>
    model.setStartTime(time === null || time === undefined ? null : finite(time)),
  playbackRate: ({ model }, rate) => model.setRate(finite(rate)),
};

const METHODS: Record<string, Change> = {
  play: ({ model }) => model.play(),
  pause: ({ model }) => model.pause(),
  reverse: ({ model }) => model.reverse(),
  finish: ({ model }) => model.finish(),
  cancel: ({ model }) => model.cancel(),
  updatePlaybackRate: ({ model }, rate) => model.updateRate(finite(rate)),
  persist(playback) {
    playback.replaceState = "persisted";
  },
};

/** After one of these, `animation-play-state` no longer counts. */
const TAKE_CONTROL = ["play", "pause", "reverse", "startTime"];

/** Makes a change for the game. Tells whether the animation is one on game time. */
function change(animation: Animation, name: string, apply: Change, value: unknown): boolean {
  const playback = playbackOf(animation);
  if (!playback) return false;
  catchUp();
  playback.followStyle();
  playback.readTiming();
  apply(playback, value);
  if (TAKE_CONTROL.includes(name)) playback.isPausedByStyle = undefined;
  playback.changed();
  return true;
}

function installMembers(): void {
  const animations = Animation.prototype;
  for (const [name, get] of Object.entries(GETTERS)) {
    patchGetter(animations, name as keyof Animation, (animation, native) => {
      const playback = playbackOf(animation);
      if (playback && agenda.active.has(playback) && /^(playState|pending)$/.test(name))
        playback.followStyle();
      return playback ? get(playback) : native(animation);
    });
  }
  for (const [name, set] of Object.entries(SETTERS)) {
    patchSetter(animations, name as keyof Animation, (animation, value, native) => {
      if (!change(animation, name, set, value)) native(animation, value);
    });
  }
  for (const [name, method] of Object.entries(METHODS)) {
    patch(animations, name as "play", (native) => {
      return function (this: Animation, ...args: unknown[]): void {
        if (!change(this, name, method, args[0])) Reflect.apply(native, this, args);
      };
    });
  }
}

function installEffects(): void {
  patchSetter(Animation.prototype, "effect", (animation, effect, native) => {
    const playback = playbackOf(animation);
    native(animation, effect);
    if (playback && effect) playbacksByEffect.set(effect, playback);
    playback?.readTiming();
  });
  patch(AnimationEffect.prototype, "updateTiming", (native) => {
    return function (this: AnimationEffect, timing?: OptionalEffectTiming): void {
      native.call(this, timing);
      playbacksByEffect.get(this)?.readTiming();
    };
  });
}

function installLists(): void {
  for (const { prototype } of [Document, ShadowRoot, Element]) {
    patch(prototype as Element, "getAnimations", (native) => {
      return function (this: Element, options?: GetAnimationsOptions): Animation[] {
        const listed = native.call(this, options).filter((animation) => !unlisted.has(animation));
        for (const animation of listed) playbackOf(animation);
        return listed;
      };
    });
  }
}

export function installAnimationApi(): void {
  installMembers();
  installEffects();
  installLists();
  // An animation calls its listeners in the order in which they were added, so the agent's must be first.
  patchConstructor<Animation>(window, "Animation", (args, native) => {
    const animation = native(...args);
    playbackOf(animation);
    return animation;
  });
  patch(Element.prototype, "animate", (native) => {
    return function (this: Element, ...args: unknown[]): Animation {
      const animation = Reflect.apply(native, this, args);
      playbackOf(animation);
      return animation;
    };
  });
}
