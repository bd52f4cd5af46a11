import { expect, test } from "framestep";
import { openSpectating } from "./village";

const regression = { tags: ["regression"] };

test("new species are presented one at a time", regression, () => {
  const game = openSpectating();
  const wolf = game.debug.spawn("wolf");
  game.debug.spawn("dragon");
  expect(game).toPass("pending_discovery", "wolf");
  expect(game).not.toPass("presented", "wolf");

  game.debug.director_run(0.05);
  expect(game).toPass("presented", "wolf");
  expect(game).toPass("pending_discovery", "dragon");
  expect(game).toPass("current_tier", "Discovery");
  expect(game).toPass("tip_matches_unit");
  expect(game.events("focus").at(-1)).toMatchObject({ id: wolf.id, tip: "New species: wolf" });

  game.debug.age_current(8);
  game.debug.director_run(0.05);
  expect(game).toPass("presented", "dragon");
  game.debug.reset_counters("all");
  expect(game).not.toPass("presented", "dragon");
});

test("a species that is not there is refused, and no other unit takes its place", regression, () => {
  const game = openSpectating();
  game.debug.remember_focus();
  expect(() => game.debug.pick_unit("wolf")).toThrow(
    "no unit for asset wolf is alive. The world has human, sheep, crab",
  );
  expect(game).toPass("focus_same");
  expect(game).toPass("tip_matches_unit");
});

test("a spawn on a bad tile says so itself", regression, () => {
  const game = openSpectating();
  expect(() => game.debug.spawn("wolf", 0, 0)).toThrow("the wolf died at once: its tile is Water");
  expect(game.events("log")).toMatchObject([{ message: expect.stringContaining("the wolf has drowned") }]);
  expect(game).not.toPass("pending_discovery", "wolf");
});
