import { expect, test } from "framestep";
import { openGame } from "./games";

test("input reaches inpututil for exactly one tick", () => {
  const game = openGame("pad");
  const next = (ticks: number) => game.sample(ticks, (state) => state.news.join(", "));
  game.tap("KeyW", { ticks: 2 });
  expect(next(4)).toEqual(["W down, W for 1", "W for 2", "W up", ""]);
  game.tap("Digit1");
  game.hold("MouseRight");
  game.touch(7, 1, 2);
  expect(next(2)).toEqual(["1, right button down, fingers down [7]", ""]);
  game.lift(7);
  game.hold("PadB");
  expect(next(2)).toEqual(["finger up, gamepad plugged in, B down", ""]);
  game.axis("LeftY", 0.25);
  game.hold("ShiftRight");
  expect(next(1)).toEqual(["Shift, stick at 0.25"]);
});

test("keys type their characters", () => {
  const game = openGame("pad");
  game.type("Hi é!\n");
  game.step();
  expect(game.state.typed).toBe("Hi é!");
});

test("sounds last as long as their samples, in game time", () => {
  const game = openGame("band");
  for (const name of ["once", "loop", "own"]) game.debug.play(name);
  game.step(15);
  expect(game.debug.where("once")).toEqual([true, 250]);
  game.step(45);
  expect(["once", "loop", "own"].map((name) => game.debug.where(name))).toEqual([
    [false, 500],
    [true, 1000],
    [true, 1000],
  ]);
  expect(game.state.synth.bytes).toBe(6000 * 4);
});

test("a sound is an event each time that it starts anew", () => {
  const game = openGame("band");
  const playAndStep = (ticks: number) => {
    game.debug.play("once");
    game.step(ticks);
  };
  playAndStep(5);
  playAndStep(5); // it is playing already
  game.debug.rewind("once");
  playAndStep(40);
  playAndStep(5); // it is at its end
  const name = expect.stringMatching(/^devices\.go:\d+$/);
  expect(game.events("sound")).toMatchObject([
    { tick: 0, name },
    { tick: 10, name },
  ]);
});

test("texts are followed from one image to the next", () => {
  const game = openGame("sign");
  game.step(3);
  expect(game.texts()).toEqual([
    { text: "Hi", bounds: { x: 2, y: 1, width: 13, height: 13 } },
    { text: "new", bounds: { x: 12, y: 20, width: 36, height: 32 } },
  ]);
});

test.each([1, 2, 3, 4])("drawing that is put off gives the same pictures, with seed %i", (seed) => {
  const play = (draw: "observed" | "all") => {
    const game = openGame("painter", { seed, draw });
    return [1, 7, 60, 2, 130].map((ticks) => {
      game.step(ticks);
      return `${game.shot().hash} ${game.hash()}`;
    });
  };
  const pictures = play("observed");
  expect(pictures).toEqual(play("all"));
  expect(new Set(pictures).size).toBeGreaterThan(2);
});
