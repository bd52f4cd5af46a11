// Times examples/orbit. Each test logs the ms that its work took.

import { expect, open, test } from "framestep";

const HZ = 64;
const YEAR = 365.25 * 86400;

function time(name, prepare, work) {
  test(name, () => {
    const game = open("../../examples/orbit");
    prepare(game);
    const began = performance.now();
    const times = work(game) ?? 1;
    console.log(String((performance.now() - began) / times));
  });
}

function crossYears(game) {
  const years = 200;
  const start = game.state.tick;
  game.debug.timeWarp(YEAR * HZ);
  for (let year = 0; year < years; year++) game.step();
  expect(game.state.tick - start).toBe(years * YEAR * HZ);
  return years;
}

time("year round Earth", (game) => game.step(), crossYears);

time(
  "year among the planets",
  (game) => {
    game.debug.goToSystem("SOL", 1.2);
    game.hold("Digit1");
    game.debug.throttle(1);
    game.step(HZ * 280);
    game.release("Digit1");
    game.debug.hold();
  },
  crossYears,
);

time(
  "thrust",
  (game) => {
    game.debug.throttle(1);
    game.step();
  },
  (game) => game.step(500_000),
);

time(
  "findWorlds",
  () => {},
  (game) => {
    game.debug.findWorlds({ kinds: ["rocky"] }, { lightYears: 150 });
    expect(game.debug.sweep.done().found).toHaveLength(1000);
  },
);

for (const scenario of ["orbit", "approach", "surface"]) {
  time(
    `picture of ${scenario}`,
    (game) => {
      game.scenario(scenario);
      game.settle();
      game.pixel(0, 0);
    },
    (game) => game.sample(20, () => game.pixel(0, 0)).length,
  );
}
