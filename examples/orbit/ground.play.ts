import { expect, test } from "framestep";
import { EARTH, expectRefusal, HZ, JUPITER, LUNA, MARS, openOrbit } from "./orbit";

interface Site {
  name: string;
  latitude: number;
  longitude: number;
  elevation: number;
  sun: number;
}

test("the ground streams in over several frames, and settle waits for it", () => {
  const game = openOrbit();
  game.debug.visit(LUNA);
  game.step();
  const cold = game.debug.terrain();
  expect(cold.pending).toBeGreaterThan(0);
  expect(game.debug.settled()).toBe(false);
  const blurred = game.shot().hash;

  expect(game.settle()).toBeGreaterThan(5);
  const held = game.debug.terrain();
  expect(held).toMatchObject({ address: LUNA, pending: 0, starved: 0, selections: cold.selections });
  expect(held.level).toBeGreaterThan(cold.level);
  expect(held.scatter.rocks).toBeGreaterThan(0);
  expect(game.shot().hash).not.toBe(blurred);

  game.debug.look("SOL");
  game.step();
  expect(game.debug.terrain()).toBeNull();
});

test("the quality and the lens decide how many patches there are", () => {
  const game = openOrbit();
  const patches = () => {
    game.settle();
    return game.debug.terrain().patches;
  };
  game.debug.visit(MARS, { height: 2000 });
  const normal = patches();
  game.debug.surfaceQuality({ terrain: "coarse", ground: "lean", sea: "plain", rocks: false });
  const coarse = patches();
  expect(coarse).toBeLessThan(normal);
  game.debug.lens({ zoom: 4 });
  expect(patches()).toBeGreaterThan(coarse);
  expectRefusal(game, () => game.debug.surfaceQuality({ terrain: "ultra" }), "coarse, normal or fine");
});

test("a window too large for the patches gets coarser ground, but as deep", () => {
  const game = openOrbit({ width: 3840, height: 2160 });
  game.debug.visit(LUNA);
  game.settle();
  const { starved, patches, level } = game.debug.terrain();
  expect(starved).toBeGreaterThan(0);
  expect(patches).toBeLessThanOrEqual(1280);
  expect(level).toBeGreaterThanOrEqual(20);
});

test("sites are found in the terrain of the seed, and a giant has none", () => {
  const game = openOrbit();
  const sites: Site[] = game.debug.sites(EARTH);
  expect(sites.map((site) => site.name)).toEqual(["summit", "basin", "shore", "rough", "corner", "pole"]);
  expect(sites[0].elevation).toBeGreaterThan(4000);
  expect(sites[2].elevation).toBeCloseTo(3, -1);
  expect(openOrbit({ seed: 2 }).debug.sites(EARTH)[0]).not.toEqual(sites[0]);
  expect(game.debug.sites(JUPITER)).toEqual([]);
  expectRefusal(game, () => game.debug.visit(JUPITER), "gas giant");
  expectRefusal(game, () => game.debug.visit(MARS, { site: "beach" }), "summit, basin");
});

test("the degrees of a site go straight into visit and land, and light agrees on the sun", () => {
  const { debug } = openOrbit();
  for (const { name, latitude, longitude, elevation, sun } of debug.sites(MARS) as Site[]) {
    expect(debug.visit(MARS, { site: name }).stance).toMatchObject({ latitude, longitude, height: 2 });
    expect(debug.light()).toMatchObject({ sun: expect.closeTo(sun, 6), lit: sun > 3 });
    const { local } = debug.land(MARS, latitude, longitude).player;
    expect(Math.hypot(local.x, local.y, local.z) - 3389500).toBeCloseTo(elevation, 3);
  }
});

test("visit cuts and drop flies, and ascend returns from either", () => {
  const game = openOrbit();
  const framing = game.debug.compose("gibbous", MARS);
  game.debug.visit(MARS, { latitude: 10, longitude: -60, height: 120 });
  expect(game.debug.observatory.setStanceScrub(0).stance.height).toBe(2);
  expect(game.debug.ascend()).toEqual(framing);

  game.debug.drop(10, -60);
  game.step(HZ);
  expect(game.debug.observerStatus().stance.height).toBeGreaterThan(1e6);
  expect(game.debug.ascend()).toEqual(framing);

  game.debug.drop(10, -60);
  expect(game.settle()).toBeGreaterThanOrEqual(8 * HZ);
  expect(game.debug.observerStatus().stance).toMatchObject({
    latitude: 10,
    longitude: -60,
    height: 2,
    pitch: 0,
  });
  expect(game.project(game.scene("Sol").position).x).toBeCloseTo(480, -1);
});

test("the zoo has a world for each archetype, and a descent on paper moves nothing", () => {
  const game = openOrbit();
  game.settle();
  const [status, terrain] = [game.status(), game.debug.terrain()];
  const zoo = game.debug.zoo();
  expect(new Set(zoo.map((world: { archetype: string }) => world.archetype)).size).toBe(6);
  const descent = game.debug.descend(zoo[0].address, { site: "summit", steps: 12 });
  expect(descent.levels).toHaveLength(12);
  expect(descent.levels[11]).toMatchObject({ height: 2, starved: 0 });
  expect(descent.churn).toBeGreaterThan(descent.peakBurst);
  expect(game.debug.descend(zoo[0].address, { site: "summit", steps: 12 })).toEqual(descent);
  expect(game.debug.descend(MARS, { maxPatches: 40 }).levels.pop().starved).toBeGreaterThan(0);
  expect([game.status(), game.debug.terrain()]).toEqual([status, terrain]);
});
