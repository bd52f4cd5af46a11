// What holds on every clock, stepped or live.

import { expect } from "framestep";
import { conforms, near, reached } from "./probe";

conforms("any clock: a step lasts for its ticks, and time follows them", [], (game) => {
  const before = game.state;
  game.step(6);
  expect(game.time).toEqual(near((game.tick * 1000) / 60));
  expect(game.state.time - before.time).toEqual(reached(100));
  const start = game.tick;
  expect(game.realtime(50)).toBeGreaterThan(0);
  expect(game.tick - start).toEqual(reached(3));
  expect(() => game.step(-1)).toThrow("whole number from 0");
});

conforms("any clock: sample skips no frame, however slow its function", ["picture"], (game) => {
  const frames = game.sample(4, (state) => {
    for (const end = performance.now() + 40; performance.now() < end; );
    game.pixel(0, 0);
    return state.frames;
  });
  expect(frames.map((frame) => frame - frames[0])).toEqual([0, 1, 2, 3]);
});

conforms("any clock: until counts ticks, and sees what lasts for one", ["keyboard"], (game) => {
  expect(game.until(() => true)).toBe(0);
  expect(game.until((state) => state.frames % 7 === 6, { within: 7 })).toBeLessThan(7);
  expect(() => game.until((state) => state.x > 0, { within: 3 })).toThrow("still false after 3 ticks");
  game.tap("ArrowRight");
  expect(game.until((state) => state.x === 1)).toBe(1);
  game.step(2);
  expect(game.state.x).toBe(1);
});

conforms("any clock: input lands in order", ["keyboard", "mouse"], (game) => {
  game.hold("ArrowRight");
  game.release("ArrowRight");
  game.move(10, 10);
  game.move(30, 40);
  game.step();
  expect(game.state).toMatchObject({ x: 0, pointer: { x: near(30), y: near(40) } });
});

conforms("any clock: an uncaught error ends a step", ["debug"], (game) => {
  game.debug.failAt(4);
  expect(() => game.step(6000)).toThrow(/at tick \d+ the game threw .*trapped/);
  expect(game.tick).toBeLessThan(6000);
});

conforms("any clock: a large state is a copy, and a wait reads only its parts", ["debug"], (game) => {
  game.debug.fill(30_000);
  expect(game.sample(2, (state) => state.cells[29_999].index)).toEqual([29_999, 29_999]);
  const before = game.state;
  game.debug.fill(3);
  expect([before.cells.length, before.cells[777].index, game.state.cells.length]).toEqual([30_000, 777, 3]);
});

conforms("any clock: status, a save and settle", ["save", "settled", "picture"], (game) => {
  game.debug.setX(7);
  const saved = game.save();
  game.debug.setX(1);
  game.load(saved);
  expect(() => game.load("seven")).toThrow("not a save");
  game.step();
  expect(game.settle()).toBe(6);
  expect(game.state.x).toBe(7);
  const status = game.status();
  expect(status).toMatchObject({
    phase: "ready",
    tick: game.tick,
    seed: 1,
    hash: expect.stringMatching(/^\w{16}$/),
  });
});

conforms("any clock: a video has a frame for each tick of a step", ["picture"], (game) => {
  game.startVideo();
  game.step(30);
  const ticks = game.stopVideo("walk").frames.map(({ tick }) => tick);
  expect(ticks.at(-1)).toEqual(reached(30));
  expect(ticks.map((tick) => tick - ticks[0])).toEqual([...ticks.keys()]);
});
