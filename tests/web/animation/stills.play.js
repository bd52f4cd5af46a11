import { expect, open, test } from "framestep";
import { dawdle } from "../blank/blank.js";

const start = () => open("stills.html", { width: 400, height: 100 });

test("animated images, SMIL, a marquee and the caret stand still", () => {
  const game = start();
  const pictures = new Set();
  for (let picture = 0; picture < 12; picture++) {
    pictures.add(game.shot().hash);
    dawdle(game);
  }
  expect(pictures.size).toBe(1);
});

test("smooth scrolling takes no time", () => {
  const game = start();
  game.eval(() => list.scrollTo({ top: 500, behavior: "smooth" }) && undefined);
  expect(game.eval(() => list.scrollTop)).toBe(500);
});

test("a view transition makes its change in the next tick", () => {
  const game = start();
  game.eval(() => {
    globalThis.steps = [];
    document.startViewTransition(() => steps.push("update")).finished.then(() => steps.push("finished"));
  });
  expect(game.eval(() => steps)).toEqual([]);
  game.step();
  expect(game.eval(() => steps)).toEqual(["update", "finished"]);
});
