import { expect } from "framestep";
import { conforms, near, reached } from "./probe";

conforms(
  "a sound has its tick, time and gain, and its place if it has one",
  ["keyboard", "debug"],
  (game) => {
    game.debug.setX(2);
    game.step(5);
    game.tap("Space");
    game.step(20);
    const name = expect.stringMatching(/^jump$|\bjump\.\w+$/);
    expect(game.events("sound")).toMatchObject([
      { tick: reached(6), time: reached(100), name, gain: near(0.5) },
    ]);
    expect([{ x: 2, y: 0, z: 0 }, null]).toContainEqual(game.events("sound")[0].at);
  },
);

conforms("what the game prints and emits has its tick, in the middle of a long step", [], (game) => {
  game.step(25);
  const inStep = (kind: string) => game.events(kind).filter(({ tick }) => tick > 0 && tick <= 25);
  expect(inStep("log")).toMatchObject([
    { tick: 10, level: "log", message: "tick 10" },
    { tick: 20, level: "log", message: "tick 20" },
  ]);
  expect(inStep("lap")).toEqual([
    { kind: "lap", tick: 10, time: near(1000 / 6), count: 1 },
    { kind: "lap", tick: 20, time: near(2000 / 6), count: 2 },
  ]);
});

conforms("each load is an asset event, with a reason if it failed", [], (game) => {
  const asset = (name: string) => game.events("asset").filter(({ path }) => path.includes(`${name}.`));
  expect(asset("here")).toMatchObject([{ tick: 0, ok: true }]);
  expect(asset("gone")).toMatchObject([{ tick: 0, ok: false, reason: expect.stringMatching(/\w/) }]);
});

conforms(
  'with errors: "collect", an uncaught error is only an event',
  ["debug"],
  (game) => {
    game.debug.failAt(3);
    game.step(8);
    expect(game.tick).toEqual(reached(8));
    expect(game.events("error")).toMatchObject([
      {
        tick: reached(3),
        message: expect.stringContaining("trapped"),
        source: expect.stringMatching(/\.\w+:\d+/),
      },
    ]);
  },
  { errors: "collect" },
);
