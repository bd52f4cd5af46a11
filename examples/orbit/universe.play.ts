import { expect, test } from "framestep";
import { EARTH, expectRefusal, JUPITER, LUNA, openOrbit } from "./orbit";

interface Fact {
  label: string;
  value: number | string | null;
  pending?: string;
}
interface Dossier {
  groups: { facts: Fact[] }[];
}
interface Row {
  address: string;
  name: string;
  lightYears: number;
}

const factsOf = (dossier: Dossier): Fact[] => dossier.groups.flatMap((group) => group.facts);
const fact = (dossier: Dossier, label: string) =>
  factsOf(dossier).find((each) => each.label === label)?.value;
const names = (rows: Row[]): string[] => rows.map((row) => row.name);

test("Sol has its published figures", () => {
  const { debug } = openOrbit();
  expect(fact(debug.dossier(EARTH), "gravity")).toBeCloseTo(9.82, 2);
  expect(fact(debug.dossier(EARTH), "day")).toBeCloseTo(23.934, 2);
  expect(fact(debug.dossier(EARTH), "axial tilt")).toBeCloseTo(23.44, 2);
  const periods = {
    Mercury: 87.97,
    Mars: 686.98,
    Luna: 27.32,
    Phobos: 0.319,
    Io: 1.769,
    Titan: 15.945,
    Triton: 5.877,
  };
  for (const [name, days] of Object.entries(periods)) {
    expect(Number(fact(debug.dossier(name), "period")) / days).toBeCloseTo(1, 2);
  }
  expect(fact(debug.dossier("Alpha Centauri"), "distance from Sol")).toBeCloseTo(4.37, 6);
});

test("the verbs take an address as a person would write it", () => {
  const { debug } = openOrbit();
  for (const text of [EARTH, "g:milky-way/s:SOL/b:2", "b:2", "sol/B:2", " earth "]) {
    expect(debug.dossier(text).address).toBe(EARTH);
  }
  expect(debug.dossier("SOL").kind).toBe("star");
  expect(debug.dossier("the Moon").address).toBe(LUNA);
  debug.goToSystem("Alpha Centauri");
  expect(debug.dossier("b:0").address).toBe("s:ACEN/b:0");
});

test("an address that names nothing lists the nearest names, and has no dossier", () => {
  const game = openOrbit();
  expectRefusal(game, () => game.debug.goTo("Jupitor"), /nearest names are Jupiter \(s:SOL\/b:4\)/);
  expectRefusal(game, () => game.debug.look("s:SOL/b:2.7"), "Luna");
  for (const text of ["Vulcan", "s:SOL/b:99", "s:G999999A", ""]) expect(game.debug.dossier(text)).toBeNull();
});

test("a dossier gives null and a reason for what is unknown", () => {
  const dossier = openOrbit().debug.dossier(JUPITER);
  const unknown = factsOf(dossier).filter((each) => each.value === null);
  expect(unknown).toHaveLength(dossier.pendingCount);
  expect(unknown).toContainEqual({ label: "relief", value: null, pending: "it has no solid surface" });
});

test("inspect takes an entity, and a body is none", () => {
  const game = openOrbit();
  expect(game.debug.inspect()).toMatchObject({ id: "ship", frame: EARTH, coasting: true });
  expectRefusal(game, () => game.debug.inspect(EARTH), "There are: ship");
});

test("the seed decides the generated systems", () => {
  const stars = (seed: number) => names(openOrbit({ seed }).debug.targets());
  expect(stars(5)).toEqual(stars(5));
  expect(stars(5)).not.toEqual(stars(6));
});

test("targets lists what is near, and search what has a name however far it is", () => {
  const { debug } = openOrbit();
  expect(names(debug.targets()).slice(0, 2)).toEqual(["Earth", "Luna"]);
  const far: Row = debug.targets({ lightYears: 40 }).pop();
  expect(names(debug.targets())).not.toContain(far.name);
  expect(debug.search(far.name)).toContainEqual(far);
  expect(debug.goTo(`${far.name} b`).player.frame).toBe(`${far.address}/b:0`);
});

test("a question can be about the camera in place of the ship", () => {
  const { debug } = openOrbit();
  debug.look("Alpha Centauri");
  expect(debug.targets()[0].name).toBe("Earth");
  expect(debug.targets({ origin: "observer" })[0].name).toBe("Alpha Centauri");
  expect(debug.search("Earth", { origin: "observer" })[0].lightYears).toBeCloseTo(4.37, 3);
});

test("findWorlds keeps the nearest thousand, counts the rest, and is outside the state", () => {
  const game = openOrbit();
  const hash = game.hash();
  const { systems } = game.debug.findWorlds({ kinds: ["rocky"] }, { lightYears: 60 });
  expect(game.debug.sweep.progress().systems).toBe(systems);
  const result = game.debug.sweep.done();
  expect(result).toMatchObject({ walked: systems, progress: 1, done: true, cancelled: false });
  expect(result.matches).toBeGreaterThan(1000);
  const distances = result.found.map((world: Row) => world.lightYears);
  expect(distances).toHaveLength(1000);
  expect(distances).toEqual([...distances].sort((a, b) => a - b));
  expect([game.tick, game.hash()]).toEqual([0, hash]);

  game.debug.findWorlds({ kinds: ["rocky"] }, { lightYears: 15 });
  const near = game.debug.sweep.done().found;
  expect(result.found.slice(0, near.length)).toEqual(near);
});

test("findWorlds gives only what matches", () => {
  const game = openOrbit();
  game.debug.findWorlds({ starClasses: ["M"], sea: true, landable: true });
  const { found } = game.debug.sweep.done();
  expect(found.length).toBeGreaterThan(5);
  for (const world of found) {
    expect([world.starClass, fact(game.debug.dossier(world.address), "sea")]).toEqual(["M", true]);
  }
  expectRefusal(game, () => game.debug.findWorlds({ starClasses: ["Q"] }), "[M K G F A]");
  expectRefusal(game, () => game.debug.findWorlds({}, { lightYears: 1e6 }), "from 0 to 200");
});

test("a search that is cancelled goes no further", () => {
  const { debug } = openOrbit();
  expect(() => debug.sweep.cancel()).toThrow("findWorlds");
  debug.findWorlds({}, { lightYears: 200 });
  const stopped = debug.sweep.cancel();
  expect(stopped.cancelled).toBe(stopped.walked < stopped.systems);
  expect(debug.sweep.done()).toEqual(stopped);
});
