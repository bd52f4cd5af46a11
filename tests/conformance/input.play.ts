import { expect, type Game } from "framestep";
import { conforms, near, reached, WIDE } from "./probe";

function afterTick(game: Game) {
  return game.sample(1, (state) => state)[0];
}

conforms("hold lasts until release, and a held key never repeats", ["keyboard"], (game) => {
  game.hold("ArrowRight");
  game.hold("Space");
  game.step(90);
  game.release("ArrowRight");
  game.step(5);
  expect(game.state).toMatchObject({ x: reached(90), jumps: 1 });
  expect(() => game.hold("ArowRight")).toThrow('"ArrowRight"');
});

conforms("tap lasts one tick, or as many as asked", ["keyboard"], (game) => {
  game.tap("ArrowRight");
  expect(game.sample(3, (state) => state.x)).toEqual([1, 1, 1]);
  game.tap("ArrowRight", { ticks: 4 });
  game.step(9);
  expect(game.state.x).toBe(5);
});

conforms("type presses keys", ["keyboard"], (game) => {
  game.type("Go é");
  expect(afterTick(game).jumps).toBe(1);
});

conforms(
  "the mouse moves in design units, into the bars too",
  ["mouse"],
  (game) => {
    game.move(100, 50);
    expect(afterTick(game).pointer).toEqual({ x: near(100), y: near(50), buttons: 0 });
    game.moveBy(-120, 5);
    expect(afterTick(game).pointer).toMatchObject({ x: near(-20), y: near(55) });
    game.move(5, 6, { in: "panel" });
    expect(afterTick(game).pointer).toMatchObject({ x: near(15), y: near(16) });
  },
  WIDE,
);

conforms("a click is down for one tick, and buttons can be held", ["mouse"], (game) => {
  game.click(200, 100);
  expect(game.sample(2, (state) => state.pointer.buttons)).toEqual([1, 0]);
  game.click("panel");
  expect(afterTick(game).pointer).toEqual({ x: near(60), y: near(25), buttons: 1 });
  game.hold("MouseRight");
  game.hold("MouseMiddle");
  expect(afterTick(game).pointer.buttons).toBe(2 | 4);
});

conforms("the wheel's travel adds up", ["mouse"], (game) => {
  game.move(200, 100);
  game.wheel(0, 30);
  game.wheel(-5, 10);
  expect(afterTick(game).wheel).toEqual({ x: near(-5), y: near(40) });
});

conforms("fingers go down, move and lift, each by its id", ["touch"], (game) => {
  game.touch(3, 20, 100);
  game.touch(1, 200, 120);
  game.touch(3, 25, 105);
  expect(afterTick(game).fingers).toEqual([
    { x: near(25), y: near(105) },
    { x: near(200), y: near(120) },
  ]);
  game.lift(3);
  expect(afterTick(game).fingers).toEqual([{ x: near(200), y: near(120) }]);
});

conforms("a gamepad has buttons, and axes that stay where they are put", ["gamepad"], (game) => {
  game.axis("LeftX", -0.5);
  game.tap("PadRight", { ticks: 2 });
  game.step(5);
  expect(game.state).toMatchObject({ stick: -0.5, x: 2 });
});
