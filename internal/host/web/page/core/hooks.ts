// The moments at which a topic takes part in a tick. Each realm (page, frame, worker) has its own.

/**
 * Work that calls into the game. A bare `yield` lets the game's promises settle, as a browser does
 * after each callback. Yielding a promise waits for it in real time, with game time standing still.
 */
export type Work = Generator<Promise<unknown> | undefined, void, void>;

export const hooks = {
  /** Before the game's first callback of a tick. */
  tickStart: [] as Array<() => void>,
  /** After the timers and before the frame callbacks: animations and media move to the tick's time. */
  animate: [] as Array<() => Work>,
  /** The frame callbacks. */
  frame: [] as Array<() => Work>,
  /** After the frame callbacks, where a browser lays the page out and tells its observers. */
  layout: [] as Array<() => Work>,
  /** The idle callbacks. */
  idle: [] as Array<() => Work>,
  /** After the game's last callback of a tick, where a browser would show the frame. */
  tickEnd: [] as Array<() => void>,
  /** Whenever game code has run and the browser is about to get its turn: after a tick, an input or an eval. */
  rest: [] as Array<() => void>,
  /** Before a picture is taken. It must change nothing that the game can see. */
  look: [] as Array<() => void>,
  /** Tells whether something is under way that will end by itself, so that the game has not settled. */
  busy: [] as Array<() => boolean>,
  /** Around a reading: notes what the game could see changed by it, and gives the function that restores that. */
  reading: [] as Array<() => () => void>,
};
