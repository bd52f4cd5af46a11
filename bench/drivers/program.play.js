// Times the conformance probe that --game names. Each test logs one figure.

import { expect, open, test } from "framestep";

/** Gives how many times a second `work` does something, which takes a tick each time. */
function rate(count, work) {
  const game = open();
  work(game, count / 10);
  const began = performance.now();
  work(game, count);
  const ms = performance.now() - began;
  expect(game.state.frames).toBe(count + count / 10);
  return (1000 * count) / ms;
}

const eachTick = (look) => (game, count) => {
  for (let index = 0; index < count; index++) {
    game.step();
    look(game);
  }
};

const works = {
  // The picture at the end counts whatever drawing has been put off.
  ticks: () =>
    rate(30_000, (game, count) => {
      game.step(count);
      game.pixel(0, 0);
    }),
  read: () =>
    rate(
      3000,
      eachTick((game) => game.state.x),
    ),
  pixel: () =>
    rate(
      300,
      eachTick((game) => game.pixel(0, 0)),
    ),
  open() {
    const began = performance.now();
    open();
    return performance.now() - began;
  },
};

for (const [name, work] of Object.entries(works)) {
  test(`the work ${name}`, () => console.log(String(work())));
}
