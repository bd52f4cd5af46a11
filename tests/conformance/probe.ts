// How every test of the suite opens the probe.

import { expect, type Game, type Options, open, test } from "framestep";

export function openProbe(options?: Options): Game {
  return open({ width: 320, height: 180, ...options });
}

/**
 * Declares a test of the probe. On a host that lacks one of `abilities`, the body must run into a
 * refusal that names the host.
 */
export function conforms(
  name: string,
  abilities: string[],
  body: (game: Game) => void,
  options?: Options,
): void {
  test(name, () => {
    const game = openProbe(options);
    const { host, abilities: offered } = game.status();
    if (abilities.every((ability) => offered.includes(ability))) body(game);
    else expect(() => body(game)).toThrow(`is not available on the ${host} host`);
  });
}

export const near = (wanted: number) => expect.closeTo(wanted, 4);

/** The options of a window that is twice the design size, with a bar of 80 device pixels on each side. */
export const WIDE = { width: 400, height: 180, dpr: 2 };
