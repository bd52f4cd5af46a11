import { expect, test } from "framestep";
import { EARTH, expectRefusal, JUPITER, LUNA, MARS, openOrbit, plate } from "./orbit";

test("no camera verb and no picture changes the hash", () => {
  const [game, twin] = [openOrbit(), openOrbit()];
  const { debug } = game;
  const moves = [
    () => debug.view("orbit"),
    () => debug.flightCamera.drag(40, 10),
    () => debug.look(LUNA),
    () => debug.aim(10, 5),
    () => debug.observatory.zoom(3),
    () => debug.compose("sunset"),
    () => debug.rise(),
    () => debug.lens({ zoom: 2 }),
    () => debug.visit(MARS, { site: "summit" }),
    () => debug.drop(10, 20),
    () => debug.ascend(),
    () => debug.surfaceQuality({ terrain: "coarse" }),
    () => debug.preset("rings"),
    () => debug.chrome(false),
    () => game.shot(),
    () => debug.play(),
  ];
  for (const move of moves) {
    move();
    game.step();
    twin.step();
    expect(game.hash()).toBe(twin.hash());
  }
});

test("look and goTo both show Jupiter, but only goTo leaves the ship there", () => {
  const game = openOrbit();
  const sight = () => {
    game.step();
    return [game.project(game.scene("Jupiter").position).visible, game.state.player.frame];
  };
  game.debug.look(JUPITER);
  expect(sight()).toEqual([true, EARTH]);
  game.debug.goTo(JUPITER);
  expect(sight()).toEqual([true, JUPITER]);
  expect(game.debug.observerStatus()).toBeNull();
});

test("an aim survives a drag and a zoom, and a new pose clears it", () => {
  const { debug } = openOrbit();
  debug.look(MARS);
  debug.aim(12, -3);
  debug.observatory.drag(30, 0);
  expect(debug.observatory.zoom(2)).toMatchObject({ yaw: 12, pitch: -3 });
  expect(debug.observatory.frameTarget()).toMatchObject({ yaw: 0, pitch: 0 });
  debug.observatory.setPhase(150);
  expect(debug.light()).toMatchObject({ phase: expect.closeTo(150), lit: false, sun: null });
  debug.visit();
  expect(debug.aim(90, 10).stance).toMatchObject({ heading: 90, pitch: 10 });
  debug.observatory.clear();
  expect(() => debug.observatory.drag(1, 1)).toThrow("look(address)");
});

test("the orbit view opens where the chase stood, and is tethered", () => {
  const game = openOrbit();
  game.step();
  const chased = game.scene("ship").position;
  expect(game.debug.view().view).toBe("orbit");
  game.step();
  expect(game.scene("ship").position.x).toBeCloseTo(chased.x, 2);
  expect(game.debug.flightCamera.zoom(100).orbit.lengths).toBe(8);
  expect(game.debug.flightCamera.turn(40, 0).look.yaw).toBe(10);
  expect(game.debug.flightCamera.recenter().look.yaw).toBe(0);
  expect(game.debug.view().view).toBe("chase");
  expect(game.status().game.flightCamera.view).toBe("chase");
});

test("the sixteen framings are sixteen pictures, and two of them stand", () => {
  const game = openOrbit({ width: 128, height: 72 });
  game.debug.chrome(false);
  const ids: string[] = game.debug.shots().map((shot: { id: string }) => shot.id);
  expect(ids.filter((id) => game.debug.compose(id, EARTH).stance)).toEqual(["sunset", "oblique"]);
  const plates = ids.map((id) => {
    game.debug.compose(id);
    return plate(game);
  });
  expect(new Set(plates).size).toBe(16);
  expectRefusal(game, () => game.debug.compose("selfie"), "portrait, blue-marble");
});

test("half is lit on the side of the Sun, and dark on the other", () => {
  const game = openOrbit();
  game.debug.compose("half", LUNA);
  game.settle();
  expect(game.pixel(380, 270)[0]).toBeGreaterThan(60);
  expect(game.pixel(580, 270)[0]).toBeLessThan(15);
});

test("rise fits the lens to the planet, which clears the horizon", () => {
  const game = openOrbit();
  game.debug.look(LUNA);
  const earthrise = game.debug.rise({ clearance: 3, height: 110000 });
  expect(earthrise.stance.height).toBe(110000);
  expect(earthrise.fov).toBeCloseTo(10.6, 0);
  game.step();
  expect(game.project(game.scene("Earth").position)).toMatchObject({ x: expect.closeTo(480), visible: true });
  game.debug.look("Phobos");
  expect(game.debug.rise().fov).toBeGreaterThan(42.4);
  game.debug.look(MARS);
  expectRefusal(game, () => game.debug.rise(), "no moon");
});

test("the lens has figures that follow from its settings and the window", () => {
  const game = openOrbit({ width: 1920, height: 1080 });
  const lens = game.debug.lens({ focalLength: 50, fStop: 4, focus: 10, shutter: 1 / 64, iso: 100 });
  expect(lens).toMatchObject({ viewport: { height: 1080 }, pixelsPerRadian: 2250 });
  expect(lens.fov).toBeCloseTo(26.99, 2);
  expect(lens.hyperfocal).toBeCloseTo(28.125, 6);
  expect(lens.exposureValue).toBeCloseTo(10, 9);
  expect(game.status().game.lens).toEqual(lens);
  game.step();
  expect(game.camera().fov).toBe(lens.fov);
  expectRefusal(game, () => game.debug.lens({ zoom: 0 }), "zoom is 0");
});

test("a picture is the same in another run, at another time", () => {
  const [game, later] = [openOrbit(), openOrbit()];
  game.debug.compose("gibbous", MARS);
  game.debug.lens({ zoom: 1.5 });
  const original = plate(game);
  const picture = JSON.parse(JSON.stringify(game.debug.capturePicture("mine", "My view")));
  later.debug.goTo(JUPITER);
  later.step(5000);
  later.debug.takePicture(picture);
  expect(plate(later)).toBe(original);

  expectRefusal(game, () => game.debug.takePicture({ ...picture, generator: 2 }), "generator version 2");
  expectRefusal(game, () => game.debug.takePicture({ ...picture, target: "b:3" }), "no address");
  const other = openOrbit({ seed: 2 });
  expectRefusal(other, () => other.debug.takePicture(picture), "seed 1");
});

test.each(["earthrise", "rings"])("the preset %s matches its reference", (id) => {
  const game = openOrbit();
  expect(game.debug.presets()).toContainEqual(expect.objectContaining({ id }));
  game.debug.preset(id);
  game.settle();
  expect(game).toMatchShot(id, { layer: "stage", tolerance: 4, maxPixels: 40 });
});

test("chrome hides the instruments, and layers the names and the traces", () => {
  const game = openOrbit();
  const shown = () => {
    game.step();
    const texts = game.texts().map(({ text }) => text);
    return [
      texts.includes("OBSERVATORY"),
      texts.includes("Io"),
      JSON.stringify(game.scene()).includes("Io trace"),
    ];
  };
  game.debug.look(JUPITER, { radii: 30, tilt: 40 });
  expect(shown()).toEqual([true, true, true]);
  game.debug.chrome(false);
  expect(shown()).toEqual([false, true, true]);
  game.debug.layers(false);
  expect(shown()).toEqual([false, false, false]);
});

test("the instruments fit their panels", () => {
  const game = openOrbit();
  game.tap("KeyH");
  for (const scenario of ["approach", "interstellar"]) {
    game.scenario(scenario);
    game.step();
    for (const panel of Object.keys(game.regions())) expect(game).toFit(panel);
  }
});
