import { expect, type Game, open, test } from "framestep";

test.each([
  [1, "standard"],
  [2, "standard"],
  [3, "own"],
])("held-back drawing gives the pixels of drawing at once (seed %i, %s loop)", (seed, loop) => {
  const looks = (game: Game) =>
    [1, 1, 2, 5, 40, 1, 3, 90, 7, 1].map((ticks) => {
      game.step(ticks);
      return [game.shot().hash, game.state.probed];
    });
  const options = { seed, args: [loop], width: 96, height: 96 };
  const held = looks(open("./painter", options));
  expect(held).toEqual(looks(open("./painter", { ...options, draw: "all" })));
  expect(new Set(held.map(([hash]) => hash)).size).toBe(held.length);
});

test("frames that nobody looks at are not drawn, also through a canvas and a batch that changes", () => {
  const game = open("./plain");
  game.eval(`
    local canvas, batch = love.graphics.newCanvas(), love.graphics.newSpriteBatch(love.graphics.newCanvas(4, 4))
    function love.draw()
      canvas:renderTo(function() love.graphics.clear() love.graphics.circle("fill", score, 9, 9) end)
      batch:clear()
      batch:add(score, 0)
      love.graphics.draw(canvas)
      love.graphics.draw(batch)
    end`);
  game.step(500);
  expect(game.eval("love.graphics.getStats().drawcalls")).toBeLessThan(5);
  expect(game.pixel(500, 9)).toEqual([255, 255, 255, 255]);
});

test("texts follow a canvas to where it is drawn, and positions follow a window that changes", () => {
  const game = open("./plain", { width: 400, height: 200 });
  game.eval(`
    local canvas = love.graphics.newCanvas(100, 50)
    function love.draw()
      canvas:renderTo(function() love.graphics.clear() love.graphics.printf("mid", 0, 10, 100, "center") end)
      love.graphics.draw(canvas, 40, 20, 0, 2)
      love.graphics.print("away", -500, 0)
    end`);
  game.step(3);
  const [{ text, bounds }, ...others] = game.texts();
  expect([text, bounds.x + bounds.width / 2, bounds.y, others]).toEqual(["mid", 140, 40, []]);

  const resizing = open("./plain");
  resizing.eval("love.window.setMode(200, 300) love.graphics.setBackgroundColor(0, 0, 1)");
  resizing.step();
  expect(resizing.viewport()).toEqual({ scale: 2, offsetX: 200, offsetY: 0 });
  expect([resizing.pixel(199, 299), resizing.pixel(-1, 0)]).toEqual([
    [0, 0, 255, 255],
    [0, 0, 0, 255],
  ]);
});
