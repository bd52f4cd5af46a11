// The seven rules that hold on every stepped host.

import { expect, type Game } from "framestep";
import { conforms, near, openProbe, stepped } from "./probe";

/** Plays 30 ticks with some input, by way of `run`, and gives all that can be known of the game. */
function outcome(game: Game, run = (ticks: number) => game.step(ticks)) {
  game.hold("ArrowRight");
  run(7);
  game.tap("Space");
  game.click(200, 100);
  run(23);
  return { hash: game.hash(), events: game.events(), picture: game.shot().hash };
}

function waitInRealTime(ms: number): void {
  for (const end = performance.now() + ms; performance.now() < end; );
}

stepped("1: game time moves only when told, and does not drift", [], (game) => {
  waitInRealTime(100);
  expect(game.state.frames).toBe(0);
  game.step(3600);
  expect([game.time, game.state.time]).toEqual([60_000, expect.closeTo(60_000, 3)]);
  expect(game.state.delta).toEqual(near(1000 / 60));
});

stepped("1: reading and recording change nothing", ["picture"], (game) => {
  const readers = [
    "diagnostics",
    "scene",
    "camera",
    "draws",
    "texts",
    "regions",
    "viewport",
    "status",
  ] as const;
  const offered = readers.filter((name) => game.status().abilities.includes(name));
  game.startVideo();
  const watched = outcome(game, (ticks) => {
    game.sample(ticks, () => offered.map((name) => game[name]()));
    game.pixel(0, 0, game.status().abilities.includes("layers") ? { layer: "screen" } : {});
  });
  game.stopVideo("watched");
  expect(watched).toEqual(outcome(openProbe()));
});

stepped("2: many short steps are one long step", ["picture"], (game) => {
  const inOnes = outcome(game, (ticks) => {
    for (let index = 0; index < ticks; index++) game.step();
  });
  expect(inOnes).toEqual(outcome(openProbe()));
  expect(inOnes).toEqual(outcome(openProbe({ draw: "all" })));
});

stepped("3: input lands before the next tick, in order, and never steps", ["keyboard", "mouse"], (game) => {
  game.hold("ArrowRight");
  game.release("ArrowRight");
  game.hold("Space");
  game.release("Space");
  game.move(10, 10);
  game.move(30, 40);
  expect([game.tick, game.state.frames]).toEqual([0, 0]);
  game.step();
  expect(game.state).toMatchObject({ x: 0, jumps: 1, pointer: { x: near(30), y: near(40) } });
});

stepped(
  "4: the same seed gives the same run at any pace, and another seed another",
  ["picture"],
  (game) => {
    const slow = outcome(game, (ticks) => {
      waitInRealTime(50);
      game.step(ticks);
    });
    expect(slow).toEqual(outcome(openProbe({ seed: 5 })));
    expect(game.events("escape")).toEqual([]);
    const other = openProbe({ seed: 6 });
    outcome(other);
    expect(other.state.roll).not.toBe(game.state.roll);
  },
  { seed: 5 },
);

stepped("5: a wait is counted in ticks, however long they take", [], (game) => {
  const isSlowlyAt = (tick: number) => (state: { frames: number }) => {
    waitInRealTime(20);
    return state.frames === tick;
  };
  expect(game.until(isSlowlyAt(3), { within: 3 })).toBe(3);
  expect(() => game.until(isSlowlyAt(7), { within: 3 })).toThrow("still false after 3 ticks");
  expect(game.tick).toBe(6);
});

stepped("6: an uncaught error fails the call at its tick, and no later tick runs", ["debug"], (game) => {
  game.debug.failAt(4);
  expect(() => game.step(50)).toThrow(/at tick 4 the game threw .*trapped/);
  expect(game.tick).toBe(4);
});

// toThrow with no text accepts only what is the game's fault.
conforms("6: what the game lacks is its own fault", ["debug", "scene", "picture", "layers"], (game) => {
  game.debug.setX(0);
  game.step();
  game.scene("box");
  game.shot("stage", { layer: "stage" });
  expect(() => game.debug.fly()).toThrow();
  expect(() => game.scene("dragon")).toThrow();
  expect(() => game.pixel(0, 0, { layer: "sky" })).toThrow();
});

stepped("7: the hash follows all of the state, and nothing else", ["debug"], (game) => {
  const first = game.hash();
  game.debug.fill(20_000);
  const filled = game.hash();
  game.debug.fill(20_001);
  expect(new Set([first, filled, game.hash()]).size).toBe(3);
  game.debug.fill(0);
  expect(game.hash()).toBe(first);
});
