// Times the court that --game names. Each test logs how many times a second it did its work.

import { expect, open, test } from "framestep";

function time(name, count, work) {
  test(name, () => {
    const game = open();
    work(game, count / 10);
    const before = game.tick;
    const began = performance.now();
    work(game, count);
    console.log(String((1000 * count) / (performance.now() - began)));
    expect(game.tick - before).toBe(count);
  });
}

time("ticks", 2_000_000, (game, count) => game.step(count));

time("read", 30_000, (game, count) => {
  for (let index = 0; index < count; index++) {
    game.step();
    if (!Number.isFinite(game.state.ball.x)) throw new Error("the ball is nowhere");
  }
});
