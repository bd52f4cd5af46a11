// How every test of the suite opens the probe.

import { expect, type Game, type Options, open, test } from "framestep";

let isLive = false;

export function openProbe(options?: Options): Game {
  return open({ width: 320, height: 180, ...options });
}

type Body = (game: Game) => void;

/**
 * Declares a test of the probe. On a host that lacks one of `abilities`, the body must run into a
 * refusal that names the host.
 */
export function conforms(name: string, abilities: string[], body: Body, options?: Options): void {
  test(name, () => play(openProbe(options), abilities, body));
}

/** The same, for a rule of the stepped clock. `clocks.play.ts` has what is left of it on a live one. */
export function stepped(name: string, abilities: string[], body: Body, options?: Options): void {
  test(name, ({ skip }) => {
    const { hz, deltas, ...others } = options ?? {}; // a live game refuses those two
    const game = openProbe(others);
    if (game.status().clock === "live") skip("a live game runs on its own clock");
    play(hz || deltas ? openProbe(options) : game, abilities, body);
  });
}

function play(game: Game, abilities: string[], body: Body): void {
  const { host, abilities: offered, clock } = game.status();
  isLive = clock === "live";
  if (abilities.every((ability) => offered.includes(ability))) body(game);
  else expect(() => body(game)).toThrow(`is not available on the ${host} host`);
}

/** Matches what grows with the ticks: just that on a stepped clock, and that or more on a live one. */
export function reached(wanted: number) {
  const upToAMillionMore = expect.closeTo(wanted + 499_999.999, -6);
  return isLive ? upToAMillionMore : near(wanted);
}

export const near = (wanted: number) => expect.closeTo(wanted, 4);

/** The options of a window that is twice the design size, with a bar of 80 device pixels on each side. */
export const WIDE = { width: 400, height: 180, dpr: 2 };
