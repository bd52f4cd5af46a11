import { expect, type Game, test } from "framestep";
import {
  cosine,
  EARTH,
  expectRefusal,
  HZ,
  JUPITER,
  LUNA,
  length,
  MARS,
  minus,
  openOrbit,
  YEAR,
} from "./orbit";

test("orbit is a two-body solution on the sunward side, pointing along it", () => {
  const game = openOrbit();
  const { player } = game.debug.orbit(EARTH, 300);
  expect(player.phase).toBeCloseTo(0, 6);
  expect(player.speed).toBeCloseTo(Math.sqrt(3.98600435e14 / 6671e3), 6);
  expect(cosine(player.heading, game.debug.inspect().velocity)).toBeCloseTo(1, 12);
  game.step(HZ * 600);
  expect(game.state.player.altitude).toBeCloseTo(300e3, 3);
  expect(game.summary()).toMatch(/, coasting$/);
});

test("land does not land: the contact test does, a tick later", () => {
  const game = openOrbit();
  for (const world of [MARS, EARTH, "Venus", "Phobos", "s:ACEN/b:0"]) {
    expect(game.debug.land(world, 20, -63).player.landed).toBe(false);
    game.step();
    expect(game.state.player).toMatchObject({ landed: true, altitude: 0, groundSpeed: 0, coasting: false });
  }
  expect(game.events("touchdown")).toHaveLength(5);
  expect(game.state.logbook).toEqual([]);
});

test("what cannot be flown is refused, and changes nothing", () => {
  const game = openOrbit();
  game.debug.throttle(0.5);
  game.debug.look(MARS);
  expectRefusal(game, () => game.debug.land(JUPITER, 0, 0), "gas giant");
  expectRefusal(game, () => game.debug.land(MARS, 91, 0), "latitude is 91");
  expectRefusal(game, () => game.debug.orbit(EARTH, -5), "below the ground");
  expectRefusal(game, () => game.debug.orbit(LUNA, 1e6), "outside the influence");
  expectRefusal(game, () => game.debug.burnToward(MARS, 2), "throttle is 2");
  expectRefusal(game, () => game.debug.control({ rotation: [0, Number.NaN, 0] }), "NaN");
  expectRefusal(game, () => game.debug.control({ translation: "up" }), "no vector");
  expectRefusal(game, () => game.debug.timeWarp(-1), "time scale");
  expectRefusal(game, () => game.debug.goToSystem("SOL", 0), "distance in AU");
});

test("face changes nothing but the nose, and burnToward also lights the drive", () => {
  const [game, twin] = [openOrbit(), openOrbit()];
  const { player } = game.debug.face(EARTH);
  expect(cosine(player.heading, player.local)).toBeCloseTo(-1, 12);
  game.step(100);
  twin.step(100);
  expect(game.debug.inspect().position).toEqual(twin.debug.inspect().position);
  expect(game.debug.burnToward(LUNA, 0.5).player).toMatchObject({ throttle: 0.5, coasting: false });
});

/** Gives the speed that a second of some controls adds, in g. */
function push(controls: object): number {
  const game = openOrbit();
  game.debug.goToSystem("SOL", 5000);
  const before = game.debug.inspect().velocity;
  game.debug.control(controls);
  game.step(HZ);
  return length(minus(game.debug.inspect().velocity, before)) / 9.80665;
}

test("the thrusters give less than a g, and the drive three", () => {
  expect(push({ translation: [0, -1, 0] })).toBeCloseTo(0.8, 6);
  expect(push({ translation: { z: 1 }, throttle: 1 })).toBeCloseTo(3.8, 6);
});

test("the throttle stays where it is put, until hold", () => {
  const game = openOrbit();
  game.debug.throttle(0.4);
  game.debug.control({ translation: [1, 0, 0] });
  game.debug.control({ rotation: [0, 1, 0] });
  expect(game.state.ship).toMatchObject({ throttle: 0.4, translation: { x: 0 }, rotation: { y: 1 } });
  game.debug.hold();
  expect(game.state.ship).toMatchObject({ throttle: 0, rotation: { y: 0 } });
});

const placements: Record<string, (game: Game) => unknown> = {
  orbit: (game) => game.debug.orbit(MARS),
  land: (game) => game.debug.land(MARS, 0, 0),
  goTo: (game) => game.debug.goTo(JUPITER),
  goToSystem: (game) => game.debug.goToSystem("ACEN", 2),
  shot: (game) => game.debug.shot("crescent", MARS),
};

test("placing the ship cuts its drive", () => {
  const game = openOrbit();
  for (const place of Object.values(placements)) {
    game.debug.throttle(1);
    place(game);
    expect(game.state.player.throttle).toBe(0);
  }
});

test("goTo and shot arrive looking at the body", () => {
  const { debug } = openOrbit();
  for (const { player } of [debug.goTo(JUPITER), debug.shot("half")]) {
    expect(player.frame).toBe(JUPITER);
    expect(cosine(player.heading, player.local)).toBeCloseTo(-1, 12);
  }
  expect(debug.shot("half").player.phase).toBeCloseTo(90, 6);
});

test("flight assist stops a turn, and is in the hash", () => {
  const spinAfterTurn = (assist: boolean) => {
    const game = openOrbit();
    game.debug.flightAssist(assist);
    const hash = game.hash();
    game.debug.control({ rotation: [1, 0, 0] });
    game.step(16);
    game.debug.hold();
    game.step(HZ);
    expect(game.state.player.coasting).toBe(true);
    return { hash, spin: length(game.state.ship.spin) };
  };
  const [assisted, free] = [spinAfterTurn(true), spinAfterTurn(false)];
  expect(assisted.spin).toBe(0);
  expect(free.spin).toBeCloseTo(Math.PI / 8, 9);
  expect(free.hash).not.toBe(assisted.hash);
});

test("a coasting ship gets any warp: a year in one tick", () => {
  const game = openOrbit();
  game.debug.timeWarp(YEAR * HZ);
  game.step();
  expect(game.status().game.world).toMatchObject({ time: YEAR, achievedTimeScale: YEAR * HZ });
  expect(game.state.player.altitude).toBeCloseTo(400e3, 3);
});

test("a ship under thrust or in the air is integrated, and capped", () => {
  const game = openOrbit();
  for (const prepare of [() => game.debug.throttle(0.01), () => game.debug.orbit(EARTH, 90)]) {
    prepare();
    const { world } = game.debug.timeWarp(1e5);
    expect(world.achievedTimeScale).toBe(1920);
    game.step();
    expect(game.status().game.world).toMatchObject({
      tick: world.tick + 1920,
      timeScale: 1e5,
      achievedTimeScale: 1920,
    });
    expect(game.state.player.coasting).toBe(false);
  }
});

test("warp changes how soon a tick comes, and not what it holds", () => {
  const hashAfter = (scale: number) => {
    const game = openOrbit();
    game.debug.timeWarp(scale);
    game.debug.throttle(1);
    game.step(12800 / scale);
    game.debug.hold();
    game.step(12800 / scale);
    game.debug.timeWarp(1);
    return game.hash();
  };
  expect(hashAfter(1600)).toBe(hashAfter(1));
});

test("a ship that escapes Earth is handed to the Sun", () => {
  const game = openOrbit();
  game.debug.throttle(1);
  game.step(HZ * 200);
  game.debug.hold();
  game.debug.timeWarp(1e6);
  game.until((state) => state.player.frame === "s:SOL");
  expect(game.events("influence")).toMatchObject([{ from: EARTH, to: "s:SOL" }]);
});

test("the keys fly it down to a soft landing on Luna, and up again", () => {
  const game = openOrbit();
  game.tap("KeyG");
  game.step();
  expect(game.state.player.frame).toBe(LUNA);
  game.debug.shot("sunset");
  game.tap("KeyZ");
  game.hold("Digit2");
  game.until((state) => state.player.groundSpeed < 5, { within: HZ * 90 });
  game.release("Digit2");
  game.tap("KeyX");
  game.step();
  game.tap("Digit3");
  // Brake whenever it falls faster than the height that is left allows.
  for (let burst = 0; burst < 4000 && !game.state.player.landed; burst++) {
    const { altitude, climb } = game.state.player;
    game.tap(-climb > 3 + Math.sqrt(8 * altitude) ? "KeyZ" : "KeyX");
    game.step(8);
  }
  expect(game.events("touchdown")[0]).toMatchObject({ address: LUNA, soft: true });
  expect(game.state.logbook).toEqual([LUNA]);
  game.tap("KeyZ");
  game.step(HZ * 2);
  expect(game.state.player.altitude).toBeGreaterThan(50);
});

test("the pilot steps out of a landed ship, walks, and boards", () => {
  const game = openOrbit();
  const { onFoot } = game.debug;
  game.debug.land(MARS, 20, -63);
  const hash = game.hash();
  expect(onFoot.stepOut()).toMatchObject({ ok: false, error: expect.stringContaining("has not landed") });
  expect(onFoot.board().ok).toBe(false);
  expect(game.hash()).toBe(hash);

  game.step();
  const { value } = onFoot.stepOut();
  expect(value).toMatchObject({ active: true, grounded: true });
  expect(game.debug.inspect().id).toBe("walker");
  game.hold("KeyW");
  game.step(HZ * 2);
  expect(value.walker.fromShip - onFoot.status().walker.fromShip).toBeCloseTo(6, 0);
  expect(onFoot.board()).toMatchObject({ ok: true, value: { active: false } });
});

test("a ship verb on foot boards first", () => {
  const game = openOrbit();
  const { debug } = game;
  const steering = [
    () => debug.face(EARTH),
    () => debug.burnToward(EARTH),
    () => debug.control({}),
    () => debug.throttle(0),
    () => debug.hold(),
    () => debug.flightAssist(true),
  ];
  for (const verb of [...Object.values(placements), ...steering]) {
    expect(debug.onFoot.atMarsPad().ok).toBe(true);
    verb(game);
    expect(game.state.player.onFoot).toBe(false);
  }
});
