import { expect, test } from "framestep";
import { EARTH, expectRefusal, LUNA, MARS, openOrbit } from "./orbit";

test("the five scenarios are what they say, whatever went before", () => {
  const game = openOrbit();
  const players = {
    orbit: { frame: EARTH, altitude: expect.closeTo(300e3), coasting: true },
    approach: { frame: MARS, throttle: 1 },
    surface: { landed: true },
    interstellar: { frame: "s:ACEN" },
    descent: { frame: EARTH },
  };
  expect(game.scenarios()).toEqual(Object.keys(players));
  for (const [name, player] of Object.entries(players)) {
    const status = game.scenario(name);
    expect(status.game.player).toMatchObject(player);
    game.step(10);
    expect(game.scenario(name).hash).toBe(status.hash);
  }
  expect(game.status().game.descents).toHaveLength(game.debug.zoo().length);
});

test.each([1, 2, 99])(
  "the self-test proves twelve things for seed %d, and leaves the game as it was",
  (seed) => {
    const game = openOrbit({ seed });
    game.scenario("approach");
    const before = game.status();
    const { passed, total, results } = game.selfTest();
    expect([passed, total]).toEqual([12, 12]);
    for (const { reason } of results) expect(reason).toMatch(/\d .*, against -?\d/);
    expect(game.status()).toEqual(before);
  },
);

test("a save from the middle of a burn goes on to the same hashes in a new process", () => {
  const game = openOrbit({ seed: 7 });
  game.debug.burnToward(LUNA, 0.7);
  game.debug.control({ rotation: [0.1, 0, -0.2] });
  game.debug.timeWarp(2.3);
  game.step(333);
  const loaded = openOrbit();
  loaded.load(game.save());
  expect(loaded.state.player.throttle).toBe(0.7);
  for (let round = 0; round < 20; round++) {
    expect(loaded.hash()).toBe(game.hash());
    game.step(100);
    loaded.step(100);
  }
});

test("a save keeps the pilot on foot, also with a BOM and CRLF", () => {
  const [game, loaded] = [openOrbit(), openOrbit()];
  game.debug.onFoot.atMarsPad();
  loaded.load(`\ufeff${game.save().replace(/\n/g, "\r\n")}\r\n`);
  expect(loaded.hash()).toBe(game.hash());
  expect(loaded.debug.onFoot.board().ok).toBe(true);
});

test("a damaged save is refused with the reason, and changes nothing", () => {
  const game = openOrbit();
  const saved = game.save();
  game.scenario("approach");
  expectRefusal(game, () => game.load(saved.slice(0, 200)), "damaged: unexpected end");
  expectRefusal(game, () => game.load(saved.replace(/"Tick": 0/, '"Tick": 5')), "checksum");
  expectRefusal(game, () => game.load("{}"), "format");
  expectRefusal(game, () => game.load(saved.replace('"version": 1', '"version": 2')), "version 2");
});

test("help comes from the verbs", () => {
  expect(openOrbit().help("orbit")).toMatch(/altitudeKm\?: number[\s\S]*sunward side/);
});
